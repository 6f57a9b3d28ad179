// The words and ranges of a scene file, which its reader, its writer and its schema share.
#pragma once

#include <array>
#include <string_view>

#include "core/limits.hpp"
#include "core/params.hpp"
#include "core/scene.hpp"

namespace wm::scene_format {

inline constexpr Range side{limits::smallest_side, limits::largest_side};
inline constexpr Range fps{limits::lowest_fps, limits::highest_fps};
inline constexpr Range time{0.0, limits::seconds};
inline constexpr Range speed{0.05, 20.0};
inline constexpr Range seed{0.0, 4'294'967'295.0};
inline constexpr Range fraction{0.0, 1.0};
inline constexpr Range cue{0.0, limits::timed_passages};  // a finale comes after the last passage
inline constexpr Range aspect{side.min / side.max, side.max / side.min};

inline constexpr Range weight{100.0, 1000.0};
inline constexpr Range span_size{0.05, 20.0};

// In the order of LayerBlend.
inline constexpr std::array<std::string_view, 4> blend_words{"normal", "add", "screen", "multiply"};

struct TimeKey {
    std::string_view name;
    std::optional<double> TitleTimes::*seconds;
};
inline constexpr std::array<TimeKey, 4> time_keys{
    {{"at", &TitleTimes::at}, {"in", &TitleTimes::in}, {"hold", &TitleTimes::hold}, {"out", &TitleTimes::out}}};

// The words for the pointer modes, and the modes in the same order.
inline constexpr std::array<std::string_view, 4> pointer_words{"auto", "live", "assist", "none"};
inline constexpr std::array pointer_modes{PointerMode::autoplay, PointerMode::live, PointerMode::assist,
                                          PointerMode::none};

}  // namespace wm::scene_format
