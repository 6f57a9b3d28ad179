// From what was typed to a loaded scene: an effect or a scene file, with the text and the flags laid over it.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/common/loaded_scene.hpp"

namespace wm {

inline constexpr Flag encoding_flag{"encoding", "NAME", "A file's legacy code page, such as windows-1252 [UTF-8]"};

// The flags that load_scene reads.
FlagGroup scene_flags();

// What passages are beside an image, which takes their place in the picture.
enum class TextBesideImage { refused, accessible_name };

// The call's first word is an effect, a template or a scene file, and the rest are passages. No output can replace the
// files that it names.
Result<LoadedScene> load_scene(const Call& call, TextBesideImage text = TextBesideImage::refused);

// Keeps outputs off the files that a scene's document names.
void protect_files_of(Value document);

// `no effect is named; use dissolution or thermal`, with `more` as the last choices.
Error effect_missing(std::vector<std::string_view> more = {});

}  // namespace wm
