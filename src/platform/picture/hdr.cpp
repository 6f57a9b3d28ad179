// The curves are those of ITU-R BT.2100. Light is in units of HDR's reference white, which is 203 cd/m².
#include "platform/picture/hdr.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/linear_light.hpp"

namespace wm::picture {
namespace {

constexpr int pq = 16;
constexpr int hlg = 18;
constexpr double peak = 1000.0 / 203.0;

double pq_light(double signal) {
    const double power = std::pow(signal, 1.0 / 78.84375);
    const double ratio = std::max(power - 0.8359375, 0.0) / (18.8515625 - 18.6875 * power);
    return 10'000.0 / 203.0 * std::pow(ratio, 1.0 / 0.1593017578125);
}

// From 0 to 1, as the camera saw it.
double hlg_scene_light(double signal) {
    return signal <= 0.5 ? signal * signal / 3.0 : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12.0;
}

// What light of this strength is multiplied by. As in Chromium, reference white comes out at half the screen's, and a
// quadratic Bézier curve leads from there to the peak, which comes out white.
double gain_at(double light) {
    if (light <= 1.0) return 0.5;
    if (light >= peak) return 1.0 / light;
    constexpr double middle_x = 1.65;
    constexpr double middle_y = 0.825;
    constexpr double a = 1.0 - 2.0 * middle_x + peak;
    constexpr double b = middle_x - 1.0;
    const double t = (std::sqrt(b * b + a * (light - 1.0)) - b) / a;
    return std::lerp(std::lerp(0.5, middle_y, t), std::lerp(middle_y, 1.0, t), t) / light;
}

}  // namespace

bool tone_map(Picture& samples, int transfer) {
    if (transfer != pq && transfer != hlg) return false;
    std::array<double, 256> light_of{};
    std::array<double, 255> level_ends{};  // the light past which an sRGB sample rounds to the next
    for (std::size_t level = 0; level < light_of.size(); ++level) {
        const double signal = static_cast<double>(level) / 255.0;
        light_of[level] = transfer == pq ? pq_light(signal) : hlg_scene_light(signal);
        if (level < level_ends.size()) level_ends[level] = light::decoded(signal + 0.5 / 255.0);
    }
    for (auto pixel = samples.rgba.begin(); pixel != samples.rgba.end(); pixel += 4) {
        const std::array rgb{light_of[pixel[0]], light_of[pixel[1]], light_of[pixel[2]]};
        double gain = transfer == pq ? 1.0 : peak * std::pow(0.2627 * rgb[0] + 0.678 * rgb[1] + 0.0593 * rgb[2], 0.2);
        gain *= gain_at(gain * std::ranges::max(rgb));
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] = std::ranges::lower_bound(level_ends, gain * rgb[channel]) - level_ends.begin();
        }
    }
    return true;
}

}  // namespace wm::picture
