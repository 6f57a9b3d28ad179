#include "support/rig.hpp"

#include <map>

#include "platform/pango_typesetter.hpp"
#include "support/legibility.hpp"

namespace wm {

Services services_on(Device& device) {
    static const std::unique_ptr<Typesetter> typesetter = make_pango_typesetter();
    return {device, is_gl(device) ? test_device(DeviceKind::cpu) : device, *typesetter};
}

Scene scene_of(std::string_view effect, std::vector<std::string> text, Value::Object params) {
    Scene scene;
    scene.effect = effect;
    scene.text.assign(text.begin(), text.end());
    scene.size = landscape;
    scene.params = std::move(params);
    return scene;
}

Scene with_track(Scene scene, Track track) {
    scene.pointer = track.empty() ? PointerMode::none : PointerMode::track;
    scene.track = std::move(track);
    return scene;
}

// Keeps each text's latest shape, which is the one in use: an effect may try others first.
class Rig::ShapeLog final : public Typesetter {
  public:
    explicit ShapeLog(Typesetter& real) : real_(real) {}

    Result<ShapePtr> set(const TextRequest& request) override {
        Result<ShapePtr> shape = real_.set(request);
        if (shape) by_text_[without_spaces(request.text)] = *shape;
        return shape;
    }

    std::string in_capitals(const std::string& text) override { return real_.in_capitals(text); }
    std::vector<std::string> take_warnings() override { return real_.take_warnings(); }

    // Of this text, or else of one that holds it.
    const Shape* find(std::string_view wanted) const {
        const std::string text = without_spaces(wanted);
        auto found = by_text_.find(text);
        if (found == by_text_.end()) {
            found = std::ranges::find_if(by_text_,
                                         [&](const auto& each) { return each.first.find(text) != std::string::npos; });
        }
        return found == by_text_.end() ? nullptr : found->second.get();
    }

  private:
    Typesetter& real_;
    std::map<std::string, ShapePtr> by_text_;
};

Rig::Rig(Device& device, const Scene& scene, PlayerOptions options, std::optional<int> poster) : size_(scene.size) {
    const Services usual = services_on(device);
    shapes_ = std::make_shared<ShapeLog>(usual.typesetter);
    const Services services{usual.device, usual.cpu, *shapes_};
    player_ = required(poster ? ScenePlayer::open_poster(scene, *poster, services, std::move(options))
                              : ScenePlayer::open(scene, services, std::move(options)));
}

Rig::Rig(Device& device, const Scene& scene, PlayerOptions options) : Rig(device, scene, std::move(options), {}) {}

Rig Rig::poster(Device& device, const Scene& scene, int passage) { return {device, scene, {}, passage}; }

testing::AssertionResult Rig::shows(std::string_view text, const Picture& picture) const {
    const Shape* shape = shapes_->find(text);
    check(shape != nullptr, "the text that is looked for has been typeset");
    return shows_letters(picture, *shape, text);
}

Rig& Rig::at(double seconds) {
    player_->seek(seconds);
    return *this;
}

Picture Rig::frame() {
    Picture picture = Picture::blank(size_);
    player_->draw(picture.pixels());
    return picture;
}

double Rig::reading(std::string_view name) {
    const Value readings = player_->readings();
    const Value* found = readings.find(name);
    check(found != nullptr && found->as<double>() != nullptr, "the reading is a number");
    return *found->as<double>();
}

Workbench::Workbench(Device& device, const Scene& scene)
    : layer_(required(Layer::open(*required(find_effect(scene.effect)), scene, services_on(device),
                                  {scene.text, scene.params, scene.size.aspect()}))),
      clip_(*layer_, {}),
      press_counts_(layer_->info.actions.size()) {
    clip_.start(0, instant(), press_counts_, outputs);
}

void Workbench::run(double seconds, std::optional<Vec2> pointer) {
    for (TickIndex left = ticks_until(seconds); left > 0; --left) tick(pointer);
}

void Workbench::tick(std::optional<Vec2> pointer, std::span<const InputEvent> inputs, std::optional<Vec2> from) {
    const auto in_fractions = [&](std::optional<Vec2> at) {
        return at ? std::optional(*at / layer_->context().extent) : at;
    };
    const std::vector<Action>& actions = layer_->info.actions;
    for (const InputEvent& input : inputs) {
        if (const auto* key = std::get_if<KeyPress>(&input))
            ++press_counts_.at(std::ranges::find(actions, key->action, &Action::name) - actions.begin());
    }
    pointer_ = in_fractions(pointer);
    ++now;
    clip_.step(instant(), {in_fractions(from), inputs, press_counts_}, outputs);
}

Value Workbench::readings() {
    Value found = Value::Object{};
    look([&](const Moment& moment) { effect().read(moment, found); });
    return found;
}

std::vector<float> values_of(const Field& field) {
    std::vector<float> values(field.spec().value_count());
    field.read(values);
    return values;
}

double seconds_legible(Rig& rig, int passage, std::string_view text, double enough) {
    constexpr double looks_a_second = 5.0;
    int run = 0;  // of looks in a row
    double longest = 0.0;
    for (int look = static_cast<int>(rig->time() * looks_a_second); look <= rig->length() * looks_a_second; ++look) {
        const bool is_due = *rig.at(look / looks_a_second)->readings().find("passage") == Value(passage);
        run = is_due && rig.shows(text) ? run + 1 : 0;
        longest = std::max(longest, (run - 1) / looks_a_second);
        if (longest >= enough) break;
    }
    return longest;
}

}  // namespace wm
