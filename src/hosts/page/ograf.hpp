// A scene as an OGraf graphic, the EBU's format for broadcast systems and editors: a manifest and one script.
#pragma once

#include <filesystem>

#include "hosts/common/loaded_scene.hpp"

namespace wm {

// What the user named, which decides what the graphic adds to the scene.
struct GraphicSource {
    bool is_effect = false;       // an effect becomes a title on a transparent background
    bool has_typed_text = false;  // typed text becomes a field, as does the text of a scene that has no fields
};

// The graphic takes the folder's name. Other files in the folder are left alone.
Status write_ograf(LoadedScene loaded, GraphicSource source, const std::filesystem::path& folder);

}  // namespace wm
