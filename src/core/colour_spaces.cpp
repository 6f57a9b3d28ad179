#include "core/colour_spaces.hpp"

#include <algorithm>
#include <numbers>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/linear_light.hpp"

namespace wm {
namespace {

using namespace light;

Matrix inverse(const Matrix& m) {
    const auto cofactor = [&](std::size_t row, std::size_t column) {
        const auto at = [&](std::size_t down, std::size_t across) {
            return m[(row + down) % 3][(column + across) % 3];
        };
        return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
    };
    const double determinant = m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
    Matrix result{};
    for (std::size_t i = 0; i < 9; ++i) result[i / 3][i % 3] = cofactor(i % 3, i / 3) / determinant;
    return result;
}

Triple product(const Triple& a, const Triple& b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2]}; }

// A chromaticity as XYZ, with a luminance of 1.
constexpr Triple xy(double x, double y) { return {x / y, 1.0, (1.0 - x - y) / y}; }

constexpr Triple d50 = xy(0.3457, 0.3585);
constexpr Triple d65 = xy(0.3127, 0.3290);

struct Gamut {
    Triple red;
    Triple green;
    Triple blue;
    Triple white = d65;

    // The matrix from RGB to XYZ. Each column is a primary, scaled so that the three add up to white.
    Matrix matrix() const {
        const Matrix primaries{{{red[0], green[0], blue[0]}, {red[1], green[1], blue[1]}, {red[2], green[2], blue[2]}}};
        const Triple brightness = times(inverse(primaries), white);
        return {product(primaries[0], brightness), product(primaries[1], brightness),
                product(primaries[2], brightness)};
    }
};

constexpr Gamut srgb{xy(0.64, 0.33), xy(0.30, 0.60), xy(0.15, 0.06)};
constexpr Gamut display_p3{xy(0.68, 0.32), xy(0.265, 0.69), xy(0.15, 0.06)};
constexpr Gamut a98{xy(0.64, 0.33), xy(0.21, 0.71), xy(0.15, 0.06)};
constexpr Gamut prophoto{xy(0.734699, 0.265301), xy(0.159597, 0.840403), xy(0.036598, 0.000105), d50};
constexpr Gamut rec2020{xy(0.708, 0.292), xy(0.170, 0.797), xy(0.131, 0.046)};

// The eye adapts to another white by Bradford's model: each kind of cone has its own gain.
Colour from_xyz(const Triple& xyz, const Triple& white) {
    constexpr Matrix to_cones{{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};
    const Triple from = times(to_cones, white);
    const Triple to = times(to_cones, d65);
    const Triple cones = product(times(to_cones, xyz), {to[0] / from[0], to[1] / from[1], to[2] / from[2]});
    return encoded(times(inverse(srgb.matrix()), times(inverse(to_cones), cones)));
}

template <const Triple& white>
Colour from_xyz(Triple xyz) {
    return from_xyz(xyz, white);
}

double linear(double c) { return c; }
double a98_decoded(double c) { return std::pow(c, 563.0 / 256.0); }
double prophoto_decoded(double c) { return c <= 1.0 / 32.0 ? c / 16.0 : std::pow(c, 1.8); }
double rec2020_decoded(double c) { return c < 0.081243 ? c / 4.5 : std::pow((c + 0.099297) / 1.099297, 1.0 / 0.45); }

template <const Gamut& gamut, double (*decode)(double)>
Colour from_rgb(Triple channels) {
    for (double& channel : channels) channel = std::copysign(decode(std::abs(channel)), channel);
    return from_xyz(times(gamut.matrix(), channels), gamut.white);
}

// This skips XYZ, so that a channel halfway between two levels rounds as it does in rgb().
Colour from_srgb(Triple channels) {
    const auto at = [&](std::size_t i) { return static_cast<float>(std::clamp(channels[i], 0.0, 1.0)); };
    return {at(0), at(1), at(2)};
}

// A channel is fullest within a sixth of a turn of its own hue, and emptiest beyond a third.
Colour from_hue(double degrees, double middle, double swing) {
    const auto channel = [&](double own_twelfth) {
        const double away = std::abs(std::remainder(degrees / 30.0 - own_twelfth, 12.0));
        return middle + swing * std::clamp(3.0 - away, -1.0, 1.0);
    };
    return from_srgb({channel(0.0), channel(4.0), channel(8.0)});
}

Colour from_hsl(Triple hsl) {
    const double saturation = std::clamp(hsl[1] / 100.0, 0.0, 1.0);
    const double lightness = std::clamp(hsl[2] / 100.0, 0.0, 1.0);
    return from_hue(hsl[0], lightness, saturation * std::min(lightness, 1.0 - lightness));
}

Colour from_hwb(Triple hwb) {
    const double white = std::max(hwb[1] / 100.0, 0.0);
    const double black = std::max(hwb[2] / 100.0, 0.0);
    if (white + black >= 1.0) return from_hue(0.0, white / (white + black), 0.0);
    return from_hue(hwb[0], (1.0 + white - black) / 2.0, (1.0 - white - black) / 2.0);
}

Colour from_lab(Triple lab) {
    const auto cubed = [](double f) { return f > 6.0 / 29.0 ? f * f * f : (f - 4.0 / 29.0) * 108.0 / 841.0; };
    const double y = (std::clamp(lab[0], 0.0, 100.0) + 16.0) / 116.0;
    return from_xyz(product({cubed(y + lab[1] / 500.0), cubed(y), cubed(y - lab[2] / 200.0)}, d50), d50);
}

Colour from_oklab(Triple lab) { return encoded(light_of({std::clamp(lab[0], 0.0, 1.0), lab[1], lab[2]})); }

template <Colour (*from_plane)(Triple)>
Colour from_polar(Triple lch) {
    const double chroma = std::max(lch[1], 0.0);
    const double angle = lch[2] * std::numbers::pi / 180.0;
    return from_plane({lch[0], chroma * std::cos(angle), chroma * std::sin(angle)});
}

constexpr double hue = 0.0;

struct Space {
    std::string_view opening;
    Colour (*convert)(Triple);
    Triple full{1.0, 1.0, 1.0};  // what each component means by 100%, or `hue`
};

constexpr std::array<Space, 17> spaces{{
    {"hsl(", from_hsl, {hue, 100.0, 100.0}},
    {"hsla(", from_hsl, {hue, 100.0, 100.0}},
    {"hwb(", from_hwb, {hue, 100.0, 100.0}},
    {"lab(", from_lab, {100.0, 125.0, 125.0}},
    {"lch(", from_polar<from_lab>, {100.0, 150.0, hue}},
    {"oklab(", from_oklab, {1.0, 0.4, 0.4}},
    {"oklch(", from_polar<from_oklab>, {1.0, 0.4, hue}},
    {"color(srgb", from_srgb},
    {"color(srgb-linear", from_rgb<srgb, linear>},
    {"color(display-p3", from_rgb<display_p3, decoded>},
    {"color(display-p3-linear", from_rgb<display_p3, linear>},
    {"color(a98-rgb", from_rgb<a98, a98_decoded>},
    {"color(prophoto-rgb", from_rgb<prophoto, prophoto_decoded>},
    {"color(rec2020", from_rgb<rec2020, rec2020_decoded>},
    {"color(xyz", from_xyz<d65>},
    {"color(xyz-d65", from_xyz<d65>},
    {"color(xyz-d50", from_xyz<d50>},
}};

// A hue comes back in degrees.
std::optional<double> amount(std::string_view word, double full) {
    constexpr double far_outside = 1e9;  // beyond any gamut, and still finite when cubed
    const auto in_units = [&](std::string_view unit, double size) -> std::optional<double> {
        const auto number =
            word.ends_with(unit) ? parse_number(word.substr(0, word.size() - unit.size())) : std::nullopt;
        if (!number) return {};
        return std::clamp(*number * size, -far_outside, far_outside);
    };
    if (word == "none") return 0.0;
    if (const auto plain = in_units("", 1.0)) return plain;
    if (full != hue) return in_units("%", full / 100.0);
    using Unit = std::pair<std::string_view, double>;
    for (const auto& [unit, size] :
         {Unit{"deg", 1.0}, {"grad", 0.9}, {"rad", 180.0 / std::numbers::pi}, {"turn", 360.0}}) {
        if (const auto degrees = in_units(unit, size)) return degrees;
    }
    return {};
}

}  // namespace

std::optional<Colour> colour_in_space(std::string_view opening, std::span<const std::string_view, 3> components) {
    const auto space = std::ranges::find(spaces, opening, &Space::opening);
    if (space == spaces.end()) return {};
    Triple amounts{};
    for (std::size_t i = 0; i < amounts.size(); ++i) {
        const auto found = amount(ascii::trimmed(components[i]), space->full[i]);
        if (!found) return {};
        amounts[i] = *found;
    }
    return space->convert(amounts);
}

}  // namespace wm
