#include "player/any_scene.hpp"

#include <array>

#include "core/decimal.hpp"
#include "core/passages.hpp"
#include "core/random.hpp"
#include "core/scene_format.hpp"

namespace wm {
namespace {

// Counts of particles and cells stop here, since more would only be slower.
constexpr double largest_count = 6000.0;

constexpr std::array words{
    "HARBOUR", "OK", ".", "I", "Café\nà minuit", "The last ferry leaves at dusk", "_", "a \"b\" \\ 1.5\n\nc"};

constexpr std::array easings{"linear", "ease-in-out", "steps(3)", "cubic-bezier(0.3, -2, 0.6, 3)",
                             "linear(0, 1.4 20%, 1)"};

// As a person would write it.
double rounded(double number) { return short_decimal(static_cast<float>(number)); }

std::string any_colour(Dice& dice) {
    const auto level = [&] { return static_cast<float>(std::round(dice.within({0.0, 255.0})) / 255.0); };
    return format_colour({level(), level(), level(), dice.one_in(3) ? level() : 1.0F});
}

Value any_box(Dice& dice) {
    const double width = rounded(dice.within({0.001, 1.0}));
    const double height = rounded(dice.within({0.001, 1.0}));
    return Value::Array{dice.within({0.0, 1.0 - width}), dice.within({0.0, 1.0 - height}), width, height};
}

Value any_value(const Param& param, Dice& dice) {
    if (param.optional && dice.one_in(5)) return param.spec.automatic;
    const Range range = range_of(param);
    switch (param.type) {
        case ParamType::flag:
            return dice.one_in(2);
        case ParamType::integer:
            return std::round(dice.within({range.min, std::min(range.max, largest_count)}));
        case ParamType::number:
            return rounded(dice.within(range));
        case ParamType::colour:
            return any_colour(dice);
        case ParamType::box:
            return any_box(dice);
        case ParamType::text:
            if (param.spec.is_easing) return dice.one_of(easings);
            return dice.one_in(8) ? "" : dice.one_of(words);
        case ParamType::choice:
            return dice.one_of(param.spec.choices);
    }
    fail_check("a parameter has a known type");
}

Passage any_styled_words(Dice& dice) {
    Passage passage = dice.one_of(words);
    Passage more = dice.one_of(words);
    more.spans = {{.bytes = more.text.size(),
                   .font = dice.one_in(3) ? "Anton" : "",
                   .weight = 100 * (1 + dice.below(9)),
                   .size = static_cast<float>(rounded(dice.within({0.05, 20.0}))),
                   .ink = parse_colour(any_colour(dice))}};
    passage.append(" ", more);
    check(static_cast<bool>(clean_passage("text", passage)), "the words are clean");
    return passage;
}

std::vector<Passage> any_passages(Dice& dice) {
    std::vector<Passage> passages(1 + dice.below(3));
    for (Passage& passage : passages) passage = dice.one_in(4) ? any_styled_words(dice) : dice.one_of(words);
    return passages;
}

TitleTimes any_times(Dice& dice) {
    TitleTimes times;
    for (std::optional<double>* seconds : {&times.in, &times.hold, &times.out}) {
        if (!dice.one_in(4)) *seconds = dice.within({0.0, 0.7});
    }
    return times;
}

// Some come at once, and some jump from corner to corner.
Track any_track(Dice& dice) {
    Track track(1 + dice.below(10));
    double time = 0.0;
    for (TrackPoint& point : track) {
        time += dice.within({0.0, any_scene_span / static_cast<double>(track.size())});
        point = {time, dice.one_in(6) ? std::nullopt : std::optional(any_place(dice))};
    }
    return track;
}

void choose_timing(Scene& scene, Dice& dice) {
    if (dice.one_in(3)) scene.title = any_times(dice);
    if (dice.one_in(6)) {
        for (std::size_t index = 0; index < scene.text.size(); ++index) {
            TitleTimes& times = scene.text[index].times = any_times(dice);
            times.at = 0.6 * static_cast<double>(index) + dice.within({0.0, 0.5});
        }
    }
    if (dice.one_in(3)) scene.speed = dice.within(scene_format::speed);
    scene.loop = dice.one_in(12);
    if (scene.loop || dice.one_in(3)) scene.duration = dice.within({0.001, 3.0 * any_scene_span}) / scene.speed;
    scene.fps = dice.one_of(std::array<FrameRate, 4>{{{60, 1}, {24000, 1001}, {240, 1}, {scene.loop ? 25 : 1, 1}}});
}

Value::Object any_params(const EffectInfo& effect, int rarity, Dice& dice) {
    Value::Object params;
    for (const Param& param : effect.params) {
        const bool is_count = param.type == ParamType::integer && param.spec.range.max > largest_count;
        if (is_count || dice.one_in(rarity)) params.emplace_back(param.name, any_value(param, dice));
    }
    return params;
}

// What format 2 gives a layer.
void choose_more(SceneLayer& layer, const EffectInfo& effect, Dice& dice) {
    for (Param param : effect.params) {
        const bool moves =
            param.type == ParamType::number || param.type == ParamType::colour || param.type == ParamType::box;
        if (!moves || !dice.one_in(12)) continue;
        param.optional = false;
        layer.curves.push_back(
            {std::string(param.name),
             {{0.0, any_value(param, dice)},
              {dice.within({0.0, any_scene_span}), any_value(param, dice), *Easing::read({}, dice.one_of(easings))}}});
    }
    if (dice.one_in(3)) layer.at = dice.within({0.0, 1.0});
    if (dice.one_in(3)) layer.blend = static_cast<LayerBlend>(dice.below(4));
    if (dice.one_in(3)) layer.out_effect.effect = dice.one_in(2) ? "bounce" : effect.name;
    if (layer.text.size() == 1 && dice.one_in(3)) layer.tagline = any_styled_words(dice);
    if (!layer.tagline && layer.image.empty() && dice.one_in(3)) {
        layer.captions = Captions{{}, {layer.text.front().text}, {dice.one_in(2) ? "bounce" : ""}};
    } else if (dice.one_in(4)) {
        Passage& counter = layer.text.front() = Passage("", layer.text.front().times);
        counter.count = Counter{std::round(dice.within({0.0, 200.0})), 0.0, dice.one_in(2) ? "m:ss" : "0.0%"};
        counter.text = counter.count->text_at(0.0);
    }
}

SceneLayer any_upper_layer(const EffectInfo& effect, Dice& dice) {
    SceneLayer layer;
    layer.effect = effect.name;
    layer.text = any_passages(dice);
    layer.params = any_params(effect, 10, dice);
    layer.title = any_times(dice);
    layer.loop = dice.one_in(4);
    choose_more(layer, effect, dice);
    return layer;
}

}  // namespace

double Dice::between(double low, double high) { return low + (high - low) * unit_interval(hash(seed_, 0, draws_++)); }

double Dice::within(Range range) {
    const int kind = below(6);
    if (kind < 2) return kind == 0 ? range.min : range.max;
    // Wide ranges are used near their low end.
    const double part = between(0.0, 1.0);
    return range.min + (range.max - range.min) * (kind < 4 ? part : part * part * part);
}

Size any_size(Dice& dice) {
    const auto side = [&] { return 16 + dice.below(100); };
    if (!dice.one_in(5)) return {side(), side()};
    const auto length = static_cast<int>(dice.within(scene_format::side));
    return dice.one_in(2) ? Size{length, 16} : Size{16, length};
}

Vec2 any_place(Dice& dice) {
    const auto part = [&] { return static_cast<float>(dice.one_in(6) ? 0.5 : dice.within({0.0, 1.0})); };
    return {part(), part()};
}

InputEvent any_input(const EffectInfo& effect, Dice& dice) {
    switch (dice.below(8)) {
        case 0:
            return Click{any_place(dice)};
        case 1:
            return Beat{static_cast<float>(dice.within({0.0, 1.0}))};
        case 2:
            return Cue{dice.one_in(4) ? 1 : 0};
        case 3:
            return TextChange{any_passages(dice)};
        case 4:
            return AspectChange{any_size(dice).aspect()};
        case 5:
            if (!effect.actions.empty()) return KeyPress{std::string(dice.one_of(effect.actions).name)};
            [[fallthrough]];
        default:
            const Param param = dice.one_of(effect.params);
            return ParamChange{std::string(param.name), any_value(param, dice)};
    }
}

Scene any_scene(const EffectInfo& effect, Dice& dice) {
    Scene scene;
    scene.effect = effect.name;
    scene.text = any_passages(dice);
    scene.size = any_size(dice);
    scene.seed = static_cast<std::uint32_t>(dice.within(scene_format::seed));
    scene.mute = dice.one_in(4);
    if (!effect.presets.empty() && dice.one_in(3)) scene.preset = dice.one_of(effect.presets).name;
    if (dice.one_in(2)) scene.background.kind = Background::Kind::transparent;
    if (dice.one_in(6)) scene.background = {Background::Kind::colour, *parse_colour(any_colour(dice)), {}};
    choose_timing(scene, dice);

    scene.params = any_params(effect, dice.one_of(std::array{1, 3, 10}), dice);
    if (dice.one_in(2)) choose_more(scene, effect, dice);
    while (scene.layers.size() < 2 && dice.one_in(3))
        scene.layers.push_back(any_upper_layer(dice.one_in(2) ? effect : **find_effect("bounce"), dice));

    scene.pointer = dice.one_in(2) ? PointerMode::track : dice.one_of(scene_format::pointer_modes);
    if (scene.pointer == PointerMode::track) scene.track = any_track(dice);
    const int events = dice.below(10);
    for (TickIndex tick = 0; std::ssize(scene.events) < events;) {
        tick += std::llround(dice.within({0.0, any_scene_span * ticks_per_second / events}));
        scene.events.push_back({tick, any_input(effect, dice)});
    }
    return scene;
}

}  // namespace wm
