#include "hosts/export/ffmpeg.hpp"

#include <fcntl.h>

#include <iterator>
#include <sstream>

#include "hosts/common/pipe.hpp"

namespace wm {

Result<Ffmpeg> Ffmpeg::start(std::string_view flags, const std::string& destination, ChildOptions streams,
                             const std::string& name) {
    // Without -xerror it exits with 0 when the disk fills at the end.
    std::istringstream words("ffmpeg -nostdin -loglevel error -xerror -y " + std::string(flags));
    std::vector<std::string> arguments(std::istream_iterator<std::string>(words), {});
    arguments.push_back(destination);

    streams.input = ChildOptions::piped;
    auto child = Child::start(arguments, streams);
    if (!child) return failure(name + ": " + child.error().message + ", or write frames/%04d.png");
    fcntl(child->input.number(), F_SETPIPE_SZ, pipe_capacity);
    return Ffmpeg(std::move(*child), name);
}

Status Ffmpeg::write(std::string_view bytes) {
    // All but the last pipe_capacity bytes are lent to the pipe without copying. The rest are written normally. Once
    // they are in the pipe, ffmpeg must have read all that was lent, so the caller may reuse the bytes.
    const std::size_t lent = bytes.size() - std::min<std::size_t>(bytes.size(), pipe_capacity);
    bytes.remove_prefix(lent - lend_pages(child_.input.number(), bytes.substr(0, lent)).size());
    if (child_.input.write(bytes) == 0) return {};
    const Status finished = finish();
    return finished ? failure(name_ + ": ffmpeg stopped before the last frame") : finished;
}

Status Ffmpeg::finish() {
    const Status finished = child_.finish();
    return finished ? finished : failure(name_ + ": " + finished.error().message);
}

}  // namespace wm
