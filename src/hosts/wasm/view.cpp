#include "hosts/wasm/view.hpp"

#include <utility>

#include "core/describe.hpp"
#include "hosts/common/straight.hpp"
#include "media/image_shape.hpp"

namespace wm::web {
namespace {

constexpr std::size_t checkpoint_bytes = 192 << 20;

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
    scene.passage_times.clear();
    scene.title = {};
    scene.loop = false;
    scene.duration.reset();
    for (const char* name : {"hud", "hint"}) scene.params.emplace_back(name, false);
    return scene;
}

}  // namespace

View::View(Services services, int manner)
    : services_(services),
      options_{.live = (manner & is_exact) == 0 || (manner & records) != 0,
               .record = (manner & records) != 0,
               .checkpoint_bytes = (manner & keeps_checkpoints) != 0 ? checkpoint_bytes : 0,
               .preroll = false},  // it would hold up the page at each change
      is_exact_((manner & is_exact) != 0) {}

Status View::show(Scene scene, bool still) {
    // A sound keeps its own pace, so its beats fall elsewhere at another speed.
    const bool keeps_beats = std::exchange(speed_, scene.speed) == scene.speed || scene.audio.empty();
    scene = at_unit_speed(std::move(scene));
    const bool changed_in_play = stage && !still && !still_ && keeps_beats && change_to(scene);
    scene_ = std::move(scene);
    still_ = still;
    background_is_new_ = false;
    return changed_in_play ? Status() : open();
}

Status View::open() {
    stage.reset();
    has_queued_ = false;
    Scene scene = scene_;
    StageOptions options = options_;
    if (!is_exact_) options.screen = scene.size = screen_;
    if (scene.image.empty()) options.image.reset();
    if (scene.audio.empty()) options.beats.clear();
    options.sound_length *= scene.audio.empty() ? 0.0 : speed_;
    for (Event& beat : options.beats) beat.tick = static_cast<TickIndex>(static_cast<double>(beat.tick) * speed_);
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
    if (rest != scene_ || (scene.background.kind == Background::Kind::picture && !options_.background)) return false;

    bool accepted = true;
    const auto send = [&](Happening what) { has_queued_ = accepted = accepted && stage->send(std::move(what)); };
    const Value before = scene_.params;
    const Value after = scene.params;
    for (const auto& [name, value] : scene_.params) {
        if (after.find(name) != nullptr) continue;
        // The stage suits a colour to the others only where none was given, which a change cannot say.
        const EffectInfo& effect = stage->effect();
        if (effect.params[*find_param(effect.name, effect.params, name)].type == ParamType::colour) return false;
        send(ParamChange{name, usual_value(effect, scene, name)});
    }
    for (const auto& [name, value] : scene.params) {
        if (before.find(name) == nullptr || *before.find(name) != value) send(ParamChange{name, value});
    }
    if (scene.text != scene_.text) send(TextChange{scene.text});
    if (scene.background != scene_.background || background_is_new_)
        stage->set_background(scene.background, options_.background);
    return accepted;
}

Status View::resize(Size screen) {
    if (std::exchange(screen_, screen) == screen || !stage || is_exact_) return {};
    if (still_) return open();
    stage->fit_screen(screen);
    has_queued_ = true;
    return {};
}

std::uint8_t* View::picture(Size size) {
    picture_ = Picture::blank(size);
    return picture_.rgba.data();
}

void View::use_as_background() {
    premultiply(picture_);
    options_.background = std::make_shared<Picture>(std::move(picture_));
    background_is_new_ = true;
}

Status View::use_as_image() {
    premultiply(picture_);
    Result<Coverage> shape = silhouette_of(std::exchange(picture_, {}));
    if (!shape) return shape.error();
    options_.image = std::make_shared<Coverage>(std::move(*shape));
    return {};
}

void View::use_beats(std::vector<Event> beats, double length) {
    options_.beats = std::move(beats);
    options_.sound_length = length;
}

void View::advance(double elapsed) {
    has_queued_ = false;
    stage->play_to(stage->time() + std::min(elapsed, longest_live_step) * speed_);
}

// Going back begins again with every change, and a tick forward takes them up.
void View::seek(double seconds) {
    has_queued_ = has_queued_ && seconds == time();
    stage->seek(seconds * speed_);
}

void View::restart() {
    has_queued_ = false;
    stage->restart();
}

void View::settle() {
    if (std::exchange(has_queued_, false) && stage->time() > 0.0) stage->seek(stage->time() + tick_seconds);
}

Value View::readings() {
    Value readings = stage->readings();
    readings["time"] = time();
    return readings;
}

Value View::chapters() const {
    Value::Array chapters;
    for (const Chapter& chapter : stage->chapters()) {
        chapters.emplace_back(Value::Object{
            {"passage", chapter.passage}, {"start", chapter.start / speed_}, {"poster", chapter.poster / speed_}});
    }
    return chapters;
}

Scene View::recording() const {
    Scene scene = stage->recording();
    scene.speed = 1.0 / speed_;
    scene = at_unit_speed(std::move(scene));
    scene.speed = speed_;
    return scene;
}

Field& View::draw_on_device(Size size) {
    frame_.fit(services_.device, {size, 4, Format::unorm8});
    stage->draw(frame_);
    return frame_;
}

const std::uint8_t* View::draw_in_memory(Size size) {
    if (pixels_.size != size) pixels_ = Picture::blank(size);
    stage->draw(pixels_.pixels());
    straighten_quickly(pixels_);
    return pixels_.rgba.data();
}

}  // namespace wm::web
