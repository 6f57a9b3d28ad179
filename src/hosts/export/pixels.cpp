#include "hosts/export/pixels.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "hosts/common/straight.hpp"

namespace wm {
namespace {

// Bayer's dither thresholds, from 0 to 1. The pattern does not move and fits a codec's blocks, so it compresses well.
float threshold(int x, int y) {
    constexpr std::array<int, 16> order{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return (static_cast<float>(order[y % 4 * 4 + x % 4]) + 0.5F) / 16.0F;
}

struct FloatRgb {
    float red, green, blue;

    float luma() const { return 0.2126F * red + 0.7152F * green + 0.0722F * blue; }
    FloatRgb operator+(FloatRgb other) const { return {red + other.red, green + other.green, blue + other.blue}; }
};

// Loading a pixel as one word lets the compiler use SIMD.
FloatRgb rgb_at(const std::uint8_t* row, std::ptrdiff_t x) {
    std::int32_t word = 0;
    std::memcpy(&word, row + 4 * x, 4);
    return {static_cast<float>(word & 255), static_cast<float>(word >> 8 & 255), static_cast<float>(word >> 16 & 255)};
}

// Whether all bytes of these pixels are zero, as most of a transparent title's are. Each equals the next.
bool is_clear(const std::uint8_t* row, std::size_t first, std::size_t end) {
    return row[4 * first] == 0 && std::memcmp(row + 4 * first, row + 4 * first + 1, 4 * (end - first) - 1) == 0;
}

std::uint8_t floored(float level) { return static_cast<std::uint8_t>(static_cast<int>(level)); }

void luma_row(const std::uint8_t* row, const float* dither, int width, std::uint8_t* __restrict luma) {
    for (int x = 0; x < width; ++x) luma[x] = floored(16.0F + 219.0F / 255.0F * rgb_at(row, x).luma() + dither[x]);
}

void alpha_row(const std::uint8_t* row, std::ptrdiff_t width, std::uint8_t* __restrict alpha) {
    for (std::ptrdiff_t x = 0; x < width; ++x) alpha[x] = row[4 * x + 3];
}

void chroma_row(const std::uint8_t* upper, const std::uint8_t* lower, const float* dither, int width,
                std::uint8_t* __restrict u, std::uint8_t* __restrict v) {
    const auto set = [&](std::ptrdiff_t x, std::ptrdiff_t right) {
        constexpr float scale = 224.0F / 255.0F / 4.0F;
        const FloatRgb sum = rgb_at(upper, 2 * x) + rgb_at(upper, right) + rgb_at(lower, 2 * x) + rgb_at(lower, right);
        u[x] = floored(128.0F + scale / 1.8556F * (sum.blue - sum.luma()) + dither[x]);
        v[x] = floored(129.0F + scale / 1.5748F * (sum.red - sum.luma()) - dither[x]);
    };
    for (std::ptrdiff_t x = 0; x < width / 2; ++x) set(x, 2 * x + 1);
    if (width % 2 != 0) set(width / 2, width - 1);
}

// Faint pixels lose the most colour to rounding, so they weigh more: where there is glow, it sets the colour and the
// letters do not.
int weight_of(int alpha) { return alpha < 32 ? 256 : 1; }

// Premultiplied RGBA, weighted and summed over squares of the frame.
class Squares {
  public:
    static constexpr int side = 16;
    using Sum = std::array<int, 4>;

    explicit Squares(const Picture& frame)
        : columns_(frame.size.width / side + 3), sums_(columns_ * (frame.size.height / side + 3)) {
        const auto [width, height] = frame.size;
        for (int y = 0; y < height; ++y) {
            const std::uint8_t* const row = &frame.rgba[4 * Size{width, y}.area()];
            if (is_clear(row, 0, width)) continue;
            const std::uint8_t* pixel = row;
            for (int left = 0; left < width; left += side) {
                Sum sum = sums_[place(left, y)];
                for (int x = left; x < std::min(left + side, width); ++x, pixel += 4) {
                    for (int channel = 0; channel < 4; ++channel) sum[channel] += weight_of(pixel[3]) * pixel[channel];
                }
                sums_[place(left, y)] = sum;
            }
        }
    }

    // The sum over the square that holds this pixel and the eight squares around it.
    Sum round(int x, int y) const {
        Sum sum{};
        for (const int row : {-columns_, 0, columns_}) {
            for (const int column : {-1, 0, 1}) {
                const Sum& square = sums_[place(x, y) + row + column];
                for (int channel = 0; channel < 4; ++channel) sum[channel] += square[channel];
            }
        }
        return sum;
    }

  private:
    // The grid has a border of empty squares, so that every square has eight neighbours.
    int place(int x, int y) const { return (y / side + 1) * columns_ + x / side + 1; }

    int columns_;
    std::vector<Sum> sums_;
};

// Rounds a level that is not negative. Unlike lround, this can be vectorised.
int rounded(float level) {
    const float raised = level + 0.5F;
    return static_cast<int>(raised);
}

void bleed_run(std::uint8_t* pixels, int count, FloatRgb near, float slack) {
    for (std::ptrdiff_t x = 0; x < count; ++x) {
        std::uint32_t word = 0;
        std::memcpy(&word, pixels + 4 * x, 4);
        const auto alpha = static_cast<int>(word >> 24U);
        const float scale = 255.0F / (static_cast<float>(alpha) + 1e-3F);
        const float leeway = slack / 255.0F * static_cast<float>(255 - alpha);
        // In whole numbers, which the compiler compares in SIMD.
        const auto straight = [&](float own, float lent) {
            const int least = rounded((own - leeway) * scale);
            const int most = rounded((own + leeway) * scale);
            const int wanted = rounded(255.0F * lent);
            return static_cast<std::uint32_t>(std::min(std::max(wanted, least), std::min(most, 255)));
        };
        const FloatRgb own = rgb_at(pixels, x);
        word = straight(own.red, near.red) | straight(own.green, near.green) << 8U |
               straight(own.blue, near.blue) << 16U | (word & 0xFF000000U);
        std::memcpy(pixels + 4 * x, &word, 4);
    }
}

// Light may add up past the most that a plane can hold.
std::uint8_t clamped(float level) { return static_cast<std::uint8_t>(std::clamp(rounded(level), 0, 255)); }

float clearness_at(const std::uint8_t* row, std::ptrdiff_t x) {
    return static_cast<float>(255 - row[4 * x + 3]) * (1.0F / 255.0F);
}

void lay_luma(const std::uint8_t* row, int first, int end, std::uint8_t* __restrict luma) {
    for (int x = first; x < end; ++x)
        luma[x] = clamped(16.0F + (static_cast<float>(luma[x]) - 16.0F) * clearness_at(row, x) +
                          219.0F / 255.0F * rgb_at(row, x).luma());
}

void lay_chroma(const std::uint8_t* upper, const std::uint8_t* lower, int first, int end, int width,
                std::uint8_t* __restrict u, std::uint8_t* __restrict v) {
    constexpr float scale = 224.0F / 255.0F / 4.0F;
    for (std::ptrdiff_t left = first; left < end; left += 2) {
        const std::ptrdiff_t right = std::min<std::ptrdiff_t>(left + 1, width - 1);
        const FloatRgb sum = rgb_at(upper, left) + rgb_at(upper, right) + rgb_at(lower, left) + rgb_at(lower, right);
        const float clear = 0.25F * (clearness_at(upper, left) + clearness_at(upper, right) +
                                     clearness_at(lower, left) + clearness_at(lower, right));
        const std::ptrdiff_t x = left / 2;
        u[x] =
            clamped(128.0F + (static_cast<float>(u[x]) - 128.0F) * clear + scale / 1.8556F * (sum.blue - sum.luma()));
        v[x] = clamped(128.0F + (static_cast<float>(v[x]) - 128.0F) * clear + scale / 1.5748F * (sum.red - sum.luma()));
    }
}

}  // namespace

void lay_over_yuv420(const Picture& frame, std::span<std::uint8_t> planes) {
    constexpr int run = 64;  // pixels that are passed over together where all are clear
    const auto [width, height] = frame.size;
    const Size half{(width + 1) / 2, (height + 1) / 2};
    for (int y = 0; y < height; y += 2) {
        const int next = std::min(y + 1, height - 1);
        const std::uint8_t* const upper = &frame.rgba[4 * Size{width, y}.area()];
        const std::uint8_t* const lower = &frame.rgba[4 * Size{width, next}.area()];
        if (is_clear(upper, 0, width) && is_clear(lower, 0, width)) continue;
        std::uint8_t* const u = &planes[frame.size.area() + Size{half.width, y / 2}.area()];
        for (int first = 0; first < width; first += run) {
            const int end = std::min(first + run, width);
            if (is_clear(upper, first, end) && is_clear(lower, first, end)) continue;
            lay_luma(upper, first, end, &planes[Size{width, y}.area()]);
            if (next != y) lay_luma(lower, first, end, &planes[Size{width, next}.area()]);
            lay_chroma(upper, lower, first, end, width, u, u + half.area());
        }
    }
}

void straighten_and_bleed(Picture& frame, float slack) {
    const Squares squares(frame);
    const auto [width, height] = frame.size;
    for (int top = 0; top < height; top += Squares::side) {
        for (int left = 0; left < width; left += Squares::side) {
            const Squares::Sum sum = squares.round(left, top);
            if (sum[3] == 0) continue;
            const auto share = [&](int channel) {
                return static_cast<float>(sum[channel]) / static_cast<float>(sum[3]);
            };
            for (int y = top; y < std::min(top + Squares::side, height); ++y) {
                bleed_run(&frame.rgba[4 * (static_cast<std::size_t>(y) * width + left)],
                          std::min(Squares::side, width - left), {share(0), share(1), share(2)}, slack);
            }
        }
    }
}

void straighten_and_stipple(Picture& frame) {
    // Alpha near either end is not stippled, since a few lone dots would look like dirt, and a few holes like damage.
    constexpr float clear_below = 24.0F;
    constexpr float solid_above = 200.0F;
    straighten_quickly(frame);
    std::uint8_t* pixel = frame.rgba.data();
    for (int y = 0; y < frame.size.height; ++y) {
        for (int x = 0; x < frame.size.width; ++x, pixel += 4) {
            const bool shows = pixel[3] > clear_below + (solid_above - clear_below) * threshold(x, y);
            shows ? std::memset(pixel + 3, 255, 1) : std::memset(pixel, 0, 4);
        }
    }
    // ffmpeg leaves a fully opaque frame showing under the frames that follow it, so one pixel is always made clear.
    std::memset(frame.rgba.data(), 0, 4);
}

void to_yuv420(const Picture& frame, bool with_alpha, std::vector<std::uint8_t>& planes) {
    const auto [width, height] = frame.size;
    const Size half{(width + 1) / 2, (height + 1) / 2};
    const std::size_t area = frame.size.area();
    planes.resize((with_alpha ? 2 : 1) * area + 2 * half.area());
    std::uint8_t* const u = planes.data() + area;
    std::uint8_t* const v = u + half.area();

    std::array<std::vector<float>, 4> dither;
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < width; ++x) dither[y].push_back(threshold(x, y));
    }
    const auto row = [&](int y) { return &frame.rgba[4 * static_cast<std::size_t>(y) * frame.size.width]; };
    const auto convert = [&](int y) {
        const std::uint8_t* const pixels = row(y);
        std::uint8_t* const luma = &planes[Size{frame.size.width, y}.area()];
        std::uint8_t* const alpha = v + half.area() + (with_alpha ? luma - planes.data() : 0);
        const bool clear = is_clear(pixels, 0, frame.size.width);
        if (clear) {
            std::fill_n(luma, frame.size.width, 16);
            if (with_alpha) std::fill_n(alpha, frame.size.width, 0);
        } else {
            luma_row(pixels, dither[y % 4].data(), frame.size.width, luma);
            if (with_alpha) alpha_row(pixels, frame.size.width, alpha);
        }
        return clear;
    };
    for (int y = 0; y < height; y += 2) {
        const int next = std::min(y + 1, height - 1);
        const std::size_t start = Size{half.width, y / 2}.area();
        const bool upper_is_clear = convert(y);
        if (convert(next) && upper_is_clear) {
            for (std::uint8_t* const plane : {u, v}) std::fill_n(plane + start, half.width, 128);
        } else {
            chroma_row(row(y), row(next), dither[y / 2 % 4].data(), width, u + start, v + start);
        }
    }
}

void FrameAverage::add(Pixels frame) {
    sums_.resize(frame.size.area() * 4);
    std::transform(sums_.begin(), sums_.end(), frame.data, sums_.begin(),
                   [](std::uint16_t sum, std::uint8_t level) { return sum + level; });
    ++count_;
}

void FrameAverage::take_mean(Pixels frame) {
    const float share = 1.0F / static_cast<float>(count_);
    std::ranges::transform(sums_, frame.data, [share](std::uint16_t sum) { return floored(sum * share + 0.5F); });
    std::ranges::fill(sums_, 0);
    count_ = 0;
}

}  // namespace wm
