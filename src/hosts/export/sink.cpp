#include "hosts/export/sink.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "hosts/common/straight.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/pixels.hpp"
#include "hosts/export/png.hpp"
#include "hosts/export/sequence.hpp"
#include "hosts/export/video.hpp"

namespace wm {
namespace {

using Kind = Output::Kind;

// A still, or raw frames one after another.
class FileSink final : public Sink {
  public:
    FileSink(Kind kind, Quality quality, OutputFile file) : kind_(kind), quality_(quality), file_(std::move(file)) {}

    Status write(std::int64_t /*number*/, Picture& frame) override {
        // One frame can afford to be small.
        if (kind_ == Kind::still) return write_png(file_, frame, std::max(quality_, Quality::high));
        straighten_quickly(frame);
        return file_.write(bytes_of(frame.rgba));
    }

    Result<std::vector<OutputFile>> finish() override {
        std::vector<OutputFile> files;
        files.push_back(std::move(file_));
        return files;
    }

  private:
    Kind kind_;
    Quality quality_;
    OutputFile file_;
};

std::string extension_of(const std::string& name) {
    std::string extension = std::filesystem::path(name).extension();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

}  // namespace

Result<Output> read_output(const std::string& name) {
    const std::string extension = extension_of(name);
    if (extension == ".png") return Output{name, is_frame_pattern(name) ? Kind::sequence : Kind::still};
    if (const VideoFormat* format = find_video_format(extension)) return Output{name, Kind::video, format};
    if (extension == ".rgba" || (extension.empty() && names_a_stream(name))) return Output{name, Kind::raw};
    return bad_input(fmt::format(
        "{}: {}; use .mp4, .mov, .webm, .mkv, .gif, .webp, .apng, .png, frames/%04d.png, or .rgba or - for raw frames",
        name, extension.empty() ? "no extension to tell the format" : "unknown format"));
}

Result<std::unique_ptr<Sink>> open_sink(const Output& output, const Footage& footage) {
    if (output.kind == Kind::sequence) return open_sequence(output.name, footage.quality);
    if (output.kind == Kind::video) return open_video(output.name, *output.video, footage);

    auto file = OutputFile::open(output.name);
    if (!file) return file.error();
    if (isatty(file->descriptor()) != 0) {
        return bad_input(file->name() + " is a terminal; pipe the frames into a program, or name a file with -o");
    }
    fcntl(file->descriptor(), F_SETPIPE_SZ, 1 << 20);  // if it is a pipe, its reader is woken less often
    return std::unique_ptr<Sink>(std::make_unique<FileSink>(output.kind, footage.quality, std::move(*file)));
}

}  // namespace wm
