// The parameters that every effect has.
#pragma once

#include <optional>
#include <string>

#include "core/params.hpp"
#include "core/shape.hpp"
#include "effects/toolkit/caption_params.hpp"
#include "effects/toolkit/finish_params.hpp"
#include "effects/toolkit/progress.hpp"

namespace wm {

// The defaults that differ from effect to effect, as a scene file would spell them.
struct CommonDefaults {
    const char* box = "0.1,0.2,0.8,0.6";
    double line_height = 1.1;
    double tracking = 0.0;
    const char* ink = "#ffffff";
    std::string_view ink_doc = "The letters.";
    const char* accent = "#ff5a2c";
    std::string_view accent_doc = "What moves.";
    const char* backdrop = "#101018";
    Stagger stagger{};
};

enum class Detail : std::uint8_t { low, normal, high };

struct CommonParams : ParamBlock {
    explicit CommonParams(const CommonDefaults& defaults = {});

    Rect box;  // in fractions of the frame
    Align align{};
    VerticalAlign valign{};
    std::optional<float> text_size;
    std::optional<int> weight;
    float tracking{};
    float line_height{};
    Colour ink;
    Colour accent;
    Colour backdrop;
    bool hint{};
    std::optional<std::string> hint_text;
    bool hud{};
    float bloom{};
    std::optional<Detail> detail;
    bool series{};
    std::optional<bool> own_colours;
    Stagger::Order stagger_order{};
    FinishParams finish;
    CaptionParams captions;

    // Combines the five stagger parameters into one Stagger.
    Stagger stagger() const;

  private:
    void declare_stagger();
    void declare_finish();
    void declare_captions();

    Stagger usual_stagger_;
    std::optional<Stagger::By> stagger_by_;
    float stagger_share_{};
    std::string in_ease_;
    std::string out_ease_;
};

// Finds a parameter that every effect has by its name, or returns null.
const Param* find_common_param(std::string_view name);

}  // namespace wm
