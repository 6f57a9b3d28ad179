#include "hosts/wasm/view.hpp"

#include <utility>

#include "core/describe.hpp"

namespace wm::web {
namespace {

constexpr double longest_step = 0.1;  // seconds; a page that falls behind drops the rest

// Of a parameter that the scene no longer sets.
Value usual_value(const EffectInfo& effect, const Scene& scene, const std::string& name) {
    const Param& param = effect.params[*find_param(effect.name, effect.params, name)];
    const auto preset = find_preset(effect.name, effect.presets, scene.preset);
    const Value chosen = preset ? (*preset)->params() : Value::Object();
    return chosen.find(param.name) != nullptr ? *chosen.find(param.name) : default_of(param);
}

Scene as_still(Scene scene) {
    for (std::size_t passage = 1; passage < scene.text.size(); ++passage) scene.text[0] += "\n" + scene.text[passage];
    scene.text.resize(std::min<std::size_t>(scene.text.size(), 1));
    for (const char* name : {"hud", "hint"}) scene.params.emplace_back(name, false);
    return scene;
}

}  // namespace

Status View::show(Scene scene, bool still) {
    speed_ = std::exchange(scene.speed, 1.0);
    if (scene.duration) *scene.duration *= speed_;
    if (picture_is_new_) premultiply(*picture_);
    const bool changed_in_play = stage && !still && !still_ && change_to(scene);
    scene_ = std::move(scene);
    still_ = still;
    picture_is_new_ = false;
    return changed_in_play ? Status() : open();
}

Status View::open() {
    stage.reset();
    has_queued_ = false;
    Scene scene = scene_;
    scene.size = screen_;
    const StageOptions options{.live = true, .background = picture_, .screen = screen_};
    auto opened = still_ ? Stage::open_poster(as_still(std::move(scene)), 0, services_, options)
                         : Stage::open(std::move(scene), services_, options);
    if (!opened) return opened.error();
    stage = std::move(*opened);
    return {};
}

// A refusal may be of a state halfway through, so it is left to a fresh opening to say what is wrong.
bool View::change_to(const Scene& scene) {
    Scene rest = scene;
    rest.text = scene_.text;
    rest.params = scene_.params;
    rest.background = scene_.background;
    if (rest != scene_ || (scene.background.kind == Background::Kind::picture && !picture_)) return false;

    bool accepted = true;
    const auto send = [&](Happening what) { has_queued_ = accepted = accepted && stage->send(std::move(what)); };
    const Value before = scene_.params;
    const Value after = scene.params;
    for (const auto& [name, value] : scene_.params) {
        if (after.find(name) == nullptr) send(ParamChange{name, usual_value(stage->effect(), scene, name)});
    }
    for (const auto& [name, value] : scene.params) {
        if (before.find(name) == nullptr || *before.find(name) != value) send(ParamChange{name, value});
    }
    if (scene.text != scene_.text) send(TextChange{scene.text});
    if (scene.background != scene_.background || picture_is_new_) stage->set_background(scene.background, picture_);
    return accepted;
}

Status View::resize(Size screen) {
    if (std::exchange(screen_, screen) == screen || !stage) return {};
    if (still_) return open();
    stage->fit_screen(screen);
    has_queued_ = true;
    return {};
}

std::uint8_t* View::picture(Size size) {
    picture_ = std::make_shared<Picture>(Picture::blank(size));
    picture_is_new_ = true;
    return picture_->rgba.data();
}

void View::advance(double elapsed) {
    has_queued_ = false;
    stage->play_to(stage->time() + std::min(elapsed, longest_step) * speed_);
}

void View::settle() {
    if (std::exchange(has_queued_, false) && stage->time() > 0.0) stage->seek(stage->time() + tick_seconds);
}

Value View::readings() {
    Value readings = stage->readings();
    readings["time"] = stage->time() / speed_;
    return readings;
}

Field& View::draw_on_device(Size size) {
    frame_.fit(services_.device, {size, 4, Format::unorm8});
    stage->draw(frame_);
    return frame_;
}

const std::uint8_t* View::draw_in_memory(Size size) {
    if (pixels_.size != size) pixels_ = Picture::blank(size);
    stage->draw(pixels_.pixels());
    straighten(pixels_);
    return pixels_.rgba.data();
}

}  // namespace wm::web
