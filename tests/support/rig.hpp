// Plays scenes for tests. Anything that fails to open stops the test with its message.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "player/clip.hpp"
#include "player/scene_player.hpp"
#include "support/devices.hpp"

namespace wm {

inline constexpr Size landscape{1280, 720};
inline constexpr Size portrait{720, 1280};
inline constexpr Size thumbnail{320, 180};

Services services_on(Device& device);

// At 1280 × 720, under autoplay.
Scene scene_of(std::string_view effect, std::vector<std::string> text, Value::Object params = {});
// The same scene, played by this pointer alone.
Scene with_track(Scene scene, Track track);

// A scene in a player, as a host sees it.
class Rig {
  public:
    Rig(Device& device, const Scene& scene, PlayerOptions options = {});
    static Rig poster(Device& device, const Scene& scene, int passage = 0);

    ScenePlayer* operator->() const { return player_.get(); }
    Rig& at(double seconds);
    // Plays on for this long, as a live host does.
    void play(double seconds) const { player_->play_to(player_->time() + seconds); }

    Picture frame();
    // Whether the frame has every letter of this text, as legibility.hpp judges. It may be part of a passage.
    testing::AssertionResult shows(std::string_view text) { return shows(text, frame()); }
    // The same, of a frame that has been laid over something.
    testing::AssertionResult shows(std::string_view text, const Picture& picture) const;
    double reading(std::string_view name);

  private:
    class ShapeLog;

    Rig(Device& device, const Scene& scene, PlayerOptions options, std::optional<int> poster);

    std::shared_ptr<ShapeLog> shapes_;
    std::unique_ptr<ScenePlayer> player_;
    Size size_;
};

// An untimed clip that has had its first step, with no timeline, so that a test can tick it and read its state.
class Workbench {
  public:
    Workbench(Device& device, const Scene& scene);

    template <typename Kind = Effect>
    Kind& effect() {
        return static_cast<Kind&>(clip_.effect());
    }
    Layer& layer() { return *layer_; }

    // The pointer, in canvas units, rests where it is given.
    void run(double seconds, std::optional<Vec2> pointer = {});
    // It moves from `from`, if that is given.
    void tick(std::optional<Vec2> pointer = {}, std::span<const InputEvent> inputs = {}, std::optional<Vec2> from = {});
    // Calls use(const Step&) with the next tick, which has no input, in place of the effect's own step.
    template <typename Use>
    void instead_of_tick(const Use& use) {
        clip_.at(instant(), [&](const Moment& moment) { use(Step{moment, now}); });
        ++now;
        layer_->context().cpu.device.flush();
        layer_->context().device.flush();
        layer_->context().pool.release();
    }
    // Calls use(const Moment&).
    template <typename Use>
    void look(const Use& use) {
        clip_.at(instant(), use);
    }
    Value readings();

    TickIndex now = 0;
    std::vector<OutputEvent> outputs;  // all so far

  private:
    Instant instant() const { return {.clock = now, .in_lap = now, .pointer = pointer_}; }

    std::unique_ptr<Layer> layer_;
    Clip clip_;
    std::optional<Vec2> pointer_;
    std::vector<int> press_counts_;
};

// With the channels interleaved.
std::vector<float> values_of(const Field& field);

// An unbroken time for which `text` is legible while this passage is showing, looking five times a second from where
// the rig is. It stops at `enough`.
double seconds_legible(Rig& rig, int passage, std::string_view text, double enough);

}  // namespace wm
