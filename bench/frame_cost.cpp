// The cost of a 1080p frame on one thread of the cpu device, in the busiest two seconds of each default performance.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <numeric>
#include <vector>

#include "device/cpu/cpu_device.hpp"
#include "platform/pango_typesetter.hpp"
#include "stage/stage.hpp"

namespace wm {
namespace {

constexpr Size frame_size{1920, 1080};
constexpr int busy_frames = 120;
constexpr int takes = 3;
constexpr std::size_t copy_buffers = 24;  // too many for any cache

template <typename Work>
double cpu_milliseconds(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double frame_copy_milliseconds() {
    std::vector<std::vector<std::uint8_t>> buffers(copy_buffers, std::vector<std::uint8_t>(frame_size.area() * 4, 1));
    std::vector<double> times;
    for (std::size_t copy = 0; copy < 10 * copy_buffers; ++copy) {
        const auto& from = buffers[(2 * copy) % copy_buffers];
        auto& to = buffers[(2 * copy + 1) % copy_buffers];
        times.push_back(cpu_milliseconds([&] { std::memcpy(to.data(), from.data(), from.size()); }));
    }
    return median(times);
}

// Each frame's median over the takes, with its tick, its backdrop and its final pixels.
std::vector<double> frame_milliseconds(std::string_view effect) {
    const auto device = make_cpu_device(1);
    const auto typesetter = make_pango_typesetter();
    Scene scene;
    scene.effect = effect;
    auto opened = Stage::open(scene, {*device, *device, *typesetter});
    check(static_cast<bool>(opened), "the sample opens");
    Stage& stage = **opened;

    Picture picture = Picture::blank(frame_size);
    std::vector<std::vector<double>> times(scene.fps.frames_in(stage.length()));
    for (int take = 0; take < takes; ++take) {
        stage.restart();
        for (std::size_t frame = 0; frame < times.size(); ++frame) {
            times[frame].push_back(cpu_milliseconds([&] {
                stage.seek(scene.fps.time_of(static_cast<std::int64_t>(frame)));
                stage.draw(picture.pixels());
            }));
        }
    }
    std::vector<double> medians(times.size());
    std::ranges::transform(times, medians.begin(), median);
    return medians;
}

void report(const std::string& effect) {
    const std::vector<double> times = frame_milliseconds(effect);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const double copy = frame_copy_milliseconds();

    double busy = 0.0;
    for (auto first = times.begin(); times.end() - first >= busy_frames; ++first) {
        busy = std::max(busy, std::accumulate(first, first + busy_frames, 0.0) / busy_frames);
    }
    const double mean = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    std::printf("%-12s %8.2f %13.1f %8.2f %8.2f %8ld\n", effect.c_str(), busy, busy / copy, mean, copy,
                usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace wm

int main(int count, char** arguments) {
    std::vector<std::string> effects(arguments + 1, arguments + count);
    if (effects.empty()) {
        for (const wm::EffectInfo& effect : wm::all_effects()) effects.emplace_back(effect.name);
    }
    std::printf("%-12s %8s %13s %8s %8s %8s\n", "effect", "busy ms", "frame copies", "mean ms", "copy ms", "peak MB");
    for (const std::string& effect : effects) {
        if (const auto found = wm::find_effect(effect); !found) {
            std::fprintf(stderr, "%s\n", found.error().message.c_str());
            return 2;
        }
        // A process each, so that the peak memory is that effect's alone.
        std::fflush(stdout);
        if (fork() == 0) {
            wm::report(effect);
            return 0;
        }
        int status = 0;
        if (wait(&status) < 0 || status != 0) return 1;
    }
}
