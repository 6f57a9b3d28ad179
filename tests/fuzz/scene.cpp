// JSON, as a scene file and as a message to the overlay.
#include "core/scene.hpp"

#include "core/utf8.hpp"
#include "fuzz/fuzz.hpp"
#include "fuzz/sample_params.hpp"
#include "hosts/serve/overlay/message.hpp"
#include "platform/json.hpp"

namespace wm {
namespace {

void try_scene(const Value& document) {
    const auto scene = parse_scene(document);
    if (!accepted(scene)) return;
    for (const SceneLayer* layer : scene->shown_layers()) {
        for (const Curve& curve : layer->curves) {
            for (const Keyframe& key : curve.keys) check(std::isfinite(key.ease(0.3F)), "an easing is finite");
        }
        for (const Passage& passage : layer->text)
            check(!passage.count || is_utf8(passage.count->text_at(0.3)), "a count is text");
    }
    const auto saved = parse_json(to_json(to_value(*scene), 2), "saved.json");
    check(accepted(saved), "a saved scene is JSON");
    const auto again = parse_scene(*saved);
    check(accepted(again) && *again == *scene, "a scene survives saving and loading");
}

void try_message(const Value& given) {
    EffectInfo effect;
    effect.name = "sample";
    effect.params.assign(sample_params.begin(), sample_params.end());
    const auto message = read_message("message", given, effect);
    if (!accepted(message)) return;
    check((!message->text.empty() || !message->fields.empty()) &&
              count_characters(message->text) <= Message::most_characters,
          "a message fits");
    check(to_json(to_value(*message)).find_first_of("\r\n") == std::string::npos, "a message is one event");
}

}  // namespace

void try_input(std::string_view bytes) {
    const auto document = parse_json(bytes, "scene.json");
    if (!accepted(document)) return;
    const auto again = parse_json(to_json(*document), "again.json");
    check(again && *again == *document, "JSON survives writing");
    try_scene(*document);
    try_message(*document);
}

}  // namespace wm
