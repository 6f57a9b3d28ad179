// What the studio asks of the core besides playing. web/sites/studio/engine/core.ts is the other end.
#include <vector>

#include "hosts/wasm/bridge.hpp"
#include "hosts/wasm/canvas_typesetter.hpp"
#include "hosts/wasm/page_view.hpp"
#include "player/caption_track.hpp"

// The element never calls these, so web/engine/exports.ts does not list them for the linker.
#define EXPORT(name) extern "C" __attribute__((export_name(#name)))

namespace wm::web {
namespace {

// The one frame of a video that the page has decoded. Until the page gives a frame, the layers are drawn on
// transparency.
class GivenFrame final : public FootageSource {
  public:
    std::uint8_t* replace(Size size) {
        if (picture_.size != size) picture_ = Picture::blank(size);
        ++number_;
        return picture_.rgba.data();
    }

    Frame frame_at(double /*seconds*/, Size size) override {
        if (picture_.rgba.empty()) return {};
        if (size == picture_.size) return {picture_.rgba, number_};
        // The page gives the frame at the drawing's size, and the engine's may differ by a pixel of rounding.
        fitted_.resize(std::size_t{4} * size.width * size.height);
        auto out = fitted_.begin();
        for (int y = 0; y < size.height; ++y) {
            const int row = y * picture_.size.height / size.height * picture_.size.width;
            for (int x = 0; x < size.width; ++x)
                out =
                    std::copy_n(&picture_.rgba[std::size_t{4} * (row + x * picture_.size.width / size.width)], 4, out);
        }
        return {fitted_, number_};
    }

    Status health() const override { return {}; }
    const std::vector<std::string>& warnings() const override { return warnings_; }

  private:
    Picture picture_;
    std::vector<std::uint8_t> fitted_;
    std::int64_t number_ = 0;
    std::vector<std::string> warnings_;
};

// Every word says whether a space comes before it, so that the page need not know the rules of each script.
Value with_all_spaces(const captions::Transcript& transcript) {
    Value::Array cues;
    for (const captions::Subtitle& cue : transcript.cues) {
        Value::Array& words = *cues.emplace_back(to_value(cue))["words"].as<Value::Array>();
        for (std::size_t index = 1; index < words.size(); ++index) {
            if (!cue.words[index].follows_space) words[index]["space"] = false;
        }
    }
    return cues;
}

}  // namespace

// Call this before a new view's first scene, to let it take a video as a background. With `preroll`, a looping scene is
// first run until it is steady, as `render` does.
EXPORT(wm_edit) void wm_edit(PageView* view, bool preroll) {
    view->options().footage = std::make_shared<GivenFrame>();
    view->options().preroll = preroll;
}

// Room for the frame that the next drawing has behind it, as opaque RGBA.
EXPORT(wm_footage) std::uint8_t* wm_footage(PageView* view, int width, int height) {
    return static_cast<GivenFrame&>(*view->options().footage).replace({width, height});
}

// Gives the layers' times at speed 1, whether an effect makes a sound, and whether the picture depends on the footage.
// Where it does not, the page puts the footage under the drawings itself.
EXPORT(wm_outline) void wm_outline(PageView* view) {
    give(view->player->layer_times());
    give(view->player->has_sound());
    give(!view->player->leave_out_footage());
}

EXPORT(wm_caption_params) void wm_caption_params(float aspect) { give(usual_caption_params(aspect)); }

// Takes a file's name and its content, as wm_use_captions does. Gives its cues and then its warnings, or else an error.
EXPORT(wm_read_transcript) void wm_read_transcript() {
    const Result<Value> given = take();
    if (!given) return give(given.error().message);
    const Value::Array& parts = *given->as<Value::Array>();
    const std::string& name = *parts[0].as<std::string>();
    const auto* const text = parts[1].as<std::string>();
    CanvasTypesetter typesetter;
    const auto read = text != nullptr ? captions::read_transcript(std::string_view(*text), name, typesetter)
                                      : captions::read_transcript(parts[1], name, typesetter);
    if (!read) return give(read.error().message);
    if (text == nullptr && read->has_lost_letters())
        return give(name + ": the text is in another encoding; save as UTF-8");
    give(with_all_spaces(*read));
    for (const std::string& warning : read->warnings) give(warning);
}

}  // namespace wm::web
