// A scene's player with the devices and the typesetter that it runs on. A method that throws a Refusal has changed
// nothing.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "device/gl/gl_device.hpp"
#include "hosts/api/frame_converter.hpp"
#include "hosts/api/outbox.hpp"
#include "hosts/common/loaded_scene.hpp"

namespace wm::api {

class ApiPlayer {
  public:
    ApiPlayer(LoadedScene loaded, Machine machine, std::size_t checkpoint_bytes);

    const wordmatter_state* state();
    const wordmatter_value* reading(const std::string& name);
    const char* readings_json();

    void set_text(std::vector<Passage> passages);
    void set_param(const std::string& name, const Value& value);
    void set_size(Size size);

    void point(std::optional<Vec2> at);
    void click(Vec2 at);
    // Sends a key press, a beat or a cue.
    void send(const InputEvent& what);

    void advance(double seconds);
    void seek(double seconds);
    void seek_poster(int passage);

    void draw(const wordmatter_pixels& pixels);
    void draw_gl(unsigned framebuffer);

    const wordmatter_event* next_event() { return outbox_.next_event(); }
    std::size_t take_sound(std::span<float> samples) { return outbox_.take_sound(samples, scene_player_->time()); }

    // Call this after each API call. It posts any warnings, and throws if the device has failed.
    void settle();

  private:
    std::unique_ptr<ScenePlayer> open(const LoadedScene& loaded, std::optional<int> poster = {});
    // `changed` is the new scene, as it would play from time zero. `what` is the event that makes the same change in a
    // running scene player.
    void change(LoadedScene changed, const InputEvent& what);
    // The scene player, ready to draw.
    ScenePlayer& with_changes_shown();

    // Members are destroyed in reverse, so devices outlive their fields.
    std::unique_ptr<Typesetter> typesetter_;
    std::unique_ptr<Device> cpu_;
    std::unique_ptr<GlDevice> gl_;
    std::size_t checkpoint_bytes_;
    LoadedScene loaded_;  // with every change so far
    std::unique_ptr<ScenePlayer> scene_player_;
    // Whether the scene player, or a checkpoint in it, differs from what playing `loaded_` without live input would
    // give.
    bool has_strayed_ = false;
    // Whether a change has been sent with no advance or seek since. After an advance, even one that is shorter than a
    // tick, the caller is playing, and the change waits for its tick so that it does not depend on the frame rate.
    bool has_unshown_change_ = false;
    // True if the player has advanced since it last drew. It then counts as playing, whatever is changed before the
    // next draw.
    bool awaits_drawing_ = false;
    std::optional<double> length_;  // the length of `loaded_`, once it is known
    std::optional<Vec2> pointer_;

    FrameConverter converter_;
    Field frame_;
    Outbox outbox_;
    std::vector<std::string> warned_;

    wordmatter_state state_{};
    LentValue reading_;
    std::string json_;
};

}  // namespace wm::api
