#include "hosts/export/render.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/reading.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/gl/gl_device.hpp"
#include "hosts/common/clock.hpp"
#include "hosts/common/console.hpp"
#include "hosts/export/fingerprint.hpp"
#include "hosts/export/flash_warning.hpp"
#include "hosts/export/frame_queue.hpp"
#include "hosts/export/pixels.hpp"
#include "hosts/export/progress_bar.hpp"
#include "hosts/export/render_segment.hpp"
#include "hosts/export/sequence.hpp"
#include "platform/egl_context.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm {
namespace {

constexpr ByQuality<int> draws_in_a_blur{4, 8, 16, 32};

// Devices that need no display. Members are destroyed in reverse, so the context outlives its device.
struct RenderDevices {
    std::unique_ptr<Typesetter> typesetter;
    std::unique_ptr<Device> cpu;
    std::unique_ptr<EglContext> context{};
    std::unique_ptr<Device> gl{};

    Services services() const { return {gl ? *gl : *cpu, *cpu, *typesetter}; }
};

Result<RenderDevices> open_devices(const Machine& machine) {
    RenderDevices devices{make_pango_typesetter(), make_cpu_device(machine.threads)};
    if (machine.device != DeviceChoice::gl) return devices;
    auto context = EglContext::open();
    if (!context) return context.error();
    devices.context = std::move(*context);
    auto gl = make_gl_device();
    if (!gl) return gl.error();
    devices.gl = std::move(*gl);
    return devices;
}

// The shutter opens at a frame's own time, so the player only ever runs forwards.
class FrameRenderer {
  public:
    FrameRenderer(const RenderJob& job, Device& device)
        : shutter_(job.shutter), draws_(job.shutter > 0.0 ? draws_in_a_blur[job.quality] : 1), device_(device) {}

    Status render_frame(const RenderSegment& segment, std::int64_t number, Pixels canvas) {
        for (int draw = 0; draw < draws_; ++draw) {
            segment.go_to(segment.time_of(number) + segment.fps.time_of(1) * shutter_ * draw / draws_);
            segment.player->draw(canvas);
            if (draws_ > 1) average_.add(canvas);
        }
        if (draws_ > 1) average_.take_mean(canvas);
        const Status decoded = segment.player->health();
        return decoded ? device_.health() : decoded;
    }

  private:
    double shutter_;
    int draws_;
    Device& device_;
    FrameAverage average_;
};

Status survey(const RenderSegment& segment, FrameRenderer& renderer, Size size, int count, const FrameReader& read) {
    const std::int64_t step = (segment.count + count - 1) / count;
    Picture frame = Picture::blank(size);
    for (std::int64_t index = step / 2; index < segment.count; index += step) {
        if (Status drawn = renderer.render_frame(segment, segment.first + index, frame.pixels()); !drawn) return drawn;
        if (Status taken = read(frame); !taken) return taken;
    }
    return {};
}

// The result is empty if the output is silent.
Result<std::vector<Soundtrack>> record_sound(const LoadedScene& loaded, const RenderSegment& segment,
                                             const Output& output) {
    const bool has_sound = !loaded.sound_file().empty() || segment.player->has_sound();
    if (output.video == nullptr || output.video->sound_flags.empty() || !has_sound || loaded.scene.mute) {
        return std::vector<Soundtrack>();
    }
    const double from = segment.start();
    const double to = segment.at ? from + segment.fps.time_of(1) : segment.time_of(segment.first + segment.count);
    return record_soundtracks(loaded, *segment.player, from, to);
}

struct Outputs {
    std::unique_ptr<Sink> sink{};
    std::optional<OutputFile> readings{};
};

// When the video's frames match the footage's one for one, it keeps the footage's time stamps.
void follow_footage(const RenderSegment& segment, const VideoFormat& format, OutputInfo& info) {
    info.footage = segment.footage;
    info.first = segment.first;
    for (std::int64_t frame = 0; frame <= segment.count; ++frame)
        info.times.push_back(segment.time_of(segment.first + frame) - segment.start());
    info.lacks_footage = format.feed == VideoFormat::Feed::yuv420 && segment.player->leave_out_footage();
}

// A video that covers all of the footage, at whatever rate, can take the footage's sound tracks as they are.
bool copies_sound_tracks(const LoadedScene& loaded, const RenderSegment& segment, const VideoFormat& format) {
    if (!loaded.footage || loaded.sound_file() != loaded.footage->file) return false;
    const std::int64_t whole =
        segment.footage ? segment.footage->frames() : segment.fps.frames_in(loaded.footage->length());
    return segment.first == 0 && segment.count == whole && !loaded.scene.mute && !format.sound_flags.empty();
}

Result<Outputs> open_outputs(const LoadedScene& loaded, const RenderSegment& segment, const RenderJob& job,
                             const Output& output, FrameRenderer& renderer) {
    const Scene& scene = loaded.scene;
    Outputs outputs;
    const auto look_ahead = [&](int count, const FrameReader& read) {
        return survey(segment, renderer, scene.size, count, read);
    };
    OutputInfo info{scene, segment.count, job.quality, {}, look_ahead};
    if (output.video != nullptr && segment.footage) follow_footage(segment, *output.video, info);
    if (output.video != nullptr && copies_sound_tracks(loaded, segment, *output.video))
        info.sound_source = loaded.footage;
    const auto sounds = info.sound_source ? std::vector<Soundtrack>() : record_sound(loaded, segment, output);
    if (!sounds) return sounds.error();
    info.sounds = *sounds;
    auto sink = open_sink(output, info);
    if (!sink) return sink.error();
    outputs.sink = std::move(*sink);
    if (job.readings.empty()) return outputs;
    if (Status opened = store(OutputFile::open(job.readings), outputs.readings); !opened) return opened.error();
    // A sequence opens its files one by one, so it has not yet claimed them.
    if (output.kind == Output::Kind::sequence) {
        if (Status free = check_sequence(output.name); !free) return free.error();
    }
    return outputs;
}

// Gives the size of the pictures in bytes, or 0 where they went to a pipe or a device.
Result<std::uintmax_t> publish(Outputs& outputs, const RenderJob& job, const Output& output, std::int64_t frames) {
    auto files = outputs.sink->finish();
    if (!files) return files.error();
    std::uintmax_t bytes = 0;
    for (const OutputFile& file : *files) bytes += file.size();
    if (outputs.readings) files->push_back(std::move(*outputs.readings));
    forget_fingerprint(output.name);
    // Old frames past the end are removed only after a whole sequence, since a partial render does not show where the
    // sequence ends.
    const bool is_whole_sequence = output.kind == Output::Kind::sequence && !job.at && !job.frames && !job.shard;
    Status done = publish(std::move(*files));
    if (done && is_whole_sequence) done = remove_frames_past(output.name, frames);
    if (!done) return done.error();
    return bytes;
}

Status render_frames(RenderSegment& segment, FrameRenderer& renderer, FrameQueue& queue,
                     std::optional<OutputFile>& readings, FlashWarning& flashes, ProgressBar& progress,
                     Typesetter& typesetter) {
    for (std::int64_t number = segment.first; number < segment.first + segment.count; ++number) {
        if (readings) {
            segment.go_to(segment.time_of(number));
            if (Status written = readings->write(readings_line(number, *segment.player)); !written) return written;
        }
        if (Status drawn = renderer.render_frame(segment, number, queue.canvas()); !drawn) return drawn;
        flashes.see(queue.canvas(), number);
        if (Status sent = queue.send(number); !sent) return sent;
        print_warnings(*segment.player, typesetter);
        progress.update(number + 1 - segment.first);
    }
    segment.player.reset();
    return queue.drain();
}

std::string size_in_words(std::uintmax_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size >= 1e9) return fmt::format("{:.2f} GB", size / 1e9);
    return size >= 1e6 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.1f} KB", size / 1e3);
}

std::string closing_line(const RenderJob& job, const RenderSegment& segment, const Scene& scene, std::uintmax_t bytes,
                         double seconds) {
    const std::int64_t count = segment.count;
    const double length = segment.time_of(segment.first + count) - segment.start();
    const std::string amount = count == 1 ? "1 frame" : fmt::format("{} frames ({:.2f} s)", count, length);
    return fmt::format("Wrote {} of {}x{} to {}{} in {:.1f} s", amount, scene.size.width, scene.size.height,
                       job.output == "-" ? "standard output" : job.output,
                       bytes > 0 ? " (" + size_in_words(bytes) + ")" : "", seconds);
}

void warn_of_changes(const LoadedScene& given, const Scene& fitted, const Output& output) {
    if (const auto& footage = given.footage) {
        if (footage->colours.is_hdr()) warn(footage->file + ": is HDR, so it is tone-mapped to BT.709");
        if (const Size size = fitted.size; size != footage->size && size == footage->padded_size()) {
            warn(fmt::format("{}: is {}x{}, so it is padded to the even size {}x{}", footage->file, footage->size.width,
                             footage->size.height, size.width, size.height));
        }
    }
    if (given.fps_given && given.scene.fps != fitted.fps) {
        warn(fmt::format("{}: browsers play no {} faster than {} frames a second, so it has that many", output.name,
                         output.video->codec, output.video->highest_fps));
    }
}

}  // namespace

Status render(const LoadedScene& given, const RenderJob& job, const Machine& machine) {
    const double start = seconds_now();
    const auto output = read_output(job.output);
    if (!output) return output.error();
    const auto fitted = fit_to(*output, given);
    if (!fitted) return fitted.error();
    const Scene& scene = fitted->scene;
    warn_of_changes(given, scene, *output);
    const auto devices = open_devices(machine);
    if (!devices) return devices.error();

    auto segment = open_segment(*fitted, job, *output, devices->services());
    if (!segment) return segment.error();
    ProgressBar progress(segment->count, "frames", job.progress_lines);
    FrameRenderer renderer(job, devices->services().device);
    auto outputs = open_outputs(*fitted, *segment, job, *output, renderer);
    if (!outputs) return outputs.error();
    FrameQueue queue(*outputs->sink, scene.size, machine.threads);
    const bool is_whole_loop = scene.loop && !job.frames && !job.shard;
    FlashWarning flashes(scene.fps, is_whole_loop || (output->video != nullptr && output->video->repeats));
    Status done = render_frames(*segment, renderer, queue, outputs->readings, flashes, progress, *devices->typesetter);
    if (!done) return done;
    const auto bytes = publish(*outputs, job, *output, segment->count);
    if (!bytes) return bytes.error();
    std::ranges::for_each(outputs->sink->warnings(), warn);
    flashes.give();

    say(closing_line(job, *segment, scene, *bytes, seconds_now() - start));
    return {};
}

}  // namespace wm
