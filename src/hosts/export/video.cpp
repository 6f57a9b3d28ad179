#include "hosts/export/video.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/signal.hpp"
#include "hosts/export/encode.hpp"
#include "hosts/export/ffmpeg.hpp"

namespace wm {

// Flags are separated by spaces.
struct VideoFormat {
    std::string_view extension;
    std::string_view codec;  // as people know it
    std::string_view pixel_format;
    bool needs_even_size;
    std::string_view flags;
    std::string_view sound_flags;
    std::string_view file_flags;
    std::string_view stream_flags;  // for an output that cannot seek
};

namespace {

constexpr std::array formats{
    VideoFormat{".mp4", "H.264", "yuv420p", true, "-c:v libx264 -preset veryfast -crf 18 -f mp4", "-c:a aac -b:a 160k",
                "-movflags +faststart", "-movflags +frag_keyframe+empty_moov"},
};

void append(std::vector<std::string>& arguments, std::string_view flags) {
    while (!flags.empty()) {
        arguments.emplace_back(flags.substr(0, flags.find(' ')));
        flags.remove_prefix(std::min(flags.size(), arguments.back().size() + 1));
    }
}

std::vector<std::string> arguments_for(const VideoFormat& format, const Scene& scene, const OutputFile& file,
                                       std::optional<int> sound) {
    std::vector<std::string> arguments;
    append(arguments, fmt::format("-f rawvideo -pixel_format rgba -video_size {}x{} -framerate {}/{} -i pipe:0",
                                  scene.size.width, scene.size.height, scene.fps.frames, scene.fps.seconds));
    if (sound)
        append(arguments, fmt::format("-f f32le -ar {} -ac 1 -i pipe:{} {}", sample_rate, *sound, format.sound_flags));
    // The tags only label the stream. Without the matrix, ffmpeg would convert by BT.601 and shift the colours.
    append(arguments, fmt::format("-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,"
                                  "format={} -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv",
                                  format.pixel_format));
    append(arguments, format.flags);
    const bool in_place = file.draft().empty();
    append(arguments, in_place ? format.stream_flags : format.file_flags);
    // With "file:" in front, no name is read as an option or as another protocol.
    arguments.insert(arguments.end(), {"-y", in_place ? "pipe:1" : "file:" + file.draft().string()});
    return arguments;
}

Status check_fits(const std::string& name, const VideoFormat& format, const Scene& scene) {
    const Background& background = scene.background;
    if (background.kind == Background::Kind::transparent ||
        (background.kind == Background::Kind::colour && background.colour.alpha < 1.0F)) {
        return bad_input(fmt::format(
            "{}: {} has no transparency; use a PNG sequence such as frames/%04d.png, or an opaque --background", name,
            format.codec));
    }
    const auto [width, height] = scene.size;
    if (format.needs_even_size && (width % 2 != 0 || height % 2 != 0)) {
        return bad_input(fmt::format("{}: {} needs an even width and height, not {}x{}; use --size {}x{}", name,
                                     format.codec, width, height, width + width % 2, height + height % 2));
    }
    return {};
}

class Video final : public Sink {
  public:
    Video(OutputFile file, Ffmpeg ffmpeg) : file_(std::move(file)), ffmpeg_(std::move(ffmpeg)) {}

    // Premultiplied colour is the frame over black, which is what a format without alpha should show.
    Status write(std::int64_t /*number*/, Picture& frame) override { return ffmpeg_.write(bytes_of(frame)); }

    Result<std::vector<OutputFile>> finish() override {
        if (Status finished = ffmpeg_.finish(); !finished) return finished.error();
        std::vector<OutputFile> files;
        files.push_back(std::move(file_));
        return files;
    }

  private:
    OutputFile file_;
    Ffmpeg ffmpeg_;  // after the file, so that it is gone before its draft is removed
};

}  // namespace

const VideoFormat* find_video_format(std::string_view extension) {
    const auto* const found = std::ranges::find(formats, extension, &VideoFormat::extension);
    return found == formats.end() ? nullptr : found;
}

Result<std::unique_ptr<Sink>> open_video(const std::string& name, const VideoFormat& format, const Scene& scene,
                                         std::optional<int> sound) {
    if (Status fits = check_fits(name, format, scene); !fits) return fits.error();
    auto file = OutputFile::open(name);
    if (!file) return file.error();
    auto ffmpeg = Ffmpeg::start(arguments_for(format, scene, *file, sound), file->descriptor(), name);
    if (!ffmpeg) return ffmpeg.error();
    return std::unique_ptr<Sink>(std::make_unique<Video>(std::move(*file), std::move(*ffmpeg)));
}

}  // namespace wm
