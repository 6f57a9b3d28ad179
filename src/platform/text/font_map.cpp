#include "platform/text/font_map.hpp"

#include <fontconfig/fontconfig.h>
#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>

namespace wm::text {
namespace {

const FcChar8* fc_string(const std::string& text) { return reinterpret_cast<const FcChar8*>(text.c_str()); }

std::vector<std::string> families_in(const FcFontSet& fonts) {
    std::vector<std::string> families;
    for (const FcPattern* font : std::span(fonts.fonts, fonts.nfont)) {
        FcChar8* family = nullptr;
        for (int n = 0; FcPatternGetString(font, FC_FAMILY, n, &family) == FcResultMatch; ++n) {
            families.emplace_back(reinterpret_cast<const char*>(family));
        }
    }
    std::ranges::sort(families);
    families.erase(std::unique(families.begin(), families.end()), families.end());
    return families;
}

// A file whose outlines were wiped still loads, and would set every text as a blank.
bool draws_anything(hb_face_t* face) {
    const Owned<hb_font_t, hb_font_destroy> font(hb_font_create(face));
    hb_glyph_extents_t extents{};
    for (hb_codepoint_t glyph = 1; glyph < hb_face_get_glyph_count(face); ++glyph) {
        if (hb_font_get_glyph_extents(font.get(), glyph, &extents) != 0 && extents.width != 0) return true;
    }
    return false;
}

// A variable font's first instance is often its thinnest, so that is not taken as the file's own weight.
int own_weight(hb_face_t* face, const FcPattern* pattern) {
    hb_ot_var_axis_info_t axis{};
    double weight = 0.0;
    if (hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) != 0 ||
        FcPatternGetDouble(pattern, FC_WEIGHT, 0, &weight) != FcResultMatch) {
        return PANGO_WEIGHT_NORMAL;
    }
    return static_cast<int>(FcWeightToOpenTypeDouble(weight));
}

// Under a made-up family, which no installed font can take from it. FcConfigAppFontAddFile cannot rename a font, and
// would add every named instance of a variable one.
Status add_file(const std::filesystem::path& path, FcFontSet* fonts, FontMap& map) {
    Result<FontFile> file = read_font_file(path);
    if (!file) return file.error();
    const Owned<hb_blob_t, hb_blob_destroy> blob(hb_blob_create_from_file(file->copy.c_str()));
    const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), 0));
    if (!draws_anything(face.get())) return damaged_font(path);
    int faces = 0;
    FcPattern* pattern = FcFreeTypeQuery(fc_string(file->copy), 0, nullptr, &faces);
    if (pattern == nullptr) return damaged_font(path);

    const std::string family = "wordmatter file " + std::to_string(map.files.size());
    FcPatternDel(pattern, FC_FAMILY);
    FcPatternDel(pattern, FC_FAMILYLANG);
    FcPatternAddString(pattern, FC_FAMILY, fc_string(family));
    if (map.files.empty()) map.file_weight = own_weight(face.get(), pattern);
    FcFontSetAdd(fonts, pattern);
    map.file_families += family + ",";
    map.files.push_back(std::move(*file));
    return {};
}

}  // namespace

// Pango 1.50 frees a font map without letting go of its configuration.
void release_with_configuration(PangoContext* context) {
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(pango_context_get_font_map(context)), nullptr);
    g_object_unref(context);
}

Result<FontMap> load_font_map(std::span<const std::filesystem::path> files) {
    const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
    FcFontSet* fonts = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
    if (fonts == nullptr) return failure("fontconfig cannot load its configuration");

    FontMap map;
    if (files.empty()) map.system_families = families_in(*fonts);
    for (const std::filesystem::path& path : files) {
        if (const Status added = add_file(path, fonts, map); !added) return added.error();
    }
    if (fonts->nfont == 0) return failure("no fonts are installed; install one, or give a font file");

    const Owned<PangoFontMap, g_object_unref> pango(pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT));
    if (!pango) return failure("this Pango was built without fontconfig");
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(pango.get()), config.get());
    map.context.reset(pango_font_map_create_context(pango.get()));
    // "Undetermined" keeps both Pango and fontconfig from consulting the locale.
    pango_context_set_language(map.context.get(), pango_language_from_string("und"));
    return map;
}

}  // namespace wm::text
