// Runs ffmpeg's programs on one of the user's sound or video files.
#pragma once

#include "core/value.hpp"
#include "hosts/common/child.hpp"

namespace wm {

// Flags that go before an input. It then cannot be a playlist that opens other files, as hls, dash and concat are.
std::vector<std::string> plain_input_flags();

// It is read more than once, so a pipe will not do.
Status check_media_file(const std::string& file);

// `words` are the program and the input's flags. The file's name is never read as an option or a protocol.
Result<Child> start_on(const std::string& file, std::vector<std::string> words, const std::vector<std::string>& rest,
                       const ChildOptions& options = {.output = ChildOptions::piped});

// The words of the first error in what such a program has said, or nothing.
std::string first_error(const std::string& said);
// For a program that has failed. `kind` is what the file should have been, such as "a video".
Error undecodable(const std::string& file, std::string_view kind, const Child& child, const Error& ending);

// What ffprobe tells of these entries.
Result<Value> probe(const std::string& file, std::string_view kind, const std::string& entries);
// Those of a type such as "audio", from the one that a player would choose. Cover pictures are left out.
std::vector<const Value*> streams_of(const Value& probed, std::string_view type);
// Zero, or empty, where it is missing. ffprobe writes times as text.
double number_in(const Value* object, std::string_view key);
std::string text_in(const Value& object, std::string_view key);

}  // namespace wm
