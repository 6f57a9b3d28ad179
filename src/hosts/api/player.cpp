#include "hosts/api/player.hpp"

#include <algorithm>
#include <utility>

#include "core/wording.hpp"
#include "device/cpu/cpu_device.hpp"
#include "hosts/api/borrowed_context.hpp"
#include "hosts/api/boundary.hpp"
#include "hosts/api/catalogue.hpp"
#include "platform/json.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm::api {
namespace {

// Seconds that sound waits to be taken, so that it does not pile up for a caller who wants none.
constexpr double sound_patience = 1.0;
// Warnings are given once each, but the memory of them must not grow with every new text.
constexpr std::size_t remembered_warnings = 64;

// A recording begins with events like this one, which would undo it.
void drop_first_events_like(const Happening& what, std::vector<Event>& events) {
    std::erase_if(events, [&](const Event& event) {
        if (event.tick > 0 || event.what.index() != what.index()) return false;
        const auto* change = std::get_if<ParamChange>(&what);
        return change == nullptr || change->name == std::get<ParamChange>(event.what).name;
    });
}

}  // namespace

Player::Player(Show show, Machine machine, std::size_t checkpoint_bytes)
    : typesetter_(make_pango_typesetter()),
      cpu_(make_cpu_device(machine.threads)),
      gl_(machine.device == DeviceChoice::gl ? require(make_gl_device()) : nullptr),
      checkpoint_bytes_(checkpoint_bytes),
      show_(std::move(show)),
      stage_(open(show_)) {
    show_.source.clear();  // later errors are the caller's, not the file's
    if (show_.track && !show_.track->warning.empty()) outbox_.post({"warning", show_.track->warning});
}

std::unique_ptr<Stage> Player::open(const Show& show, std::optional<int> poster) {
    const Services services{gl_ ? *gl_ : *cpu_, *cpu_, *typesetter_};
    return require(open_stage(show, services, {.checkpoint_bytes = poster ? 0 : checkpoint_bytes_}, poster));
}

const wordmatter_state* Player::state() {
    if (!length_) length_ = has_strayed_ ? open(show_)->length() : stage_->length();
    const Scene& scene = show_.scene;
    state_ = {.effect = catalogued(stage_->effect()),
              .time = stage_->time(),
              .length = *length_,
              .frame_rate = static_cast<double>(scene.fps.frames) / static_cast<double>(scene.fps.seconds),
              .width = scene.size.width,
              .height = scene.size.height};
    return &state_;
}

const wordmatter_value* Player::reading(const std::string& name) {
    const Value readings = stage_->readings();
    if (const Value* value = readings.find(name)) return reading_.lend(*value);
    std::vector<std::string_view> names;
    for (const auto& member : *readings.as<Value::Object>()) names.emplace_back(member.first);
    refuse(bad_input(worded("{}: {}", stage_->effect().name, unknown_choice("reading", name, names))));
}

const char* Player::readings_json() {
    json_ = to_json(stage_->readings());
    return json_.c_str();
}

void Player::set_text(std::vector<std::string> passages) {
    Show changed = show_;
    changed.scene.text = require(clean_passages(std::move(passages)));
    changed.scene.passage_times.clear();
    changed.scene.image.clear();
    changed.image.reset();
    const TextChange what{changed.scene.text};
    change(std::move(changed), what);
}

void Player::set_param(const std::string& name, const Value& value) {
    const EffectInfo& effect = stage_->effect();
    const ParamChange what{std::string(effect.params[require(find_param(effect.name, effect.params, name))].name),
                           value};
    Show changed = show_;
    std::erase_if(changed.scene.params, [&](const auto& param) { return param.first == what.name; });
    changed.scene.params.emplace_back(what.name, value);
    change(std::move(changed), what);
}

void Player::set_size(Size size) {
    // The performance follows the shape alone.
    if (size.aspect() == show_.scene.size.aspect()) {
        show_.scene.size = size;
        return;
    }
    Show changed = show_;
    changed.scene.size = size;
    change(std::move(changed), AspectChange{size.aspect()});
}

void Player::change(Show changed, const Happening& what) {
    drop_first_events_like(what, changed.scene.events);
    if (changed.scene == show_.scene && !has_strayed_) return;
    // A playing stage cannot trade its logo for text, so that begins again.
    if (stage_->time() == 0.0 || changed.image != show_.image) {
        stage_ = open(changed);
        outbox_.silence(0.0);
        stage_->point(pointer_);
        has_strayed_ = pointer_.has_value();
    } else {
        require(stage_->send(what));
        has_strayed_ = true;
    }
    show_ = std::move(changed);
    length_.reset();
}

void Player::point(std::optional<Vec2> at) {
    stage_->point(at);
    pointer_ = at;
    has_strayed_ = has_strayed_ || at;
}

void Player::click(Vec2 at) {
    stage_->click(at);
    has_strayed_ = true;
}

void Player::send(const Happening& what) {
    require(stage_->send(what));
    has_strayed_ = true;
}

void Player::advance(double seconds) {
    outbox_.drop_sound_before(stage_->time() - sound_patience);
    stage_->play_to(stage_->time() + seconds);
    for (Signal signal : stage_->signals()) {
        if (show_.scene.mute) signal.sound.reset();
        outbox_.post(signal);
    }
}

void Player::seek(double seconds) {
    if (has_strayed_) stage_ = open(show_);
    has_strayed_ = false;
    pointer_.reset();
    stage_->seek(seconds);
    outbox_.silence(seconds);
}

void Player::seek_poster(int passage) {
    stage_ = open(show_, passage);
    has_strayed_ = true;
    pointer_.reset();
    outbox_.silence(stage_->time());
}

void Player::draw(const wordmatter_pixels& pixels) { canvas_.draw(*stage_, show_.scene.size, pixels); }

void Player::draw_gl(unsigned framebuffer) {
    if (!gl_) refuse_call("gl: this player is on the cpu device; create it with WORDMATTER_DEVICE_GL");
    BorrowedContext::check_framebuffer(framebuffer);
    frame_.fit(*gl_, {show_.scene.size, 4, Format::unorm8});
    stage_->draw(frame_);
    gl_->show(frame_, framebuffer);
}

void Player::settle() {
    for (const auto& warnings : {typesetter_->take_warnings(), stage_->take_warnings()}) {
        for (const std::string& warning : warnings) {
            if (std::ranges::count(warned_, warning) > 0) continue;
            if (warned_.size() == remembered_warnings) warned_.erase(warned_.begin());
            warned_.push_back(warning);
            outbox_.post({"warning", warning, {}, stage_->time()});
        }
    }
    if (gl_) require(gl_->health());
}

}  // namespace wm::api
