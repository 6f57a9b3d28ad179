// What it costs to show any moment of a default 60 s scene that has been played once, on one thread of the cpu device
// and with the plug-ins' memory for checkpoints. It fails if a seek runs more than 30 ticks, or the memory is passed.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

#include "measuring.hpp"

namespace wm::bench {
namespace {

constexpr double length = 60.0;
constexpr std::size_t checkpoint_bytes = 256'000'000;
constexpr std::int64_t most_ticks = 30;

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
    Scene scene;
    scene.effect = effect;
    scene.duration = length;
    Playing playing(scene, 1, nullptr, {.checkpoint_bytes = checkpoint_bytes});
    ScenePlayer& stage = playing.stage();

    stage.seek(tick_seconds);  // for the fields that the first tick makes
    const std::size_t before = heap_bytes();
    const double tick = timed([&] { stage.seek(length); }) / static_cast<double>(stage.ticks_run());
    const std::size_t bytes = heap_bytes() - before;

    Picture picture = Picture::blank(scene.size);
    stage.draw(picture.pixels());
    const std::vector<double> times = targets();
    std::int64_t ticks = 0;
    double seeking = 0.0;
    double drawing = 0.0;
    double slowest = 0.0;
    for (const double time : times) {
        const std::int64_t run = stage.ticks_run();
        const double seek = timed([&] { stage.seek(time); });
        const double draw = timed([&] { stage.draw(picture.pixels()); });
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
}  // namespace wm::bench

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
        passed = wm::bench::report(effect) && passed;
    }
    return passed ? 0 : 1;
}
