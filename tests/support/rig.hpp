// Plays scenes for tests. Anything that fails to open stops the test with its message.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "stage/cast.hpp"
#include "stage/stage.hpp"
#include "support/devices.hpp"

namespace wm {

inline constexpr Size landscape{1280, 720};
inline constexpr Size portrait{720, 1280};
inline constexpr Size thumbnail{320, 180};

Services services_on(Device& device);

// At 1280 × 720, played by the performer.
Scene scene_of(std::string_view effect, std::vector<std::string> text, Value::Object params = {});
// The same scene, played by this pointer alone.
Scene with_track(Scene scene, Track track);

// A scene on a stage, as a host sees it.
class Rig {
  public:
    Rig(Device& device, const Scene& scene, StageOptions options = {});
    static Rig poster(Device& device, const Scene& scene, int passage = 0);

    Stage* operator->() const { return stage_.get(); }
    Rig& at(double seconds);

    Picture frame();
    // Whether the frame has every letter of this text, as legibility.hpp judges. It may be part of a passage.
    testing::AssertionResult shows(std::string_view text) { return shows(text, frame()); }
    // The same, of a frame that has been laid over something.
    testing::AssertionResult shows(std::string_view text, const Picture& picture) const;
    double reading(std::string_view name);

  private:
    class ShapeLog;

    Rig(Device& device, const Scene& scene, StageOptions options, std::optional<int> poster);

    std::shared_ptr<ShapeLog> shapes_;
    std::unique_ptr<Stage> stage_;
    Size size_;
};

// An effect that is laid out and started, with no stage, so that a test can tick it and read its state.
class Workbench {
  public:
    Workbench(Device& device, const Scene& scene);

    Effect& effect() { return cast_->effect(); }
    Context& context() { return cast_->context(); }
    template <typename Params>
    Params& params() {
        return static_cast<Params&>(effect().params());
    }

    // The pointer, in canvas units, rests where it is given.
    void run(double seconds, std::optional<Vec2> pointer = {});
    void tick(std::optional<Stroke> pointer = {}, std::span<const Happening> happenings = {});

    TickIndex now = 0;

  private:
    std::unique_ptr<Cast> cast_;
};

// With the channels interleaved.
std::vector<float> values_of(const Field& field);

// An unbroken time for which `text` is legible while this passage is showing, looking five times a second from where
// the rig is. It stops at `enough`.
double seconds_legible(Rig& rig, int passage, std::string_view text, double enough);

}  // namespace wm
