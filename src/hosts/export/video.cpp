#include "hosts/export/video.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <cmath>

#include "core/output_event.hpp"
#include "core/reading.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/straight.hpp"
#include "hosts/export/ffmpeg.hpp"
#include "hosts/export/footage_flags.hpp"
#include "hosts/export/pixels.hpp"
#include "hosts/export/prores.hpp"

namespace wm {
namespace {

using Feed = VideoFormat::Feed;

constexpr ByQuality<int> frames_for_a_palette{12, 32, 64, 128};
constexpr ByQuality<float> colour_slack{2.0F, 1.5F, 1.0F, 1.0F};  // levels

// Turns frames into the bytes that ffmpeg reads.
class Feeder {
  public:
    Feeder(const VideoFormat& format, const Scene& scene, Quality quality)
        : feed_(format.feed),
          slack_(colour_slack[quality]),
          clear_(scene.background.is_see_through()),
          size_(scene.size),
          fps_(scene.fps) {}

    std::string input_flags() const {
        const std::string_view layout = feed_ != Feed::yuv420 ? "rgba" : clear_ ? "yuva420p" : "yuv420p";
        return fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {}/{} -i pipe:0", layout,
                           size_.width, size_.height, fps_.frames, fps_.seconds);
    }

    // From now on, frames are laid over this footage. The decoder is started here because it dies with the thread that
    // starts it, and the writing threads are short-lived.
    Status put_under(std::shared_ptr<const Footage> footage, std::int64_t first) {
        footage_ = std::make_unique<FootageReader>(std::move(footage), FootageReader::Layout::yuv420);
        const auto read = footage_->read(first, size_);
        return read ? Status() : read.error();
    }

    std::vector<std::string> warnings() const { return footage_ ? footage_->warnings() : std::vector<std::string>(); }

    Result<std::string_view> prepare(std::int64_t number, Picture& frame) {
        if (!footage_) return prepare(frame);
        const Result<std::span<std::uint8_t>> planes = footage_->read(number, size_);
        if (!planes) return planes.error();
        // A frame of footage that stands in for missing frames is needed again, so only a finished frame is drawn over
        // in place.
        if (footage_->is_done_with_frame()) {
            lay_over_yuv420(frame, *planes);
            return bytes_of(*planes);
        }
        planes_.assign(planes->begin(), planes->end());
        lay_over_yuv420(frame, planes_);
        return bytes_of(planes_);
    }

    std::string_view prepare(Picture& frame) {
        if (clear_ && feed_ == Feed::exact) straighten_quickly(frame);
        if (clear_ && feed_ == Feed::palette) straighten_and_stipple(frame);
        if (clear_ && feed_ == Feed::prores) even_out_slice_ends(frame);
        if (clear_ && (feed_ == Feed::prores || feed_ == Feed::yuv420)) straighten_and_bleed(frame, slack_);
        if (feed_ != Feed::yuv420) return bytes_of(frame.rgba);
        to_yuv420(frame, clear_, planes_);
        return bytes_of(planes_);
    }

  private:
    Feed feed_;
    float slack_;
    bool clear_;
    Size size_;
    FrameRate fps_;
    std::vector<std::uint8_t> planes_;
    std::unique_ptr<FootageReader> footage_;
};

// Chooses 256 colours, and gives them as 16 × 16 RGBA pixels in a temporary file. This is a separate pass, since
// choosing them while encoding would hold every frame in memory.
Result<Descriptor> choose_palette(const std::string& name, Feeder& feeder, const OutputInfo& info) {
    Descriptor palette(memfd_create("palette", MFD_CLOEXEC));
    if (!palette) return system_failure(name, "keep a palette", errno);
    auto ffmpeg =
        Ffmpeg::start(feeder.input_flags() + " -vf palettegen=reserve_transparent=1 -f rawvideo -pix_fmt rgba",
                      "pipe:1", {.output = palette.number()}, name);
    if (!ffmpeg) return ffmpeg.error();
    Status done = info.survey(frames_for_a_palette[info.quality],
                              [&](Picture& frame) { return ffmpeg->write(feeder.prepare(frame)); });
    if (done) done = ffmpeg->finish();
    if (!done) return done.error();
    lseek(palette.number(), 0, SEEK_SET);
    return palette;
}

// A GIF's delays are in hundredths of a second. ffmpeg would give the last frame the delay of the one before it, which
// would make the total length wrong.
long last_delay(const OutputInfo& info) {
    const FrameRate fps = info.scene.fps;
    return std::lround(100.0 * fps.time_of(info.frames)) - std::lround(100.0 * fps.time_of(info.frames - 1));
}

using TemporaryFile = Owned<std::FILE, std::fclose>;

Status copy_to(OutputFile& stream, std::FILE* file) {
    std::string block(65536, '\0');
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        if (Status written = stream.write(std::string_view(block).substr(0, count)); !written) return written;
    }
    return std::ferror(file) == 0 ? Status() : system_failure(stream.name(), "read its temporary file", errno);
}

class Video final : public FileSink {
  public:
    Video(const VideoFormat& format, Feeder feeder, OutputFile file, TemporaryFile stand_in, Ffmpeg ffmpeg)
        : FileSink(std::move(file)),
          format_(format),
          feeder_(std::move(feeder)),
          stand_in_(std::move(stand_in)),
          ffmpeg_(std::move(ffmpeg)) {}

    Status write(std::int64_t number, Picture& frame) override {
        const Result<std::string_view> bytes = feeder_.prepare(number, frame);
        return bytes ? ffmpeg_.write(*bytes) : bytes.error();
    }

    std::vector<std::string> warnings() const override { return feeder_.warnings(); }

    Result<std::vector<OutputFile>> finish() override {
        if (Status finished = ffmpeg_.finish(); !finished) return finished.error();
        const std::string made = stand_in_ ? fmt::format("/proc/self/fd/{}", fileno(stand_in_.get())) : file().draft();
        if (format_.mend != nullptr && !format_.mend(made.c_str()))
            return system_failure(file().name(), "write", errno);
        if (Status copied = stand_in_ ? copy_to(file(), stand_in_.get()) : Status(); !copied) return copied.error();
        return FileSink::finish();
    }

  private:
    const VideoFormat& format_;
    Feeder feeder_;
    TemporaryFile stand_in_;  // holds output for a pipe or a device until it has been repaired
    Ffmpeg ffmpeg_;           // destroyed before the file's draft is removed
};

// The files that ffmpeg reads besides the frames, as its descriptors from 3 on.
struct Extras {
    int add(int descriptor) {
        streams.inherited.push_back(descriptor);
        return 2 + static_cast<int>(streams.inherited.size());
    }
    int add(Descriptor descriptor) { return add(kept.emplace_back(std::move(descriptor)).number()); }

    ChildOptions streams;
    std::vector<Descriptor> kept{};
};

// The flags for ffmpeg's inputs after the frames, which are a palette or sound, if there are any.
Result<std::string> further_inputs(const std::string& name, const VideoFormat& format, const OutputInfo& info,
                                   Feeder& feeder, Extras& extras) {
    if (format.feed == Feed::palette) {
        Result<Descriptor> palette = choose_palette(name, feeder, info);
        if (!palette) return palette.error();
        return fmt::format(" -f rawvideo -pixel_format rgba -video_size 16x16 -i pipe:{} -final_delay {}",
                           extras.add(std::move(*palette)), last_delay(info));
    }
    if (info.sound_source) {
        Descriptor footage(open(info.sound_source->file.c_str(), O_RDONLY | O_CLOEXEC));
        if (!footage) return system_failure(info.sound_source->file, "read", errno);
        return fmt::format(" {} -map 0 {}", sound_input_flags(*info.sound_source, extras.add(std::move(footage))),
                           sound_output_flags(*info.sound_source, format));
    }
    if (info.sounds.empty()) return std::string();
    std::string inputs;
    std::string maps;
    for (int track = 0; const Soundtrack& sound : info.sounds) {
        inputs += fmt::format(" -f s16le -ar {} -ac 2 -i pipe:{}", sample_rate, extras.add(fileno(sound.file.get())));
        if (!sound.language.empty()) maps += fmt::format(" -metadata:s:a:{} language={}", track, sound.language);
        maps += fmt::format(" -map {}", ++track);
    }
    return fmt::format("{} -map 0{} {}", inputs, maps, format.sound_flags);
}

Result<std::string> filter_flags(const std::string& name, const VideoFormat& format, const OutputInfo& info,
                                 Extras& extras) {
    const std::string filters(info.scene.background.is_see_through() ? format.clear_filters : format.opaque_filters);
    if (!info.footage || info.footage->is_even) return filters.empty() ? "" : " -vf " + filters;
    const FrameRate clock = clock_for(*info.footage, format);
    Descriptor script(memfd_create("filters", MFD_CLOEXEC));
    if (!script || script.write(stamping_filters(info.times, clock) + (filters.empty() ? "" : "," + filters)) != 0)
        return system_failure(name, "keep the frames' times", errno);
    return fmt::format(" -filter_script:v /proc/self/fd/{} {}", extras.add(std::move(script)),
                       stamping_flags(info.times, clock));
}

}  // namespace

Status check_video(const std::string& name, const VideoFormat& format, const Scene& scene) {
    if (!format.has_alpha && scene.background.is_see_through()) {
        return bad_input(fmt::format(
            "{}: {} has no transparency; use .mov, .webm, .mkv, .webp, .apng or a PNG sequence such as frames/%04d.png",
            name, format.codec));
    }
    const auto [width, height] = scene.size;
    if (format.needs_even_size && (width % 2 != 0 || height % 2 != 0)) {
        return bad_input(fmt::format("{}: {} needs an even width and height, not {}x{}; use --size {}x{}", name,
                                     format.codec, width, height, width + width % 2, height + height % 2));
    }
    return {};
}

Result<std::unique_ptr<Sink>> open_video(const std::string& name, const VideoFormat& format, const OutputInfo& info) {
    auto file = OutputFile::open(name);
    if (!file) return file.error();
    Feeder feeder(format, info.scene, info.quality);
    if (const Status put = info.lacks_footage ? feeder.put_under(info.footage, info.first) : Status(); !put)
        return put.error();
    Extras extras{{.output = file->descriptor()}};
    ChildOptions& streams = extras.streams;
    const Result<std::string> input = further_inputs(name, format, info, feeder, extras);
    if (!input) return input.error();
    const Result<std::string> filters = filter_flags(name, format, info, extras);
    if (!filters) return filters.error();
    std::string flags = feeder.input_flags() + *input + *filters;

    std::string destination = file->draft();
    TemporaryFile stand_in;
    if (destination.empty() && format.mend != nullptr) {
        stand_in.reset(std::tmpfile());
        if (!stand_in) return system_failure(name, "make a temporary file", errno);
        streams.output = fileno(stand_in.get());
        destination = "/proc/self/fd/1";
    }
    const bool in_place = destination.empty();
    flags += fmt::format(" -fflags +bitexact {} {} {} {}", format.flags, format.quality_flags[info.quality],
                         info.scene.background.is_see_through() ? format.clear_flags : format.opaque_flags,
                         in_place ? format.stream_flags : format.file_flags);
    // With "file:" in front, no name is read as an option or as another protocol.
    auto ffmpeg = Ffmpeg::start(flags, in_place ? "pipe:1" : "file:" + destination, streams, name);
    if (!ffmpeg) return ffmpeg.error();
    return std::unique_ptr<Sink>(
        std::make_unique<Video>(format, std::move(feeder), std::move(*file), std::move(stand_in), std::move(*ffmpeg)));
}

}  // namespace wm
