#include "platform/flash_meter.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <deque>
#include <utility>
#include <vector>

#include "core/colour.hpp"
#include "core/random.hpp"

namespace wm {
namespace {

// One point in each cell of this grid stands for the cell.
constexpr int columns = 48;
constexpr int rows = 27;
constexpr int point_count = columns * rows;
constexpr int field_columns = columns / 3;
constexpr int field_rows = rows / 3;

// A point is the mean of 4 × 4 pixels over 0.2° of the screen's 30°, since a balanced pattern of 0.1° is exempt.
constexpr int taps = 4;
constexpr float tap_spacing = 0.2F / 30.0F / taps;
constexpr int prefetch_lead = 6;  // points

// No screen is quite black. This gives black a chromaticity, and keeps dither in the dark from counting as red.
constexpr float screen_black = 0.002F;

// Each is a hair short, so that times may round.
constexpr double second = 1.0 - 1e-6;
constexpr double instant = 0.05 - 1e-6;  // changes as close as this are concurrent
constexpr double never = -1e9;

using Rgb = std::array<float, 3>;  // linear
using Points = std::array<Rgb, point_count>;

// At random within their cells, or they would beat against a grid of glyphs. A row of them is level, so that memory is
// read in order.
Vec2 place_of(int point) {
    const Vec2 within{unit_interval(hash(0, 0, point)), unit_interval(hash(0, 1, point / columns))};
    return (Size{point % columns, point / columns}.extent() + within) / Vec2{columns, rows};
}

std::array<int, taps> taps_round(float centre, float spacing, int side) {
    std::array<int, taps> at{};
    for (int tap = 0; tap < taps; ++tap) {
        at[tap] = std::clamp(static_cast<int>(centre + (static_cast<float>(tap) - 1.5F) * spacing), 0, side - 1);
    }
    return at;
}

class Sampler {
  public:
    explicit Sampler(Size size) {
        for (unsigned level = 0; level < linear_.size(); ++level) linear_[level] = luminance(rgb(0x010101U * level));
        const Vec2 extent = size.extent();
        const float spacing = tap_spacing * std::max(extent.x, extent.y);
        for (int point = 0; point < point_count; ++point) {
            const Vec2 centre = place_of(point) * extent;
            patches_[point] = {taps_round(centre.x, spacing, size.width), taps_round(centre.y, spacing, size.height)};
        }
    }

    // Says whether all that it saw was opaque.
    template <bool over_white>
    bool sample(Pixels frame, Points& points) const {
        int alpha = 255;
        for (int point = 0; point < point_count; ++point) {
            const Patch& later = patches_[std::min(point + prefetch_lead, point_count - 1)];
            for (const int y : later.down) __builtin_prefetch(frame.data + y * frame.stride + 4 * later.across[1]);
            float red = 0.0F;
            float green = 0.0F;
            float blue = 0.0F;
            for (const int y : patches_[point].down) {
                for (const int x : patches_[point].across) {
                    const std::uint8_t* pixel = frame.data + y * frame.stride + 4 * x;
                    const int ground = over_white ? 255 - pixel[3] : 0;
                    red += linear_[std::min(pixel[0] + ground, 255)];
                    green += linear_[std::min(pixel[1] + ground, 255)];
                    blue += linear_[std::min(pixel[2] + ground, 255)];
                    alpha &= pixel[3];
                }
            }
            points[point] = {red / (taps * taps), green / (taps * taps), blue / (taps * taps)};
        }
        return alpha == 255;
    }

  private:
    struct Patch {
        std::array<int, taps> across;
        std::array<int, taps> down;
    };

    std::array<float, 256> linear_{};
    std::array<Patch, point_count> patches_{};
};

// The two scales on which light can swing. Each says whether the step from a lower level to a higher is one.
struct Luminance {
    static Luminance of(Rgb light) { return {0.2126F * light[0] + 0.7152F * light[1] + 0.0722F * light[2]}; }
    static bool is_swing(Luminance low, Luminance high) { return high.level - low.level >= 0.1F && low.level < 0.8F; }

    float level = 0.0F;
};

struct Redness {
    static Redness of(Rgb light) {
        const auto [red, green, blue] = Rgb{light[0] + screen_black, light[1] + screen_black, light[2] + screen_black};
        const float x = 0.4124F * red + 0.3576F * green + 0.1805F * blue;
        const float y = Luminance::of({red, green, blue}).level;
        const float z = 0.0193F * red + 0.1192F * green + 0.9505F * blue;
        const float scale = 1.0F / (x + 15.0F * y + 3.0F * z);
        return {4.0F * x * scale, 9.0F * y * scale, red >= 0.8F * (red + green + blue)};
    }
    static bool is_swing(Redness low, Redness high) {
        return (low.is_saturated || high.is_saturated) && length(Vec2{high.level - low.level, high.v - low.v}) > 0.2F;
    }

    float level = 0.0F;  // u′ of the CIE 1976 UCS diagram, which is greatest for red
    float v = 0.0F;
    bool is_saturated = false;
};

// Says when the last second has held more than `most` of something.
template <std::size_t most>
class Tally {
  public:
    Tally() { times_.fill(never); }

    void add(double time) {
        too_many_until_ = std::exchange(times_[next_], time) + second;
        next_ = (next_ + 1) % most;
    }
    bool is_over(double time) const { return time < too_many_until_; }

  private:
    std::array<double, most> times_{};
    std::size_t next_ = 0;
    double too_many_until_ = never;
};

// Some points of the frame, with a bit for each column, or of one field.
using Marks = std::array<std::uint64_t, rows>;
using FieldMarks = std::bitset<std::size_t{field_columns} * field_rows>;

FieldMarks in_field(const Marks& marks, int left, int top) {
    FieldMarks within;
    for (int row = top; row < top + field_rows; ++row) {
        within <<= field_columns;
        within |= (marks[row] >> left) % (1U << field_columns);
    }
    return within;
}

// Two swings are a flash, so a seventh within a second is too many. Flashes are concurrent when the same points swing
// together both ways. Letters that pass quickly make many points flash, but each at a moment of its own.
template <typename Scale>
class Watcher {
  public:
    // Whether more than `most` points of any field flash too often, and concurrently.
    bool finds_excess(const Points& lights, double time, std::size_t most) {
        std::array<Marks, 2> swinging{};  // down, and up
        Marks flashing{};
        std::array<std::size_t, 2> totals{};
        for (int index = 0; index < point_count; ++index) {
            Point& point = points_[index];
            point.follow(Scale::of(lights[index]), time);
            const std::uint64_t bit = std::uint64_t{1} << (index % columns);
            if (point.swings.is_over(time)) flashing[index / columns] |= bit;
            if (time - point.swung >= instant) continue;
            const int way = point.direction > 0 ? 1 : 0;
            swinging[way][index / columns] |= bit;
            ++totals[way];
        }

        for (const int way : {0, 1}) {
            for (int top = 0; totals[way] > most && top + field_rows <= rows; ++top) {
                for (int left = 0; left + field_columns <= columns; ++left) {
                    const FieldMarks together = in_field(swinging[way], left, top);
                    if (together.count() <= most) continue;
                    Field& field = fields_[top * columns + left];
                    field.follow(together, way, time, most);
                    if (field.reversals.is_over(time) && in_field(flashing, left, top).count() > most) return true;
                }
            }
        }
        return false;
    }

  private:
    struct Point {
        Scale lowest{.level = 2.0F};  // since the last swing
        Scale highest{.level = -1.0F};
        int direction = 0;
        double swung = never;
        Tally<6> swings;

        void follow(Scale light, double time) {
            const bool rose = direction <= 0 && light.level > lowest.level && Scale::is_swing(lowest, light);
            const bool fell = direction >= 0 && light.level < highest.level && Scale::is_swing(light, highest);
            if (light.level < lowest.level || fell) lowest = light;
            if (light.level > highest.level || rose) highest = light;
            if (!rose && !fell) return;
            direction = rose ? 1 : -1;
            swung = time;
            swings.add(time);
        }
    };

    struct Field {
        std::array<FieldMarks, 2> last;  // the points that went down together, and up, and have not come back
        Tally<5> reversals;

        void follow(const FieldMarks& together, int way, double time, std::size_t most) {
            last[way] = together;
            if ((together & last[1 - way]).count() <= most) return;
            last[1 - way].reset();
            reversals.add(time);
        }
    };

    std::vector<Point> points_ = std::vector<Point>(point_count);
    std::vector<Field> fields_ = std::vector<Field>(point_count);
};

struct SampledFrame {
    double time = 0.0;
    Points over_black{};
    std::optional<Points> over_white{};  // none where the frame is opaque
};

}  // namespace

struct FlashMeter::Parts {
    struct Ground {
        Watcher<Luminance> general;
        Watcher<Redness> red;
    };

    void judge(const SampledFrame& sampled, double time) {
        if (sampled.over_white && !white) white = black;
        judge(black, sampled.over_black, time);
        if (white) judge(*white, sampled.over_white ? *sampled.over_white : sampled.over_black, time);
    }

    void judge(Ground& ground, const Points& points, double time) {
        if (excess) return;
        const bool is_general = ground.general.finds_excess(points, time, most_points);
        if (is_general || ground.red.finds_excess(points, time, most_points))
            excess = {std::max(time - 1.0, first_second.front().time), time, !is_general};
    }

    std::size_t most_points = 0;
    std::optional<Sampler> sampler;
    Ground black;
    std::optional<Ground> white;  // none while it would be the same
    std::deque<SampledFrame> first_second;
    std::optional<Excess> excess;
};

FlashMeter::FlashMeter(double share) : parts_(std::make_unique<Parts>()) {
    parts_->most_points = static_cast<std::size_t>(share * field_columns * field_rows);
}

FlashMeter::~FlashMeter() = default;

void FlashMeter::see(Pixels frame, double time) {
    Parts& parts = *parts_;
    if (!parts.sampler) parts.sampler.emplace(frame.size);
    SampledFrame sampled{time};
    if (!parts.sampler->sample<false>(frame, sampled.over_black))
        parts.sampler->sample<true>(frame, sampled.over_white.emplace());
    if (parts.first_second.empty() || time <= parts.first_second.front().time + 1.0)
        parts.first_second.push_back(sampled);
    parts.judge(sampled, time);
}

void FlashMeter::come_round(double time) {
    const std::deque<SampledFrame>& first = parts_->first_second;
    if (first.size() < 2) return;
    const double lap = time - first.front().time;
    for (int laps = 1; (laps - 1) * lap < 1.0; ++laps) {
        for (const SampledFrame& sampled : first) parts_->judge(sampled, sampled.time + laps * lap);
    }
}

std::optional<FlashMeter::Excess> FlashMeter::excess() const { return parts_->excess; }

}  // namespace wm
