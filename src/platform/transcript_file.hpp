// Subtitle files and transcripts on a disk.
#pragma once

#include "captions/transcript.hpp"

namespace wm {

// `encoding` names a legacy code page, or is empty.
Result<captions::Transcript> read_transcript_file(const std::string& file, const std::string& encoding);

// The transcript as JSON, with a line for each word so that it is easy to correct.
std::string transcript_text(const captions::Transcript& transcript);

}  // namespace wm
