#include "hosts/export/sink.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/png.hpp"
#include "hosts/export/raw_frames.hpp"
#include "hosts/export/sequence.hpp"
#include "hosts/export/video.hpp"
#include "platform/picture_file.hpp"

namespace wm {
namespace {

using Kind = Output::Kind;

class PictureBuffer final : public FrameBuffer {
  public:
    PictureBuffer(Sink& sink, Size size) : sink_(sink), picture_(Picture::blank(size)) {}

    Pixels canvas() override { return picture_.pixels(); }
    Status write(std::int64_t number) override { return sink_.write(number, picture_); }

  private:
    Sink& sink_;
    Picture picture_;
};

class Still final : public FileSink {
  public:
    Still(OutputFile file, Quality quality, bool is_jpeg)
        : FileSink(std::move(file)), quality_(quality), is_jpeg_(is_jpeg) {}

    Status write(std::int64_t /*number*/, Picture& frame) override {
        // A still is a single frame, so there is time to compress it well.
        if (!is_jpeg_) return write_png(file(), frame, std::max(quality_, Quality::high));
        constexpr ByQuality<int> percent{80, 92, 96, 99};
        return file().write(encode_jpeg(frame, percent[quality_]));
    }

  private:
    Quality quality_;
    bool is_jpeg_;
};

}  // namespace

std::unique_ptr<FrameBuffer> Sink::make_buffer(Size size) { return std::make_unique<PictureBuffer>(*this, size); }

Result<std::vector<OutputFile>> FileSink::finish() {
    std::vector<OutputFile> files;
    files.push_back(std::move(file_));
    return files;
}

Result<Output> read_output(const std::string& name) {
    const std::string extension = ascii::lower_case(std::filesystem::path(name).extension().native());
    if (extension == ".png") return Output{name, is_frame_pattern(name) ? Kind::sequence : Kind::still};
    if (extension == ".jpg" || extension == ".jpeg") {
        if (is_frame_pattern(name))
            return bad_input(name + ": a JPEG is one still; number frames as PNGs, such as frames/%04d.png");
        return Output{name, Kind::still, nullptr, true};
    }
    if (const VideoFormat* format = find_video_format(extension)) return Output{name, Kind::video, format};
    if (extension == ".rgba" || (extension.empty() && names_a_stream(name))) return Output{name, Kind::raw};
    return bad_input(
        fmt::format("{}: {}; use .mp4, .mov, .webm, .mkv, .gif, .webp, .apng, .png, .jpg, frames/%04d.png, or .rgba or "
                    "- for raw frames",
                    name, extension.empty() ? "no extension to tell the format" : "unknown format"));
}

Result<std::unique_ptr<Sink>> open_sink(const Output& output, const OutputInfo& info) {
    if (output.kind == Kind::sequence) return open_sequence(output.name, info.quality);
    if (output.kind == Kind::video) return open_video(output.name, *output.video, info);

    auto file = OutputFile::open(output.name);
    if (!file) return file.error();
    if (isatty(file->descriptor()) != 0) {
        return bad_input(file->name() + " is a terminal; pipe the frames into a program, or name a file with -o");
    }
    if (output.kind == Kind::raw) return open_raw_frames(std::move(*file));
    return std::unique_ptr<Sink>(std::make_unique<Still>(std::move(*file), info.quality, output.is_jpeg));
}

}  // namespace wm
