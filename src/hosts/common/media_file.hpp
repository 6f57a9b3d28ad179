// Runs ffmpeg's programs on one of the user's sound or video files.
#pragma once

#include "core/value.hpp"
#include "hosts/common/child.hpp"

namespace wm {

// Flags that go before an input, so that it cannot be a playlist (hls, dash or concat) that opens other files.
std::vector<std::string> plain_input_flags();

// Checks that the file can be read. It is read more than once, so a pipe is refused.
Status check_media_file(const std::string& file);

// Starts ffmpeg or ffprobe on a file. `words` are the program and the input's flags, and `rest` follow the input. The
// file's name is never read as an option or a protocol.
Result<Child> start_on(const std::string& file, std::vector<std::string> words, const std::vector<std::string>& rest,
                       const ChildOptions& options = {.output = ChildOptions::piped});

// The first error message in the program's standard error, or an empty string.
std::string first_error(const std::string& said);
// The error to report when the program has failed. `kind` is what the file should have been, such as "a video".
Error undecodable(const std::string& file, std::string_view kind, const Child& child, const Error& ending);

// Runs ffprobe with these -show_entries, and gives its JSON.
Result<Value> probe(const std::string& file, std::string_view kind, const std::string& entries);
// The streams of a type such as "audio", beginning with the one that a video player would choose. Cover pictures are
// left out.
std::vector<const Value*> streams_of(const Value& probed, std::string_view type);
// These give zero, or an empty string, if the key is missing. ffprobe writes some numbers as text.
double number_in(const Value* object, std::string_view key);
std::string text_in(const Value& object, std::string_view key);

}  // namespace wm
