// Scene files on disk, whose file names are relative to the scene file.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/error.hpp"
#include "core/scene.hpp"
#include "core/value.hpp"

namespace wm {

// The file's JSON object, with the file names in `font`, `background`, `image`, `audio` and `captions` resolved. A host
// lays its flags over this and then calls parse_scene. A template's name gives that template.
Result<Value> read_scene_document(const std::filesystem::path& path);

// Visits the objects of a scene's document that may name files: itself, its layers, passages and spans.
void each_part(Value& document, const std::function<void(Value&)>& visit);

// Replaces each file name in a scene's document with what `change` makes of it.
void change_file_names(Value& document,
                       const std::function<std::filesystem::path(const std::filesystem::path&)>& change);

// Resolves the relative file names in a scene's document against this folder.
void resolve_file_names(Value& document, const std::filesystem::path& folder);

// The scene as the text of a scene file, with file names that are relative to where `destination` is.
std::string scene_file_text(const Scene& scene, const std::filesystem::path& destination);

// Checks the keys that are to be laid over `base`, on their own, so that any later error can be blamed on the base.
Result<Scene> parse_overrides(Value keys, const Value& base = {});
void lay_over(Value& document, const Value::Object& keys, bool is_template);

}  // namespace wm
