// What it costs to show any moment of a default 60 s scene that has been played once, on one thread of the cpu device
// and with the plug-ins' memory for checkpoints. It fails if a seek runs more than 30 ticks, or the memory is passed.
#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>
#include <vector>

#include "device/cpu/cpu_device.hpp"
#include "platform/pango_typesetter.hpp"
#include "stage/stage.hpp"

namespace wm {
namespace {

constexpr double length = 60.0;
constexpr std::size_t checkpoint_bytes = 256'000'000;
constexpr std::int64_t most_ticks = 30;

template <typename Work>
double cpu_milliseconds(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

std::size_t bytes_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// In each half second, the tick before the next, which is the worst place while checkpoints are that far apart or
// further. The order is mixed, so that seeks go both ways.
std::vector<double> targets() {
    std::vector<double> times;
    for (TickIndex tick = most_ticks - 1; tick < ticks_until(length); tick += most_ticks) {
        times.push_back(seconds_at(tick));
    }
    std::shuffle(times.begin(), times.end(), std::mt19937(1));
    return times;
}

bool report(std::string_view effect) {
    const auto device = make_cpu_device(1);
    const auto typesetter = make_pango_typesetter();
    Scene scene;
    scene.effect = effect;
    scene.duration = length;
    auto opened = Stage::open(scene, {*device, *device, *typesetter}, {.checkpoint_bytes = checkpoint_bytes});
    check(static_cast<bool>(opened), "the sample opens");
    Stage& stage = **opened;

    stage.seek(tick_seconds);  // for the fields that the first tick makes
    const std::size_t before = bytes_in_use();
    const double tick = cpu_milliseconds([&] { stage.seek(length); }) / static_cast<double>(stage.ticks_run());
    const std::size_t bytes = bytes_in_use() - before;

    Picture picture = Picture::blank(scene.size);
    stage.draw(picture.pixels());
    const std::vector<double> times = targets();
    std::int64_t ticks = 0;
    double seeking = 0.0;
    double drawing = 0.0;
    double slowest = 0.0;
    for (const double time : times) {
        const std::int64_t run = stage.ticks_run();
        const double seek = cpu_milliseconds([&] { stage.seek(time); });
        const double draw = cpu_milliseconds([&] { stage.draw(picture.pixels()); });
        ticks = std::max(ticks, stage.ticks_run() - run);
        seeking += seek / static_cast<double>(times.size());
        drawing += draw / static_cast<double>(times.size());
        slowest = std::max(slowest, seek + draw);
    }
    std::printf("%-12s %10ld %8.0f %8.2f %8.1f %11.1f %8.1f %11.1f\n", std::string(effect).c_str(),
                static_cast<long>(ticks), static_cast<double>(bytes) / 1e6, tick, seeking, seeking / tick, drawing,
                slowest);
    return ticks <= most_ticks && bytes <= checkpoint_bytes;
}

}  // namespace
}  // namespace wm

int main(int count, char** arguments) {
    std::vector<std::string> effects(arguments + 1, arguments + count);
    if (effects.empty()) {
        for (const wm::EffectInfo& effect : wm::all_effects()) effects.emplace_back(effect.name);
    }
    std::printf("%-12s %10s %8s %8s %8s %11s %8s %11s\n", "effect", "most ticks", "MB", "tick ms", "seek ms",
                "seek / tick", "draw ms", "slowest ms");
    bool passed = true;
    for (const std::string& effect : effects) {
        if (const auto found = wm::find_effect(effect); !found) {
            std::fprintf(stderr, "%s\n", found.error().message.c_str());
            return 2;
        }
        passed = wm::report(effect) && passed;
    }
    return passed ? 0 : 1;
}
