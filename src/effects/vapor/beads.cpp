#include "effects/vapor/beads.hpp"

#include "effects/toolkit/distance.hpp"

namespace wm::vapor {
namespace {

constexpr float pixels_per_em = 110.0F;
constexpr float most_pixels = 2.5e6F;
constexpr float most_columns = 4000.0F;  // within a phone's largest texture
constexpr float crisp_stroke = 0.021F;   // the thickest that a logo's or a title's drops are sized for
constexpr float size_step = 0.82F;       // from one round of beads to the next
constexpr float any_reach = 1e9F;

// Values of a bead's `swallowed` that no wetness reaches. The first still lets a letter's pool absorb the bead, and the
// second does not.
constexpr float only_by_pool = 2.0F;
constexpr float never = 3.0F;

// One bead, laid out as grow_beads in water.glsl reads it.
struct Bead {
    Vec2 centre;
    float radius = 0.0F;  // when full
    float birth = 0.0F;   // the wetness at which it appears; below zero it is on dry glass too

    // A droplet that a larger neighbour swallows slides by `slide` and vanishes, from the wetness `swallowed` on.
    Vec2 slide{};
    float swallowed = only_by_pool;
    float weight = 1.0F;  // less for the lobes that make up one drop
};

// The size of the grid of depths, if it covered the whole canvas.
Size size_for(const Moment& m) {
    const float rows = std::min(std::clamp(pixels_per_em / m.text.em, 720.0F, 2160.0F), most_columns / m.extent.x);
    // A terminal prints small letters as real characters, which have no drops.
    if (is_coarse(m)) return m.grid(800.0F * 800.0F);
    return grid_of(std::min(rows * rows * m.extent.x, most_pixels), m.extent);
}

// Places beads by dart throwing: it tries random places, for the largest beads first, and keeps those that find room.
// Lengths are cells of the grid of depths.
class Packer {
  public:
    Packer(const Beading& beading, std::uint32_t key)
        : depths_(beading.depths), size_(beading.grid.size), key_(key), room_(depths_.size(), 1e4F) {}

    std::vector<Bead> beads;

    // Beads overhang the edge, as water does, and a few lie as much as `stray` beyond it.
    void fill_letters(float largest, float smallest, float stray) {
        const float broad = std::clamp(stray - 1.3F * largest, 0.0F, 1.5F * largest);
        for (float radius = largest; radius >= smallest; radius *= size_step) {
            const float rank = radius / largest;
            throw_round(radius, mix(1.4F, 2.2F, rank * rank), stray, [&](Vec2 at, float size) {
                const float depth = read(depths_, at);
                if (depth < -stray) return;
                const float spare = read(room_, at) - 1.1F * size - 0.7F * smallest;
                if (spare < 0.0F) return;
                // In a broad stroke, beads lie in clusters with bare glass between them.
                const float bare = shoals(at * (0.5F / largest));
                if (spare < 0.45F * broad * std::max(bare + 0.3F, 0.0F)) return;
                const bool is_astray = depth < 0.55F * size;
                if (is_astray && (chance() > 0.014F * (1.2F - rank) * (1.0F + depth / stray))) return;
                // Some stray beads, and a few of those inside a letter, can still be seen when the letter has pooled.
                const bool stays = is_astray ? chance() < 0.35F : depth > 1.2F * size && chance() < 0.16F;
                add({.centre = at,
                     .radius = size,
                     .birth = mix(0.09F, 0.18F, rank) + 0.2F * chance(),
                     .swallowed = stays ? never : only_by_pool},
                    smallest);
            });
        }
    }

    // Each size covers about the same share of the glass, as in real condensation (a "breath figure").
    void strew_mist(float largest, float smallest) {
        for (float radius = largest; radius >= smallest; radius *= size_step) {
            const float rank = radius / largest;
            throw_round(radius, mix(8.0F, 16.0F, rank), any_reach, [&](Vec2 at, float size) {
                if (chance() > 0.55F + 0.7F * shoals(at * (0.07F / largest))) return;
                if (-read(depths_, at) < 3.0F * size || read(room_, at) < 1.5F * size) return;
                const bool stays = chance() < 0.2F * rank;
                add({at, size, stays ? -0.2F : 0.03F + 0.15F * rank + 0.45F * chance()}, 0.7F * smallest);
            });
        }
    }

  private:
    float chance() { return unit_interval(scramble(key_ + throws_++)); }

    // Calls `attempt` at a random place in each square of a grid, whose pitch is `spacing` radii. It skips squares that
    // are certainly more than `reach` from any letter.
    template <typename Try>
    void throw_round(float radius, float spacing, float reach, const Try& attempt) {
        const float step = std::max(radius * spacing, 1.0F);
        const Vec2 squares = (size_.extent() - Vec2{1.0F, 1.0F}) / step;
        for (int row = 0; static_cast<float>(row) < squares.y; ++row) {
            for (Vec2 corner{0.0F, static_cast<float>(row)}; corner.x < squares.x; ++corner.x) {
                // A skipped square still draws its three random numbers, so that the other beads do not move.
                const float barren =
                    std::min((-read(depths_, corner * step) - reach - 2.0F) / step - 1.0F, squares.x - corner.x - 1.0F);
                if (barren >= 1.0F && corner.y + 1.0F < squares.y) {
                    const int passed = static_cast<int>(barren);
                    throws_ += 3 * passed;
                    corner.x += static_cast<float>(passed);
                }
                const Vec2 square = corner + Vec2{chance(), chance()};
                if (square.x < squares.x && square.y < squares.y)
                    attempt(square * step, radius * mix(size_step, 1.0F, chance()));
            }
        }
    }

    float read(const std::vector<float>& values, Vec2 at) const {
        const int x = std::min(static_cast<int>(at.x), size_.width - 2);
        const int y = std::min(static_cast<int>(at.y), size_.height - 2);
        const Vec2 part = at - Size{x, y}.extent();
        const float* upper = &values[static_cast<std::size_t>(y) * size_.width + x];
        const float* lower = upper + size_.width;
        return mix(mix(upper[0], upper[1], part.x), mix(lower[0], lower[1], part.x), part.y);
    }

    void add(Bead bead, float smallest) {
        take_room(bead);
        if (bead.radius < 2.2F * smallest) return beads.push_back(bead);
        if (bead.birth > 0.0F) add_forerunners(bead);
        // A large drop is never quite round: it sags, and is pinned by what it has swallowed.
        const Vec2 lean = Vec2{0.36F * chance() - 0.18F, 0.06F + 0.14F * chance()} * bead.radius;
        for (const auto& [shift, size, weight] : {std::array{0.5F, 1.0F, 0.7F}, std::array{-1.9F, 0.78F, 0.4F}}) {
            Bead& lobe = beads.emplace_back(bead);
            lobe.centre = bead.centre + lean * shift;
            lobe.radius *= size;
            lobe.weight = weight;
        }
    }

    // Adds three droplets that appear before this bead, and merge into it as it grows.
    void add_forerunners(const Bead& bead) {
        const float turn = chance();
        for (const float third : {0.0F, 0.33F, 0.67F}) {
            const float angle = 2.0F * std::numbers::pi_v<float> * (turn + third + 0.15F * chance());
            const Vec2 offset = Vec2{std::cos(angle), std::sin(angle)} * (bead.radius * mix(0.55F, 0.8F, chance()));
            beads.push_back({.centre = bead.centre + offset,
                             .radius = bead.radius * mix(0.3F, 0.5F, chance()),
                             .birth = bead.birth * mix(0.25F, 0.7F, chance()),
                             .slide = offset * -1.0F,
                             .swallowed = bead.birth + 0.03F + 0.08F * chance()});
        }
    }

    void take_room(const Bead& bead) {
        const Rect reach = Rect{bead.centre.x, bead.centre.y}.grown(2.6F * bead.radius + 2.0F);
        const CellRange cells = cells_under(reach, size_.extent(), size_);
        for (int y = cells.top; y < cells.bottom; ++y) {
            float* row = &room_[static_cast<std::size_t>(y) * size_.width];
            for (int x = cells.left; x < cells.right; ++x) {
                row[x] = std::min(row[x], length(Size{x, y}.extent() - bead.centre) - bead.radius);
            }
        }
    }

    const std::vector<float>& depths_;
    Size size_;
    std::uint32_t key_;
    std::uint32_t throws_ = 0;
    std::vector<float> room_;  // the distance to the nearest bead
};

// Depth falls evenly from the middle of a stroke to its edges, so its mean is a quarter of the thickness.
float mean_stroke(const std::vector<float>& depths) {
    double sum = 0.0;
    double count = 0.0;
    for (const float depth : depths) {
        sum += std::max(depth, 0.0F);
        count += depth > 0.0F ? 1.0 : 0.0;
    }
    return count > 0.0 ? static_cast<float>(4.0 * sum / count) : 1.0F;
}

// The share of the ink's right and lower edges that have more ink `gap` pixels beyond them.
float crowding(const Beading& made, int gap) {
    const std::vector<float>& depths = made.depths;
    float edges = 1.0F;
    float crowded = 0.0F;
    for (const int step : {1, made.grid.size.width}) {
        const auto reach = static_cast<std::size_t>(gap) * step;
        // A sample of the pixels is enough.
        for (std::size_t at = 0; at + reach + step < depths.size(); at += 3) {
            if (depths[at] <= 0.0F || depths[at + step] > 0.0F) continue;
            edges += 1.0F;
            crowded += depths[at + reach] > 0.0F ? 1.0F : 0.0F;
        }
    }
    return crowded / edges;
}

// Places on an edge that faces down, and that have no ink close below them.
std::vector<Vec2> find_ledges(const Beading& made, int stroke) {
    const int width = made.grid.size.width;
    const int height = made.grid.size.height;
    const auto depth = [&](int x, int y) {
        return made.depths[static_cast<std::size_t>(std::min(y, height - 1)) * width + x];
    };
    std::vector<Vec2> ledges;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += 1 + stroke / 3) {
            // A ledge needs ink above it too, which rules out corners, from which a drip would hang askew.
            const bool is_edge = depth(x, y) > 0.5F && depth(x, y + 1) <= 0.5F &&
                                 depth(x, std::max(y - stroke / 2, 0)) > 0.25F * static_cast<float>(stroke - 1);
            if (is_edge && -depth(x, y + 3 * stroke) > 2.7F * static_cast<float>(stroke))
                ledges.push_back(Size{x, y}.extent());
        }
    }
    // Water gathers at the lowest of those that are near each other.
    std::vector<Vec2> lowest;
    std::ranges::reverse(ledges);
    for (const Vec2 ledge : ledges) {
        const auto reach = static_cast<float>(stroke);
        const auto close_below =
            std::ranges::partition_point(lowest, [&](Vec2 other) { return other.y - ledge.y >= 3.0F * reach; });
        const auto is_beside = [&](Vec2 other) { return std::abs(other.x - ledge.x) < 3.5F * reach; };
        if (std::none_of(close_below, lowest.end(), is_beside)) lowest.push_back(ledge);
    }
    return lowest;
}

}  // namespace

float Beading::room_below(Vec2 place) const {
    const Vec2 pixel = grid.area.extent() / grid.size.extent();
    const Vec2 at = place - grid.area.corner();
    const int x = std::clamp(static_cast<int>(at.x / pixel.x), 0, grid.size.width - 1);
    const float margin = 2.2F * drip_radius;
    for (int y = std::max(static_cast<int>((at.y + 1.5F * margin) / pixel.y), 0); y < grid.size.height; ++y) {
        if (-depths[static_cast<std::size_t>(y) * grid.size.width + x] < margin)
            return static_cast<float>(y) * pixel.y - at.y;
    }
    return std::numeric_limits<float>::max();
}

Beading place_beads(const Moment& m, float drop_size) {
    Beading made;
    made.grid = m.within_area(size_for(m));
    made.depths = signed_distances(m.text.draw(made.grid));
    const Vec2 pixel = made.grid.area.extent() / made.grid.size.extent();
    // Water that suits a broad stroke would close narrow counters, as in a heavy face or a dense character.
    const float broad = mean_stroke(made.depths);
    made.tightness = smoothstep(0.12F, 0.36F, crowding(made, static_cast<int>(0.9F * broad)));
    const float thickest = is_crisp(m) ? crisp_stroke / pixel.y : any_reach;
    const float stroke = std::min(broad * mix(1.0F, 0.55F, made.tightness), thickest);
    made.ledges = find_ledges(made, static_cast<int>(std::min(stroke, 0.025F / pixel.y)) + 1);

    // A coarse screen could not show the smallest beads.
    const float largest = drop_size * std::min(0.6F * stroke, 0.017F / pixel.y);
    const float least_share = is_coarse(m) ? 0.45F : 0.16F;
    const float mist = drop_size * std::clamp(0.5F * stroke * pixel.y, 0.0065F, 0.012F) / pixel.y;
    made.width = broad * pixel.y;
    made.stroke = stroke * pixel.y;
    made.drip_radius = drop_size * std::clamp(0.5F * made.stroke, 0.003F, 0.012F);
    Packer packer(made, m.key(bead_stream));
    packer.fill_letters(largest, std::max(least_share * largest, std::min(0.0014F / pixel.y, 0.6F * largest)),
                        mix(0.3F, 0.7F, smoothstep(0.015F, 0.04F, stroke * pixel.y)) * stroke);
    made.letter_count = packer.beads.size();
    packer.strew_mist(mist, (is_coarse(m) ? 0.9F : 0.38F) * mist);

    const auto on_canvas = [&](Vec2 at) { return made.grid.area.corner() + (at + Vec2{0.5F, 0.5F}) * pixel; };
    for (Bead& bead : packer.beads) {
        bead.centre = on_canvas(bead.centre);
        bead.slide = bead.slide * pixel;
        bead.radius *= pixel.y;
    }
    made.instances.upload(m.device, packer.beads);
    for (Vec2& ledge : made.ledges) ledge = on_canvas(ledge);
    for (float& depth : made.depths) depth *= pixel.y;
    return made;
}

}  // namespace wm::vapor
