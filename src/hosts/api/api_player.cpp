#include "hosts/api/api_player.hpp"

#include <algorithm>
#include <utility>

#include "core/passages.hpp"
#include "core/wording.hpp"
#include "device/cpu/cpu_device.hpp"
#include "hosts/api/borrowed_context.hpp"
#include "hosts/api/boundary.hpp"
#include "hosts/api/catalogue.hpp"
#include "platform/json.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm::api {
namespace {

// Sound that is not taken within this many seconds is dropped, so that it does not pile up for a caller who wants none.
constexpr double sound_patience = 1.0;
// Each warning is given only once. The list of those already given has this limit, so that it does not grow with every
// new text.
constexpr std::size_t remembered_warnings = 64;

// Removes the events of this kind from the start of a recording, since they would undo the caller's change.
void drop_first_events_like(const InputEvent& what, std::vector<Event>& events) {
    std::erase_if(events, [&](const Event& event) {
        if (event.tick > 0 || event.what.index() != what.index()) return false;
        const auto* change = std::get_if<ParamChange>(&what);
        return change == nullptr || change->name == std::get<ParamChange>(event.what).name;
    });
}

}  // namespace

ApiPlayer::ApiPlayer(LoadedScene loaded, Machine machine, std::size_t checkpoint_bytes)
    : typesetter_(make_pango_typesetter()),
      cpu_(make_cpu_device(machine.threads)),
      gl_(machine.device == DeviceChoice::gl ? require(make_gl_device()) : nullptr),
      checkpoint_bytes_(checkpoint_bytes),
      loaded_(std::move(loaded)),
      scene_player_(open(loaded_)) {
    loaded_.source.clear();  // later errors are the caller's, not the file's
    if (loaded_.track && !loaded_.track->warning.empty()) outbox_.post({"warning", loaded_.track->warning});
}

std::unique_ptr<ScenePlayer> ApiPlayer::open(const LoadedScene& loaded, std::optional<int> poster) {
    const Services services{gl_ ? *gl_ : *cpu_, *cpu_, *typesetter_};
    return require(open_player(loaded, services, {.checkpoint_bytes = poster ? 0 : checkpoint_bytes_}, poster));
}

const wordmatter_state* ApiPlayer::state() {
    if (!length_) length_ = has_strayed_ ? open(loaded_)->length() : scene_player_->length();
    const Scene& scene = loaded_.scene;
    state_ = {.effect = catalogued(scene_player_->effect()),
              .time = scene_player_->time(),
              .length = *length_,
              .frame_rate = static_cast<double>(scene.fps.frames) / static_cast<double>(scene.fps.seconds),
              .width = scene.size.width,
              .height = scene.size.height};
    return &state_;
}

const wordmatter_value* ApiPlayer::reading(const std::string& name) {
    const Value readings = scene_player_->readings();
    if (const Value* value = readings.find(name)) return reading_.lend(*value);
    std::vector<std::string_view> names;
    for (const auto& member : *readings.as<Value::Object>()) names.emplace_back(member.first);
    refuse(bad_input(formatted("{}: {}", scene_player_->effect().name, unknown_choice("reading", name, names))));
}

const char* ApiPlayer::readings_json() {
    json_ = to_json(scene_player_->readings());
    return json_.c_str();
}

void ApiPlayer::set_text(std::vector<Passage> passages) {
    LoadedScene changed = loaded_;
    SceneLayer& layer = changed.scene.main_layer();
    layer.text = require(clean_passages(std::move(passages)));
    layer.image.clear();
    const TextChange what{layer.text};
    drop_first_events_like(what, layer.events);
    change(std::move(changed), what);
}

void ApiPlayer::set_param(const std::string& name, const Value& value) {
    // If the parameter may belong to any of several layers or effects, the scene player checks it.
    const EffectInfo& effect = scene_player_->effect();
    const bool is_own = loaded_.scene.version() == 1;
    const ParamChange what{
        is_own ? std::string(effect.params[require(find_param(effect.name, effect.params, name))].name) : name, value};
    LoadedScene changed = loaded_;
    changed.scene.override_param(what.name, value);
    change(std::move(changed), what);
}

void ApiPlayer::set_size(Size size) {
    // The simulation depends only on the aspect ratio, so it can carry on if that is unchanged.
    if (size.aspect() == loaded_.scene.size.aspect()) {
        loaded_.scene.size = size;
        return;
    }
    LoadedScene changed = loaded_;
    changed.scene.size = size;
    change(std::move(changed), AspectChange{size.aspect()});
}

void ApiPlayer::change(LoadedScene changed, const InputEvent& what) {
    drop_first_events_like(what, changed.scene.events);
    if (changed.scene == loaded_.scene && !has_strayed_) return;
    // A running scene player cannot replace its logo with text, so that change restarts the scene.
    if (scene_player_->time() == 0.0 || changed.scene.main_layer().image != loaded_.scene.main_layer().image) {
        scene_player_ = open(changed);
        has_unshown_change_ = false;
        outbox_.silence(0.0);
        scene_player_->point(pointer_);
        has_strayed_ = pointer_.has_value();
    } else {
        require(scene_player_->send(what));
        has_strayed_ = true;
        has_unshown_change_ = !awaits_drawing_;
    }
    loaded_ = std::move(changed);
    length_.reset();
}

void ApiPlayer::point(std::optional<Vec2> at) {
    scene_player_->point(at);
    pointer_ = at;
    has_strayed_ = has_strayed_ || at;
}

void ApiPlayer::click(Vec2 at) {
    scene_player_->click(at);
    has_strayed_ = true;
}

void ApiPlayer::send(const InputEvent& what) {
    require(scene_player_->send(what));
    has_strayed_ = true;
}

void ApiPlayer::advance(double seconds) {
    awaits_drawing_ = true;
    has_unshown_change_ = false;
    outbox_.drop_sound_before(scene_player_->time() - sound_patience);
    scene_player_->play_to(scene_player_->time() + seconds);
    for (OutputEvent event : scene_player_->output_events()) {
        if (loaded_.scene.mute) event.sound.reset();
        outbox_.post(event);
    }
}

void ApiPlayer::seek(double seconds) {
    if (has_strayed_) scene_player_ = open(loaded_);
    has_strayed_ = false;
    has_unshown_change_ = false;
    pointer_.reset();
    scene_player_->seek(seconds);
    outbox_.silence(seconds);
}

void ApiPlayer::seek_poster(int passage) {
    scene_player_ = open(loaded_, passage);
    has_strayed_ = true;
    has_unshown_change_ = false;
    pointer_.reset();
    outbox_.silence(scene_player_->time());
}

ScenePlayer& ApiPlayer::with_changes_shown() {
    awaits_drawing_ = false;
    if (std::exchange(has_unshown_change_, false)) scene_player_->show_changes();
    return *scene_player_;
}

void ApiPlayer::draw(const wordmatter_pixels& pixels) {
    const Pixels target = checked_pixels(pixels, loaded_.scene.size);
    converter_.draw(with_changes_shown(), target, pixels.format);
}

void ApiPlayer::draw_gl(unsigned framebuffer) {
    if (!gl_) refuse_call("gl: this player is on the cpu device; create it with WORDMATTER_DEVICE_GL");
    BorrowedContext::check_framebuffer(framebuffer);
    frame_.fit(*gl_, {loaded_.scene.size, 4, Format::unorm8});
    with_changes_shown().draw(frame_);
    gl_->show(frame_, framebuffer);
}

void ApiPlayer::settle() {
    for (const auto& warnings : {typesetter_->take_warnings(), scene_player_->take_warnings()}) {
        for (const std::string& warning : warnings) {
            if (std::ranges::count(warned_, warning) > 0) continue;
            if (warned_.size() == remembered_warnings) warned_.erase(warned_.begin());
            warned_.push_back(warning);
            outbox_.post({"warning", warning, {}, scene_player_->time()});
        }
    }
    if (gl_) require(gl_->health());
}

}  // namespace wm::api
