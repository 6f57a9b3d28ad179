#include "hosts/export/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "core/reading.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/gl/gl_device.hpp"
#include "hosts/common/console.hpp"
#include "hosts/export/conveyor.hpp"
#include "hosts/export/fingerprint.hpp"
#include "hosts/export/flash_warning.hpp"
#include "hosts/export/pixels.hpp"
#include "hosts/export/progress.hpp"
#include "hosts/export/sequence.hpp"
#include "hosts/export/take.hpp"
#include "platform/egl_context.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm {
namespace {

constexpr ByQuality<int> draws_in_a_blur{4, 8, 16, 32};

// Devices that need no display. Members are destroyed in reverse, so the context outlives its device.
struct Backstage {
    std::unique_ptr<Typesetter> typesetter;
    std::unique_ptr<Device> cpu;
    std::unique_ptr<EglContext> context{};
    std::unique_ptr<Device> gl{};

    Services services() const { return {gl ? *gl : *cpu, *cpu, *typesetter}; }
};

Result<Backstage> open_backstage(const Machine& machine) {
    Backstage backstage{make_pango_typesetter(), make_cpu_device(machine.threads)};
    if (machine.device != DeviceChoice::gl) return backstage;
    auto context = EglContext::open();
    if (!context) return context.error();
    backstage.context = std::move(*context);
    auto gl = make_gl_device();
    if (!gl) return gl.error();
    backstage.gl = std::move(*gl);
    return backstage;
}

// The shutter opens at a frame's own time, so the stage only ever runs forwards.
class Camera {
  public:
    Camera(const RenderJob& job, Device& device)
        : shutter_(job.shutter), draws_(job.shutter > 0.0 ? draws_in_a_blur[job.quality] : 1), device_(device) {}

    Status shoot(const Take& take, std::int64_t number, Pixels canvas) {
        for (int draw = 0; draw < draws_; ++draw) {
            take.go_to(take.time_of(number) + take.fps.time_of(1) * shutter_ * draw / draws_);
            take.stage->draw(canvas);
            if (draws_ > 1) exposure_.add(canvas);
        }
        if (draws_ > 1) exposure_.develop(canvas);
        return device_.health();
    }

  private:
    double shutter_;
    int draws_;
    Device& device_;
    Exposure exposure_;
};

std::int64_t frames_in(std::span<const Take> takes) {
    std::int64_t count = 0;
    for (const Take& take : takes) count += take.count;
    return count;
}

Status survey(std::span<const Take> takes, Camera& camera, Size size, int count, const FrameReader& read) {
    const std::int64_t step = (frames_in(takes) + count - 1) / count;
    Picture frame = Picture::blank(size);
    for (const Take& take : takes) {
        for (std::int64_t index = std::min(step, take.count) / 2; index < take.count; index += step) {
            if (Status shot = camera.shoot(take, take.first + index, frame.pixels()); !shot) return shot;
            if (Status taken = read(frame); !taken) return taken;
        }
    }
    return {};
}

// None where the output is silent.
Result<std::optional<Soundtrack>> record_sound(const Scene& scene, std::span<const Take> takes, const Output& output) {
    const auto sounds = [](const Take& take) { return take.stage->effect().has_sound; };
    const bool has_sound = !scene.audio.empty() || std::ranges::any_of(takes, sounds);
    if (output.video == nullptr || output.video->sound_flags.empty() || !has_sound || scene.mute) {
        return std::optional<Soundtrack>();
    }
    auto track = Soundtrack::open();
    if (!track) return track.error();
    for (const Take& take : takes) {
        const double from = take.time_of(take.first);
        const double to = take.at ? from + take.fps.time_of(1) : take.time_of(take.first + take.count);
        if (Status added = track->append(scene, *take.stage, from, to); !added) return added.error();
    }
    return std::optional(std::move(*track));
}

struct Outputs {
    std::unique_ptr<Sink> sink{};
    std::optional<OutputFile> readings{};
};

Result<Outputs> open_outputs(const Scene& scene, std::span<const Take> takes, const RenderJob& job,
                             const Output& output, Camera& camera) {
    Outputs outputs;
    auto sound = record_sound(scene, takes, output);
    if (!sound) return sound.error();
    const auto look_ahead = [&](int count, const FrameReader& read) {
        return survey(takes, camera, scene.size, count, read);
    };
    auto sink = open_sink(output, {scene, frames_in(takes), job.quality, *sound ? &**sound : nullptr, look_ahead});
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
    // The frames of a part say nothing of where the whole ends.
    const bool is_whole_sequence = output.kind == Output::Kind::sequence && !job.at && !job.frames && !job.shard;
    Status done = publish(std::move(*files));
    if (done && is_whole_sequence) done = remove_frames_past(output.name, frames);
    if (!done) return done.error();
    return bytes;
}

Status film(std::span<Take> takes, Camera& camera, Conveyor& conveyor, std::optional<OutputFile>& readings,
            FlashWarning& flashes, Progress& progress, Typesetter& typesetter) {
    std::int64_t done = 0;
    for (Take& take : takes) {
        const std::int64_t before = done;
        for (std::int64_t number = take.first; number < take.first + take.count; ++number) {
            if (readings) {
                take.go_to(take.time_of(number));
                if (Status written = readings->write(readings_line(number, *take.stage)); !written) return written;
            }
            if (Status shot = camera.shoot(take, number, conveyor.canvas()); !shot) return shot;
            flashes.see(conveyor.canvas(), before + number);
            if (Status sent = conveyor.send(before + number); !sent) return sent;
            print_warnings(*take.stage, typesetter);
            progress.update(++done);
        }
        take.stage.reset();
    }
    return conveyor.drain();
}

std::string size_in_words(std::uintmax_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size >= 1e9) return fmt::format("{:.2f} GB", size / 1e9);
    return size >= 1e6 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.1f} KB", size / 1e3);
}

std::string closing_line(const RenderJob& job, std::int64_t count, const Scene& scene, std::uintmax_t bytes,
                         double seconds) {
    const std::string amount =
        count == 1 ? "1 frame" : fmt::format("{} frames ({:.2f} s)", count, scene.fps.time_of(count));
    return fmt::format("Wrote {} of {}x{} to {}{} in {:.1f} s", amount, scene.size.width, scene.size.height,
                       job.output == "-" ? "standard output" : job.output,
                       bytes > 0 ? " (" + size_in_words(bytes) + ")" : "", seconds);
}

Result<std::vector<Show>> fit_all(std::span<const Show> given, const Output& output) {
    if (output.kind == Output::Kind::still && given.size() > 1) return too_many_for_a_still(output);
    std::vector<Show> shows;
    for (const Show& show : given) {
        auto fitted = fit_to(output, show);
        if (!fitted) return fitted.error();
        shows.push_back(std::move(*fitted));
    }
    if (given.front().fps_given && given.front().scene.fps != shows.front().scene.fps) {
        warn(fmt::format("{}: browsers play no {} faster than {} frames a second, so it has that many", output.name,
                         output.video->codec, output.video->highest_fps));
    }
    return shows;
}

}  // namespace

Status render(std::span<const Show> shows, const RenderJob& job, const Machine& machine) {
    const auto start = std::chrono::steady_clock::now();
    const auto output = read_output(job.output);
    if (!output) return output.error();
    const auto fitted = fit_all(shows, *output);
    if (!fitted) return fitted.error();
    const Scene& scene = fitted->front().scene;
    const auto backstage = open_backstage(machine);
    if (!backstage) return backstage.error();

    std::vector<Take> takes;
    for (const Show& show : *fitted) {
        auto take = open_take(show, job, *output, backstage->services());
        if (!take) return take.error();
        takes.push_back(std::move(*take));
    }
    Progress progress(frames_in(takes), "frames", job.progress_lines);
    Camera camera(job, backstage->services().device);
    auto outputs = open_outputs(scene, takes, job, *output, camera);
    if (!outputs) return outputs.error();
    Conveyor conveyor(*outputs->sink, scene.size, machine.threads);
    const bool is_whole_loop = scene.loop && !job.frames && !job.shard;
    FlashWarning flashes(scene.fps, is_whole_loop || (output->video != nullptr && output->video->repeats));
    Status done = film(takes, camera, conveyor, outputs->readings, flashes, progress, *backstage->typesetter);
    if (!done) return done;
    const auto bytes = publish(*outputs, job, *output, frames_in(takes));
    if (!bytes) return bytes.error();
    flashes.give();

    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    say(closing_line(job, frames_in(takes), scene, *bytes, taken.count()));
    return {};
}

}  // namespace wm
