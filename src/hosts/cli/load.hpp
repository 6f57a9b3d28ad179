// Turns a command line into a loaded scene: an effect or a scene file, with the text and the flags laid over it.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/common/loaded_scene.hpp"

namespace wm {

inline constexpr Flag encoding_flag{"encoding", "NAME", "A file's legacy code page, such as windows-1252 [UTF-8]"};

// The flags that load_scene reads.
FlagGroup scene_flags();

// What to do with typed text when the scene has an image, which takes the text's place in the picture.
enum class TextBesideImage { refused, accessible_name };

// The call's first word is an effect, a template or a scene file, and the rest are passages. The files that the scene
// names are protected, so that no output can overwrite them.
Result<LoadedScene> load_scene(const Call& call, TextBesideImage text = TextBesideImage::refused);

// Stops any output from overwriting the files that a scene's document names.
void protect_files_of(Value document);

// The error `no effect is named; use dissolution or thermal`, with `more` as the last choices.
Error effect_missing(std::vector<std::string_view> more = {});

}  // namespace wm
