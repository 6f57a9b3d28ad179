#include "hosts/export/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

#include "device/cpu/cpu_device.hpp"
#include "device/gl/gl_device.hpp"
#include "hosts/common/console.hpp"
#include "hosts/export/progress.hpp"
#include "hosts/export/sink.hpp"
#include "hosts/export/soundtrack.hpp"
#include "platform/egl_context.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm {
namespace {

// For frames that are being compressed, however many threads there are.
constexpr std::size_t bytes_in_flight = std::size_t{128} << 20U;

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

// Lends out pictures to draw into, and writes each on a worker thread while the next is drawn.
class Conveyor {
  public:
    Conveyor(Sink& sink, Size size, int threads) : sink_(sink), size_(size) {
        const std::size_t affordable = std::max<std::size_t>(1, bytes_in_flight / (size.area() * 4));
        const std::size_t writers = sink.is_parallel() ? std::min(affordable, static_cast<std::size_t>(threads)) : 1;
        slots_.resize(writers + 1);
    }

    Pixels canvas() {
        Picture& picture = slots_[drawing_].picture;
        if (picture.rgba.empty()) picture = Picture::blank(size_);
        return picture.pixels();
    }

    // Sends the canvas off. The oldest write ends first, so one writer keeps the frames in order.
    Status send(std::int64_t number) {
        Slot& slot = slots_[drawing_];
        drawing_ = (drawing_ + 1) % slots_.size();
        if (Status written = slots_[drawing_].wait(); !written) return written;
        slot.writing =
            std::async(std::launch::async, [this, &slot, number] { return sink_.write(number, slot.picture); });
        return {};
    }

    Status drain() {
        for (Slot& slot : slots_) {
            if (Status written = slot.wait(); !written) return written;
        }
        return {};
    }

  private:
    struct Slot {
        Picture picture;
        std::future<Status> writing;  // its destructor waits, before the picture goes

        Status wait() { return writing.valid() ? writing.get() : Status(); }
    };

    Sink& sink_;
    Size size_;
    std::vector<Slot> slots_;
    std::size_t drawing_ = 0;
};

// The frames to draw.
struct Shots {
    std::int64_t first = 0;
    std::int64_t count = 1;
    FrameRate fps{};
    std::optional<double> at{};  // the time of a single frame

    double time_of(std::int64_t number) const { return at ? *at : fps.time_of(number); }
};

Error too_many_for_a_still(const RenderJob& job) {
    return bad_input(job.output + ": one PNG holds one frame; number them with a name such as frames/%04d.png");
}

Result<Shots> choose_shots(const RenderJob& job, OutputKind kind, FrameRate fps, double length) {
    if (job.at) return Shots{.first = std::llround(*job.at / fps.time_of(1)), .at = job.at};
    const std::int64_t whole = fps.frames_in(length);
    const FrameRange range = job.frames.value_or(FrameRange{});
    const std::int64_t end = range.end.value_or(whole);
    if (range.first >= whole || end > whole) {
        return bad_input(
            fmt::format("--frames: the scene has {0} frames; stay within 0:{0}, or give a longer --duration", whole));
    }
    if (kind == OutputKind::still && end - range.first > 1) return too_many_for_a_still(job);
    return Shots{.first = range.first, .count = end - range.first, .fps = fps};
}

// One show's part of the output.
struct Take {
    std::unique_ptr<Stage> stage;
    Shots shots;
};

Result<Take> open_take(const Show& show, const RenderJob& job, OutputKind kind, Services services) {
    const bool poster = kind == OutputKind::still && !job.at && !job.frames;
    auto opened = open_stage(show, services, {}, poster ? std::optional(0) : std::nullopt);
    if (!opened) return opened.error();
    const Stage& stage = **opened;
    const auto shots = poster ? Shots{.at = stage.time()} : choose_shots(job, kind, show.scene.fps, stage.length());
    if (!shots) return shots.error();
    return Take{std::move(*opened), *shots};
}

Result<std::unique_ptr<Sink>> open_sink_for(std::span<Take> takes, const RenderJob& job, OutputKind kind,
                                            const Scene& scene) {
    const bool has_sound = std::ranges::any_of(takes, [](const Take& take) { return take.stage->effect().has_sound; });
    if (kind != OutputKind::video || !has_sound || scene.mute) return open_sink(kind, job.output, scene, {});
    auto track = Soundtrack::open();
    if (!track) return track.error();
    for (const auto& [stage, shots] : takes) {
        const double from = shots.time_of(shots.first);
        if (Status added = track->append(*stage, from, from + scene.fps.time_of(shots.count)); !added)
            return added.error();
    }
    return open_sink(kind, job.output, scene, track->descriptor());
}

struct Outputs {
    std::unique_ptr<Sink> sink;
    std::optional<OutputFile> readings{};
};

Result<Outputs> open_outputs(std::span<Take> takes, const RenderJob& job, OutputKind kind, const Scene& scene) {
    auto sink = open_sink_for(takes, job, kind, scene);
    if (!sink) return sink.error();
    Outputs outputs{std::move(*sink)};
    if (job.readings.empty()) return outputs;
    auto readings = OutputFile::open(job.readings);
    if (!readings) return readings.error();
    outputs.readings = std::move(*readings);
    return outputs;
}

Status publish(Outputs& outputs) {
    auto files = outputs.sink->finish();
    if (!files) return files.error();
    if (outputs.readings) files->push_back(std::move(*outputs.readings));
    return publish(std::move(*files));
}

std::int64_t frames_in(std::span<const Take> takes) {
    std::int64_t count = 0;
    for (const Take& take : takes) count += take.shots.count;
    return count;
}

Status shoot(std::span<Take> takes, Services services, Conveyor& conveyor, std::optional<OutputFile>& readings) {
    Progress progress(frames_in(takes));
    std::int64_t done = 0;
    for (auto& [stage, shots] : takes) {
        const std::int64_t before = done;
        for (std::int64_t number = shots.first; number < shots.first + shots.count; ++number) {
            if (const double time = shots.time_of(number); time != stage->time()) stage->seek(time);
            stage->draw(conveyor.canvas());
            if (Status health = services.device.health(); !health) return health;
            if (Status sent = conveyor.send(before + number); !sent) return sent;
            if (readings) {
                if (Status written = readings->write(readings_line(number, *stage)); !written) return written;
            }
            print_warnings(*stage, services.typesetter);
            progress.update(++done);
        }
        stage.reset();
    }
    return conveyor.drain();
}

std::string closing_line(const RenderJob& job, std::int64_t count, const Scene& scene, double seconds) {
    const std::string amount =
        count == 1 ? "1 frame" : fmt::format("{} frames ({:.2f} s)", count, scene.fps.time_of(count));
    return fmt::format("Wrote {} of {}x{} to {} in {:.1f} s", amount, scene.size.width, scene.size.height,
                       job.output == "-" ? "standard output" : job.output, seconds);
}

}  // namespace

Status render(std::span<const Show> shows, const RenderJob& job, const Machine& machine) {
    const auto start = std::chrono::steady_clock::now();
    const Scene& scene = shows.front().scene;
    const auto kind = output_kind(job.output);
    if (!kind) return kind.error();
    if (*kind == OutputKind::still && shows.size() > 1) return too_many_for_a_still(job);
    const auto backstage = open_backstage(machine);
    if (!backstage) return backstage.error();

    std::vector<Take> takes;
    for (const Show& show : shows) {
        auto take = open_take(show, job, *kind, backstage->services());
        if (!take) return take.error();
        takes.push_back(std::move(*take));
    }
    auto outputs = open_outputs(takes, job, *kind, scene);
    if (!outputs) return outputs.error();
    Conveyor conveyor(*outputs->sink, scene.size, machine.threads);
    if (Status shot = shoot(takes, backstage->services(), conveyor, outputs->readings); !shot) return shot;
    if (Status published = publish(*outputs); !published) return published;

    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    say(closing_line(job, frames_in(takes), scene, taken.count()));
    return {};
}

}  // namespace wm
