// Renders a page's scene by running this program again, on files in a folder that lasts as long as the request.
#pragma once

#include "hosts/serve/server.hpp"
#include "hosts/studio/uploads.hpp"

namespace wm::studio {

// The body is {"scene", "files": {KEY: an upload's name}, "format", "flags": {NAME: value}}.
// The flags may be "quality", "motion-blur", "at", "size" and "fps".
// The reply is lines of JSON: {"done", "total"} or {"said"} any number of times, and then {"failed"}, or {"bytes"} and
// the file itself. A client that leaves cancels the work.
Reply export_scene(const Value& request, Uploads& uploads);

}  // namespace wm::studio
