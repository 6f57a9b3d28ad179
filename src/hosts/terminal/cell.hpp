// What one character cell of a terminal shows.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/geometry.hpp"

namespace wm::terminal {

struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    bool is_ground = false;  // the terminal's own background, which is left to show

    bool operator==(const Rgb& other) const {
        return std::bit_cast<std::uint32_t>(*this) == std::bit_cast<std::uint32_t>(other);
    }
};

inline constexpr Rgb black{0, 0, 0};
inline constexpr Rgb white{255, 255, 255};

// Rounds a value that is not negative. This runs for every cell, and std::lround would be a function call.
inline int nearest_level(float value) {
    return static_cast<int>(value + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

inline Rgb clamped(int red, int green, int blue) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
    return {byte(red), byte(green), byte(blue)};
}

// An `amount` above 1 extrapolates beyond `to`.
inline Rgb mix(Rgb from, Rgb to, float amount) {
    const auto part = [&](float a, float b) { return nearest_level(wm::mix(a, b, amount)); };
    return clamped(part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue));
}

constexpr int luma(int red, int green, int blue) { return (5 * red + 9 * green + 2 * blue) / 16; }
constexpr int luma(Rgb colour) { return luma(colour.red, colour.green, colour.blue); }

// The mean square of the difference, in levels, weighted as the eye would.
constexpr int distance(Rgb a, Rgb b) {
    const int red = a.red - b.red;
    const int green = a.green - b.green;
    const int blue = a.blue - b.blue;
    return (5 * red * red + 8 * green * green + 3 * blue * blue) / 16;
}

// This replaces std::popcount, which is a library call unless the build targets a newer processor than we must support.
constexpr int count_bits(std::uint32_t bits) {
    bits -= bits >> 1U & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2U & 0x33333333U);
    return static_cast<int>(((bits + (bits >> 4U)) & 0x0F0F0F0FU) * 0x01010101U >> 24U);
}

// Each glyph exists only once, so glyphs can be compared by address.
struct TerminalGlyph {
    std::string text;
    std::uint32_t cover = 0;                  // where its ink is: 8 rows of 4 bits, from the top left
    int width = 1;                            // in cells
    const TerminalGlyph* opposite = nullptr;  // the glyph whose ink and paper are the other way round
    bool is_letter = false;                   // if so, `cover` gives only the amount of ink

    // The amount of ink, from 0 to 32.
    int weight() const { return count_bits(cover); }
};

struct TerminalCell {
    enum class Kind : std::uint8_t {
        picture,  // may be late or inexact when the terminal is slow
        words,    // must have the right glyph
        covered,  // by a wide glyph to its left
        image,    // real pixels show here
    };

    const TerminalGlyph* glyph = nullptr;
    Rgb ink{};
    Rgb paper{};
    Kind kind = Kind::picture;
    bool bold = false;

    bool operator==(const TerminalCell&) const = default;
};

struct TerminalCells {
    Size size;
    std::vector<TerminalCell> all;

    TerminalCells() = default;
    TerminalCells(Size extent, const TerminalCell& each) : size(extent), all(extent.area(), each) {}

    TerminalCell& at(int column, int row) { return all[static_cast<std::size_t>(row) * size.width + column]; }
    const TerminalCell& at(int column, int row) const {
        return all[static_cast<std::size_t>(row) * size.width + column];
    }
};

}  // namespace wm::terminal
