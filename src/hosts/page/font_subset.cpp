#include "hosts/page/font_subset.hpp"

#include <glib.h>
#include <hb-subset.h>

#include "platform/file_error.hpp"
#include "platform/owned.hpp"
#include "platform/text/font_file.hpp"

namespace wm {
namespace {

using Blob = Owned<hb_blob_t, hb_blob_destroy>;
using Face = Owned<hb_face_t, hb_face_destroy>;

void add_characters(const char* text, hb_set_t* characters) {
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        hb_set_add(characters, character);
        // Right-to-left text draws "(" with the glyph of ")".
        if (g_unichar_get_mirror_char(character, &character) != 0) hb_set_add(characters, character);
    }
}

}  // namespace

Result<std::string> font_subset(const std::filesystem::path& file, int face, const std::string& text) {
    const Result<text::FontFile> unpacked = text::read_font_file(file);
    if (!unpacked) return unpacked.error();
    const Blob bytes(hb_blob_create_from_file(unpacked->copy.c_str()));
    const Face whole(hb_face_create(bytes.get(), face));

    const Owned<hb_subset_input_t, hb_subset_input_destroy> wanted(hb_subset_input_create_or_fail());
    if (!wanted) throw std::bad_alloc();
    hb_subset_input_set_flags(wanted.get(), HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    hb_set_t* const characters = hb_subset_input_unicode_set(wanted.get());
    add_characters((text + ' ').c_str(), characters);
    // A shaper joins a letter to its accent, or parts the two, to suit the glyphs that the font has.
    for (const GNormalizeMode form : {G_NORMALIZE_NFC, G_NORMALIZE_NFD, G_NORMALIZE_NFKD}) {
        const Owned<char, g_free> spelling(g_utf8_normalize(text.c_str(), -1, form));
        add_characters(spelling.get(), characters);
    }

    const Face subset(hb_subset_or_fail(whole.get(), wanted.get()));
    if (!subset) return file_error(file.native(), "cannot be cut down to the page's letters; use another font");
    const Blob written(hb_face_reference_blob(subset.get()));
    unsigned length = 0;
    const char* const first = hb_blob_get_data(written.get(), &length);
    return std::string(first, length);
}

}  // namespace wm
