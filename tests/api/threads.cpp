// Under ThreadSanitizer: two players on two threads, from a cold start, and then two threads on one plug-in's shared
// player.
#include <cstdio>
#include <future>

#include "hosts/frei0r/shared_player.hpp"
#include "players.hpp"

// GLib's locks are its own, and the sanitizer would take all that they guard within GLib, Pango and fontconfig for
// races.
extern "C" __attribute__((visibility("default"))) const char* __tsan_default_suppressions() {
    return "called_from_lib:libglib-2.0.so\ncalled_from_lib:libgobject-2.0.so\ncalled_from_lib:libpango-1.0.so\n"
           "called_from_lib:libpangoft2-1.0.so\ncalled_from_lib:libfontconfig.so\ncalled_from_lib:libharfbuzz.so\n"
           "called_from_lib:libpangocairo-1.0.so\n";
}

namespace {

std::vector<Frame> play_each_effect(const char* words) {
    std::vector<Frame> frames;
    for (const wordmatter_effect* effect : wordmatter::effects()) {
        wordmatter::Desc desc = small_scene(effect->name);
        desc.threads = 2;
        desc.params = {{"hud", "true"}};
        wordmatter::Player player(desc);
        player.advance(0.05);
        player.set_text({words});
        player.set_pointer(0.5, 0.5);
        player.advance(0.1);
        frames.push_back(frame_of(player));

        // Each thread has its own last error.
        wordmatter_set_param(player.handle(), words, "1");
        if (std::string(wordmatter_error()).find(words) == std::string::npos) frames.emplace_back();
    }
    return frames;
}

Frame scrub(double first) {
    static const wm::frei0r::Controls controls(wordmatter::find_effect("sidechain"));
    static const auto kept =
        wm::frei0r::SharedPlayer::shared(controls, wm::frei0r::Values(controls.all().size()), 96, 54);
    const auto player = wm::frei0r::SharedPlayer::shared(controls, wm::frei0r::Values(controls.all().size()), 96, 54);
    Frame frame(96 * 54 * 4);
    for (const double time : {first, 2.0 - first, 1.0}) player->draw(time, frame);
    return frame;
}

}  // namespace

int main() {
    auto first = std::async(std::launch::async, play_each_effect, "First");
    const std::vector<Frame> second = play_each_effect("Second");
    const std::vector<Frame> together = first.get();
    if (together != play_each_effect("First") || second.size() != wordmatter::effects().size()) {
        std::puts("A player gave other frames beside another than alone");
        return 1;
    }
    auto scrubbed = std::async(std::launch::async, scrub, 0.25);
    if (scrub(1.5) == scrubbed.get()) return 0;
    std::puts("Two threads got different frames for one time");
    return 1;
}
