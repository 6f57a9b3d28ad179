// One scene with all that it runs on. A method that throws a Refusal has changed nothing.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "device/gl/gl_device.hpp"
#include "hosts/api/canvas.hpp"
#include "hosts/api/outbox.hpp"
#include "hosts/common/show.hpp"

namespace wm::api {

class Player {
  public:
    Player(Show show, Machine machine, std::size_t checkpoint_bytes);

    const wordmatter_state* state();
    const wordmatter_value* reading(const std::string& name);
    const char* readings_json();

    void set_text(std::vector<std::string> passages);
    void set_param(const std::string& name, const Value& value);
    void set_size(Size size);

    void point(std::optional<Vec2> at);
    void click(Vec2 at);
    // A key, a beat or a cue.
    void send(const Happening& what);

    void advance(double seconds);
    void seek(double seconds);
    void seek_poster(int passage);

    void draw(const wordmatter_pixels& pixels);
    void draw_gl(unsigned framebuffer);

    const wordmatter_event* next_event() { return outbox_.next_event(); }
    std::size_t take_sound(std::span<float> samples) { return outbox_.take_sound(samples, stage_->time()); }

    // After each call: posts any warnings, and throws if the device has failed.
    void settle();

  private:
    std::unique_ptr<Stage> open(const Show& show, std::optional<int> poster = {});
    // `changed` is the show from time zero, and `what` brings a playing stage to it.
    void change(Show changed, const Happening& what);

    // Members are destroyed in reverse, so devices outlive their fields.
    std::unique_ptr<Typesetter> typesetter_;
    std::unique_ptr<Device> cpu_;
    std::unique_ptr<GlDevice> gl_;
    std::size_t checkpoint_bytes_;
    Show show_;  // with every change so far
    std::unique_ptr<Stage> stage_;
    // Whether the stage, or a checkpoint in it, differs from what playing `show_` untouched gives.
    bool has_strayed_ = false;
    std::optional<double> length_;  // of `show_`, once it is known
    std::optional<Vec2> pointer_;

    Canvas canvas_;
    Field frame_;
    Outbox outbox_;
    std::vector<std::string> warned_;

    wordmatter_state state_{};
    LentValue reading_;
    std::string json_;
};

}  // namespace wm::api
