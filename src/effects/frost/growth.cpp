#include "effects/frost/growth.hpp"

#include <queue>

namespace wm::frost {
namespace {

constexpr float sixth_turn = std::numbers::pi_v<float> / 3.0F;
constexpr float barb_gap = 0.0115F;
constexpr int barbs_to_step = 2;
constexpr std::size_t most_icicles = 64;

Vec2 heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

struct Dice {
    std::uint32_t number;

    float operator()() { return unit_interval(scramble(number++)); }
    float between(float low, float high) { return mix(low, high, (*this)()); }
};

struct Tip {
    float time = 0.0F;  // measured as the length that a stem grows in that time, in letter heights
    Vec2 place;
    float angle = 0.0F;
    float curl = 0.0F;
    float bend = 0.0F;  // radians over its whole length
    float length = 0.0F;
    float brightness = 1.0F;
    int crystal = 0;
    bool is_branch = false;
    float grown = 0.0F;
    float next_branch = 0.0F;

    bool operator<(const Tip& other) const {
        return std::tie(time, crystal, angle) > std::tie(other.time, other.crystal, other.angle);
    }
};

// One layer of crystals.
struct CrystalLayer {
    bool is_on_face = false;
    float gap = 0.1F;  // between roots
    float shortest = 0.1F;
    float longest = 1.0F;
    float width = 0.05F;  // the greatest half-width of a blade
    float start = 0.0F;   // when the growth starts and ends, as fractions of the entrance
    float end = 1.0F;
    float brightness = 1.0F;
    float grain = 1.0F;  // multiplies the size of the finest parts
};

// Picks points from `edge` in random order, with at most one in each square of a grid whose spacing is `gap`.
std::vector<Vec2> roots_along(const Surroundings& round, std::vector<Vec2> edge, float gap, Dice& dice) {
    const Placement squares{grid_of(round.visible.width * round.visible.height / std::pow(gap * round.height, 2.0F),
                                    round.visible.extent()),
                            round.visible};
    std::vector<bool> is_taken(squares.size.area());
    std::vector<Vec2> roots;
    for (std::size_t left = edge.size(); left > 0; --left) {
        std::swap(edge[scramble(dice.number++) % left], edge[left - 1]);
        const CellRange square = squares.cells_under({edge[left - 1].x, edge[left - 1].y, 1e-6F, 1e-6F});
        if (square.empty()) continue;
        auto taken = is_taken[Size{squares.size.width, square.top}.area() + square.left];
        if (!taken) roots.push_back(edge[left - 1]);
        taken = true;
    }
    return roots;
}

Vec2 outward_at(const Surroundings& round, Vec2 place) {
    const float step = 0.025F * round.height;
    const Vec2 slope{round.depth_at(place - Vec2{step, 0.0F}) - round.depth_at(place + Vec2{step, 0.0F}),
                     round.depth_at(place - Vec2{0.0F, step}) - round.depth_at(place + Vec2{0.0F, step})};
    return slope / (length(slope) + 1e-9F);
}

// The distance in letter heights from a point on an edge to the next stroke in the direction `way`, up to about 2.
float clearance(const Surroundings& round, Vec2 place, Vec2 way) {
    float clear = 0.06F;
    while (clear < 2.0F && round.depth_at(place + way * (clear * round.height)) < -0.015F) clear += 0.04F;
    return clear;
}

class Grower {
  public:
    Grower(const Surroundings& round, const Habit& habit, const CrystalLayer& layer, Dice& dice,
           std::vector<Needle>& needles)
        : round_(round),
          habit_(habit),
          layer_(layer),
          dice_(dice),
          needles_(needles),
          step_(barbs_to_step * barb_gap * layer.grain),
          cells_{grid_of(round.visible.width * round.visible.height / std::pow(step_ * round.height, 2.0F),
                         round.visible.extent()),
                 round.visible},
          owners_(cells_.size.area()) {}

    void grow(const std::vector<Vec2>& edge) {
        for (int crystal = 0; const Vec2 root : roots_along(round_, edge, layer_.gap, dice_)) {
            const Vec2 outward = outward_at(round_, root);
            // Neighbours mostly sweep the same way.
            const float side =
                std::sin((2.3F * root.x + 3.1F * root.y) / round_.height) + dice_.between(-0.5F, 0.5F) < 0.0F ? -1.0F
                                                                                                              : 1.0F;
            const float curl =
                std::clamp(habit_.curl * dice_.between(0.3F, 2.0F), 0.0F, layer_.longest < 0.1F ? 0.0F : 1.0F);
            const float slant = layer_.is_on_face ? 3.0F * sixth_turn + side * dice_.between(0.4F, 1.1F)
                                                  : side * dice_.between(0.1F, 0.95F);
            const float angle = std::atan2(outward.y, outward.x) + slant;
            const float room =
                layer_.is_on_face ? HUGE_VALF : 0.22F * std::pow(clearance(round_, root, heading(angle)), 3.0F);
            // Crystals that point down are short, so that the icicles show.
            const float hanging =
                layer_.shortest < 0.1F ? 0.0F : std::min(habit_.icicles, 1.0F) * smoothstep(0.3F, 0.9F, outward.y);
            const float length = std::min(
                mix(layer_.shortest, layer_.longest, std::pow(dice_(), 1.8F)) * (1.0F - 0.2F * hanging), room + 0.03F);
            tips_.push({.time = 0.25F * (layer_.longest - length) * dice_(),
                        .place = root,
                        .angle = angle,
                        .curl = curl,
                        .bend = side * curl * dice_.between(1.0F, 2.7F) * std::min(length / 0.4F, 1.0F),
                        .length = length,
                        .brightness = layer_.brightness * dice_.between(0.5F, 1.0F) * (1.0F - 0.55F * hanging),
                        .crystal = ++crystal,
                        .next_branch = 0.03F});
        }
        while (!tips_.empty()) {
            Tip tip = tips_.top();
            tips_.pop();
            if (advance(tip)) tips_.push(tip);
        }
    }

  private:
    // Gives the cell at `place` to the tip's crystal if it is free. Returns whether the tip may go on growing there.
    bool claim(const Tip& tip, Vec2 place) {
        const CellRange cell = cells_.cells_under({place.x, place.y, 1e-6F, 1e-6F});
        if (cell.empty()) return false;
        int& owner = owners_[Size{cells_.size.width, cell.top}.area() + cell.left];
        if (owner == 0) owner = tip.crystal;
        // Crystals lie at slightly different depths, so a stem may pass over another.
        return owner == tip.crystal || (!tip.is_branch && (tip.grown < 0.1F || dice_() < 0.88F));
    }

    float room_at(Vec2 place) const {
        const float depth = round_.depth_at(place);
        return layer_.is_on_face ? depth + 0.01F : 0.02F - depth;
    }

    void add(Vec2 from, float angle, float length, float radius, float brightness, float time, int generation) {
        const float birth = mix(layer_.start, layer_.end, std::min(time / (1.1F * layer_.longest), 1.0F));
        needles_.push_back({from, from + heading(angle) * (length * round_.height),
                            radius * layer_.grain * round_.height, brightness, birth, static_cast<float>(generation)});
    }

    bool advance(Tip& tip) {
        const float along = tip.grown / tip.length;
        tip.angle += tip.bend * step_ / tip.length * (0.25F + 2.2F * along * along);
        const Vec2 next = tip.place + heading(tip.angle) * (step_ * round_.height);
        if ((tip.grown > 0.0F && room_at(next) < 0.0F) || !claim(tip, next)) return false;
        const float radius = mix(0.0062F, 0.0036F, along);
        add(tip.place, tip.angle, step_ - 0.9F * radius * layer_.grain, radius,
            tip.brightness * (tip.is_branch ? 1.0F - 0.4F * along : 0.6F), tip.time, tip.is_branch ? 1 : 0);

        // Barbs that are dense enough make a blade, which is widest near its foot and ends in a sharp point.
        const float spread = mix(sixth_turn, 0.56F, tip.curl);
        const float widest = std::min(layer_.width, 0.2F * tip.length);
        const float outline = widest * std::min(0.3F + 3.0F * along, 1.25F * (1.0F - along));
        for (int barb = 0; barb < barbs_to_step; ++barb) {
            const Vec2 foot = mix(tip.place, next, (static_cast<float>(barb) + dice_()) / barbs_to_step);
            const float length = outline * dice_.between(0.5F, 1.2F);
            for (const float side : {-1.0F, 1.0F}) {
                const float room = room_at(foot + heading(tip.angle + side * sixth_turn) * (length * round_.height));
                if (length + std::min(room, 0.0F) > 0.004F)
                    add(foot, tip.angle + side * sixth_turn, length + std::min(room, 0.0F), 0.0052F,
                        tip.brightness * dice_.between(0.25F, 0.7F), tip.time + length, 2);
            }
        }

        // Ice branches in pairs, since both sides of a tip meet the same air. A feather's branches are more even.
        while (!tip.is_branch && tip.grown > tip.next_branch) {
            const Vec2 foot = tip.place - heading(tip.angle) * ((tip.grown - tip.next_branch) * round_.height);
            tip.next_branch += mix(0.024F, 0.013F, tip.curl) * dice_.between(0.5F, 1.5F) * layer_.grain;
            const float share = mix(0.08F, 0.52F, std::pow(dice_(), mix(2.0F, 1.25F, tip.curl)));
            const float length = std::min(tip.length - tip.grown, 0.3F + 1.5F * tip.grown) * share;
            for (const float side : {-1.0F, 1.0F}) {
                const float own = length * mix(1.0F, side * tip.bend > 0.0F ? 0.6F : 1.2F, tip.curl);
                if (own < step_) continue;
                tips_.push({tip.time, foot, tip.angle + side * spread, tip.curl,
                            0.3F * tip.bend + 0.5F * side * tip.curl, own,
                            tip.brightness * mix(0.45F, 1.6F, std::pow(dice_(), 2.0F)), tip.crystal, true});
            }
        }
        tip.place = next;
        tip.grown += step_;
        tip.time += step_ * (tip.is_branch ? 1.6F : 1.0F);
        return tip.grown < tip.length;
    }

    const Surroundings& round_;
    const Habit& habit_;
    CrystalLayer layer_;
    Dice& dice_;
    std::vector<Needle>& needles_;
    float step_;
    Placement cells_;
    std::vector<int> owners_;
    std::priority_queue<Tip> tips_;
};

// Icicles hang where an edge faces down, and never reach the stroke below. Above the baseline they are short, or a T
// would look like an M.
std::vector<Icicle> icicles_on(const Text& text, const Surroundings& round, const std::vector<Vec2>& edge, float amount,
                               Dice& dice) {
    std::vector<Vec2> downward;
    std::ranges::copy_if(edge, std::back_inserter(downward), [&](Vec2 place) {
        const Vec2 aside{0.05F * round.height, 0.0F};
        return std::min(outward_at(round, place - aside).y, outward_at(round, place + aside).y) > 0.8F;
    });
    const float baseline = text.glyphs.empty() ? 0.0F : std::min(text.glyphs.back().baseline, text.ink.bottom());
    std::vector<Icicle> icicles;
    for (const Vec2 root : roots_along(round, downward, 0.1F, dice)) {
        if (icicles.size() == most_icicles || dice() < 0.15F) continue;
        const float clear = clearance(round, root, {0.0F, 1.0F});
        const float length =
            mix(0.15F, 1.0F, std::pow(dice(), 2.0F)) *
            std::min(0.55F * amount,
                     root.y > baseline - 0.15F * round.height && clear >= 2.0F ? HUGE_VALF : 0.1F + 0.08F * clear);
        const float radius = std::min(0.014F + 0.055F * length, 0.4F * round.stroke);
        if (length > 0.04F) icicles.push_back({root, length * round.height, radius * round.height});
    }
    return icicles;
}

}  // namespace

Crystals grow(const Text& text, const Surroundings& round, const Habit& habit, std::uint32_t key) {
    const float cell = 1.0F / (placement_of(round.map).cells_per_unit().y * round.height);
    const std::vector<Vec2> edge = round.places_between(0.0F, cell);
    // Small letters have coarser crystals, since finer ones could not be seen and would be too many.
    const float grain = std::clamp(cell / 0.011F, 1.0F, 4.0F);
    const float reach = habit.reach;
    Dice dice{key};
    Crystals grown;
    const auto add = [&](const CrystalLayer& layer, std::vector<Needle>& needles) {
        Grower(round, habit, layer, dice, needles).grow(edge);
    };
    add({true, 0.1F, 0.16F, 0.45F, 0.012F, 0.12F, 0.7F, 0.6F, grain}, grown.near);
    add({false, 0.011F * grain, 0.003F, 0.022F, 0.012F, 0.2F, 0.75F, 0.6F, grain}, grown.near);
    if (reach > 0.0F) {
        add({false, 0.06F, 0.18F * reach, 1.15F * reach, 0.019F, 0.3F, 0.97F, 1.0F, grain}, grown.near);
        add({false, 0.13F, 0.8F * reach, 1.8F * reach, 0.02F, 0.3F, 0.97F, 1.0F, 1.15F * grain}, grown.far);
    }
    grown.icicles = icicles_on(text, round, edge, habit.icicles, dice);
    return grown;
}

}  // namespace wm::frost
