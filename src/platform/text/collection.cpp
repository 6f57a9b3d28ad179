#include "platform/text/collection.hpp"

#include <hb.h>

#include <vector>

#include "platform/owned.hpp"

namespace wm::text {

std::string single_face(std::string file, int face) {
    using Blob = Owned<hb_blob_t, hb_blob_destroy>;
    using Face = Owned<hb_face_t, hb_face_destroy>;
    if (!file.starts_with("ttcf")) return file;
    const Blob whole(hb_blob_create(file.data(), file.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const Face wanted(hb_face_create(whole.get(), face));
    unsigned count = hb_face_get_table_tags(wanted.get(), 0, nullptr, nullptr);
    std::vector<hb_tag_t> tags(count);
    hb_face_get_table_tags(wanted.get(), 0, &count, tags.data());

    const Face built(hb_face_builder_create());
    for (const hb_tag_t tag : tags) {
        hb_face_builder_add_table(built.get(), tag, Blob(hb_face_reference_table(wanted.get(), tag)).get());
    }
    const Blob single(hb_face_reference_blob(built.get()));
    unsigned length = 0;
    const char* const bytes = hb_blob_get_data(single.get(), &length);
    return {bytes, length};
}

}  // namespace wm::text
