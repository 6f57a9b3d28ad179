// What each effect's sample costs, mostly in the busiest two seconds of its performance: frame_cost [PART...]
// [EFFECT[:PRESET]...]
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string>

#include "gl_traffic.hpp"
#include "measuring.hpp"

namespace wm::bench {
namespace {

using Words = std::vector<std::string>;

constexpr std::array all_parts{"start",  "opaque",  "transparent", "low", "clips",
                               "layers", "threads", "4k",          "gl",  "particles"};
constexpr int busy_frames = 120;
constexpr int takes = 3;
constexpr int heating = 20;  // frames, until all particles are hot
constexpr Size ultra_hd{3840, 2160};

struct Survey {
    int busiest = 0;     // the first frame of the costliest two seconds
    double worst = 0.0;  // ms, of any frame but the first
};

// Times every tick, and draws every few frames. Work that a change leaves for the next drawing is still seen.
Survey survey(const Scene& scene, int passes) {
    constexpr int stride = 6;
    Playing playing(scene);
    Picture picture = Picture::blank(full_hd);
    std::vector<double> times(playing.frames(), HUGE_VAL);
    for (int pass = 0; pass < passes; ++pass) {
        playing.play(0, picture);
        double drawing = 0.0;
        for (int frame = 0; frame < playing.frames(); ++frame) {
            const double tick = timed([&] { playing.seek(frame); });
            if (frame % stride == 0) drawing = timed([&] { playing.stage().draw(picture.pixels()); });
            times[frame] = std::min(times[frame], tick + drawing);
        }
    }
    Survey found{.worst = std::ranges::max(times)};
    // A lone slow drawing stands for `stride` frames here, and must not choose the stretch.
    const double ceiling = 2.5 * median(times);
    for (double& time : times) time = std::min(time, ceiling);
    double most = 0.0;
    for (int first = 0; first + busy_frames <= playing.frames(); first += stride) {
        const double sum = std::accumulate(&times[first], &times[first] + busy_frames, 0.0);
        if (sum > most) found.busiest = first;
        most = std::max(most, sum);
    }
    return found;
}

struct Manner {
    int threads = 1;
    Size size = full_hd;
    int buffers = 1;
    int frames = busy_frames;
    Clock clock = cpu_milliseconds;
};

struct Cost {
    double milliseconds = 0.0;  // the mean of each frame's median over the takes
    int allocating_frames = 0;  // in the last take
};

Cost cost_from(int first, const Scene& scene, const Manner& manner = {}) {
    Playing playing(scene, manner.threads);
    std::vector<Picture> pictures(manner.buffers, Picture::blank(manner.size));
    std::vector<std::vector<double>> times(manner.frames, std::vector<double>(takes));
    Cost cost;
    for (int take = 0; take < takes; ++take) {
        playing.play(first, pictures.back());
        cost.allocating_frames = 0;
        for (int frame = 0; frame < manner.frames; ++frame) {
            const std::size_t before = allocations();
            Picture& picture = pictures[frame % manner.buffers];
            times[frame][take] = timed([&] { playing.play(first + 1 + frame, picture); }, manner.clock);
            if (allocations() != before) ++cost.allocating_frames;
        }
    }
    for (const std::vector<double>& each : times) cost.milliseconds += median(each) / manner.frames;
    return cost;
}

void report_frames(const char* part, const Survey& found, const Cost& cost, double copy) {
    std::printf("  %-12s %6.2f ms %5.1f copies from frame %d; worst %.1f ms, %.1f copies; %d of %d frames allocate\n",
                part, cost.milliseconds, cost.milliseconds / copy, found.busiest, found.worst, found.worst / copy,
                cost.allocating_frames, busy_frames);
}

// The pointer rests on the word and heats all of it, and the threads are too slow to leave the frame.
Scene with_hot_particles(Scene scene, int count) {
    scene.text = {"HARBOUR"};
    scene.pointer = PointerMode::track;
    scene.track = {{0.0, Vec2{0.5F, 0.5F}}};
    scene.params = {{"particles", count}, {"opening", 0}, {"heat_radius", 1}, {"heat_rate", 50}};
    return scene;
}

void report_gl(const Scene& scene, int first) {
    const std::optional<Traffic> traffic = gl_traffic(scene, first, full_hd);
    if (!traffic) return static_cast<void>(std::puts("  gl           no context"));
    std::printf(
        "  gl           %6.2f ms of CPU, %.2f by the clock, %s; %.1f passes, %.1f of full size; %.0f bytes up, %.0f "
        "of them unchanged; %.1f back, %.2f stalls\n",
        traffic->cpu_milliseconds, traffic->wall_milliseconds, traffic->on_hardware ? "on a GPU" : "in software",
        traffic->passes, traffic->full_size_passes, traffic->bytes_uploaded, traffic->bytes_unchanged,
        traffic->bytes_read_back, traffic->stalls);
    if (!traffic->on_hardware) return;  // the rest would take minutes
    std::printf("  gl           %6.2f ms by the clock in 4K\n", gl_traffic(scene, first, ultra_hd)->wall_milliseconds);
    if (scene.effect != "dissolution") return;
    std::printf("  gl           %6.2f ms by the clock for 4000000 particles, all hot\n",
                gl_traffic(with_hot_particles(scene, 4'000'000), heating, full_hd)->wall_milliseconds);
}

void report_particles(const Scene& scene, double copy) {
    constexpr int measured = 9;
    for (const int count : {250'000, 1'000'000, 4'000'000}) {
        Playing playing(with_hot_particles(scene, count));
        Picture picture = Picture::blank(full_hd);
        playing.play(heating, picture);
        std::vector<double> times;
        for (int frame = 1; frame <= measured; ++frame) {
            times.push_back(timed([&] { playing.play(heating + frame, picture); }));
        }
        std::printf("  particles    %6.1f ms %5.1f copies for %d, all hot; %zu MB of heap\n", median(times),
                    median(times) / copy, count, heap_megabytes());
    }
}

// `full` is what the effect's whole frame costs, in ms.
void report_clips(const Scene& sample, double full, double copy) {
    constexpr int passages = 2000;
    constexpr double period = 1.8;  // seconds, which makes an hour
    Scene third = sample;
    third.text = {"Night Market"};
    third.title = {.in = 1.0, .hold = 2.0, .out = 1.0};
    third.params = {{"box", "0.06,0.74,0.5,0.14"}, {"align", "left"}};
    third.background.kind = Background::Kind::transparent;
    const double small = cost_from(survey(third, 1).busiest, third).milliseconds;
    std::printf("  lower third  %6.2f ms %5.1f copies, %.2f of the full frame\n", small, small / copy, small / full);

    Scene hour = third;
    hour.title = {.in = 0.3, .hold = 0.8, .out = 0.3};
    hour.text.clear();
    for (int passage = 0; passage < passages; ++passage) {
        hour.text.emplace_back("This is caption " + std::to_string(1000 + passage), TitleTimes{.at = period * passage});
    }
    // Both are 0.8 s into a title.
    std::array<std::vector<double>, 2> colds;
    std::vector<double> openings;
    Picture picture = Picture::blank(full_hd);
    for (int take = 0; take < 5; ++take) {
        for (const int late : {0, 1}) {
            std::optional<Playing> playing;
            openings.push_back(timed([&] { playing.emplace(hour); }));
            const int frame = static_cast<int>(60.0 * period) * (late != 0 ? 1967 : 1) + 48;
            colds[late].push_back(timed([&] { playing->play(frame, picture); }));
        }
    }
    std::printf("  cold frame   %6.1f ms at minute 59, %.2f times one at second 2; opening %d passages takes %.0f ms\n",
                median(colds[1]), median(colds[1]) / median(colds[0]), passages, median(openings));

    // Like a frame copy, these go through more buffers than any cache holds.
    hour.text.resize(1);
    hour.text[0].times.at = 100.0;
    for (const Background::Kind kind : {Background::Kind::transparent, Background::Kind::backdrop}) {
        hour.background.kind = kind;
        const double empty = cost_from(60, hour, {.buffers = 24, .frames = 24}).milliseconds;
        std::printf("  empty frame  %6.2f ms %5.1f copies, %s\n", empty, empty / copy,
                    kind == Background::Kind::backdrop ? "on its own backdrop" : "transparent");
    }
}

// Ten titles in ten small boxes against each of them alone, and a moving ink against a still one. All are in the hold.
void report_layers(const Scene& sample, double copy) {
    const auto held = [](const Scene& scene) { return cost_from(90, scene, {.frames = 60}).milliseconds; };
    Scene ten;
    ten.title = {.in = 1.0, .hold = 3.0, .out = 1.0};
    ten.background.kind = Background::Kind::transparent;
    Scene alone = ten;
    for (int row = 0; row < 5; ++row) {
        for (const double x : {0.1, 0.6}) {
            SceneLayer& layer = ten.layers.emplace_back();
            layer.effect = sample.effect;
            layer.preset = sample.preset;
            layer.text = {"Night Market"};
            layer.params = {{"box", Value::Array{x, 0.08 + 0.18 * row, 0.25, 0.06}}};
        }
    }
    alone.layers = {ten.layers[4]};
    const double one = held(alone);
    alone.layers[0].at = 100.0;
    const double empty = held(alone);
    const double all = held(ten);
    std::printf("  ten layers   %6.2f ms %5.1f copies, %.2f times ten of one alone, less the empty frame\n", all,
                all / copy, (all - empty) / (10.0 * (one - empty)));

    Scene still = sample;
    still.text = {"Night Market"};
    still.title = ten.title;
    for (const char* colour : {"ink", "accent"}) {
        Scene moving = still;
        moving.curves = {{colour, {{0.0, "#3060c0"}, {5.0, "#e04080"}}}};
        Scene fixed = still;
        fixed.params = {{colour, "#3060c0"}};
        const double usual = held(fixed);
        std::printf("  moving %-6s %5.2f times a still one\n", colour, held(moving) / usual);
    }
}

// The sample of "EFFECT" or "EFFECT:PRESET".
Scene sample_of(const std::string& name) {
    const std::size_t colon = name.find(':');
    Scene scene;
    scene.effect = name.substr(0, colon);
    if (colon != std::string::npos) scene.preset = name.substr(colon + 1);
    return scene;
}

void report(const std::string& name, const Words& parts) {
    const auto wants = [&](const char* part) { return std::ranges::count(parts, part) > 0; };
    const Scene scene = sample_of(name);
    Scene transparent = scene;
    transparent.background.kind = Background::Kind::transparent;

    double start = 0.0;
    {
        Playing playing(scene);
        Picture picture = Picture::blank(full_hd);
        playing.play(0, picture);
        start = cpu_milliseconds();
    }
    const bool needs_opaque = wants("opaque") || wants("clips");
    const bool needs_survey = needs_opaque || wants("threads") || wants("4k") || wants("gl");
    const Survey found = needs_survey ? survey(scene, wants("opaque") ? 2 : 1) : Survey{};
    const Cost opaque = needs_opaque ? cost_from(found.busiest, scene) : Cost{};
    const long peak = peak_megabytes();
    const double copy = frame_copy_milliseconds();

    std::printf("%s: a frame copy is %.2f ms; peak memory %ld MB\n", name.c_str(), copy, peak);
    if (wants("start")) std::printf("  start        %6.1f ms %5.1f copies\n", start, start / copy);
    if (wants("opaque")) report_frames("opaque", found, opaque, copy);
    if (wants("transparent")) {
        const Survey own = survey(transparent, 2);
        report_frames("transparent", own, cost_from(own.busiest, transparent), copy);
    }
    if (wants("low")) {
        Scene low = scene;
        low.params = {{"detail", "low"}};
        const Survey own = survey(low, 2);
        report_frames("low detail", own, cost_from(own.busiest, low), copy);
    }
    if (wants("clips")) report_clips(scene, opaque.milliseconds, copy);
    if (wants("layers")) report_layers(scene, copy);
    const auto cost_of = [&](const Manner& manner) { return cost_from(found.busiest, scene, manner).milliseconds; };
    if (wants("threads")) {
        const double one = cost_of({.frames = 30, .clock = wall_milliseconds});
        const double two = cost_of({.threads = 2, .frames = 30, .clock = wall_milliseconds});
        std::printf("  threads      %6.2f ms by the clock on two, %.2f times as fast as one\n", two, one / two);
    }
    if (wants("4k")) {
        const double small = cost_of({.buffers = 12, .frames = 12});
        const double large = cost_of({.size = ultra_hd, .buffers = 12, .frames = 12});
        std::printf("  4k           %6.2f ms, %.2f times 1080p\n", large, large / small);
    }
    if (wants("particles") && scene.effect == "dissolution") report_particles(scene, copy);
    if (wants("gl")) report_gl(scene, found.busiest);
}

// A process for each effect, so that its start and its peak memory are its own.
bool report_apart(const std::string& effect, Words parts) {
    parts.insert(parts.begin(), {"frame_cost", effect});
    std::vector<char*> arguments;
    for (std::string& word : parts) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    if (fork() == 0) _exit(execv("/proc/self/exe", arguments.data()));
    int status = 0;
    return wait(&status) >= 0 && status == 0;
}

int run(const Words& words) {
    Words parts;
    Words effects;
    for (const std::string& word : words) {
        const bool is_part = std::ranges::count(all_parts, word) > 0;
        if (const auto found = find_effect(sample_of(word).effect); !is_part && !found) {
            std::fprintf(stderr, "%s\nOr name a part:", found.error().message.c_str());
            for (const char* part : all_parts) std::fprintf(stderr, " %s", part);
            std::fputs("\n", stderr);
            return 2;
        }
        (is_part ? parts : effects).push_back(word);
    }
    if (parts.empty()) parts.assign(all_parts.begin(), all_parts.end());
    if (effects.size() == 1) {
        report(effects[0], parts);
        return 0;
    }
    if (effects.empty()) {
        for (const EffectInfo& effect : all_effects()) effects.emplace_back(effect.name);
    }
    return std::ranges::all_of(effects, [&](const std::string& effect) { return report_apart(effect, parts); }) ? 0 : 1;
}

}  // namespace
}  // namespace wm::bench

int main(int count, char** arguments) { return wm::bench::run({arguments + 1, arguments + count}); }
