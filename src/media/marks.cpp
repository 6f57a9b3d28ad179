#include "media/marks.hpp"

#include <array>
#include <cstring>
#include <span>
#include <utility>

namespace wm {
namespace {

using Rgb = std::array<int, 3>;  // straight, 0 to 255

constexpr int solid = 200;  // alpha
// Distances between colours, of 255. Shading stays under the first, and a mark passes the second.
constexpr float shading = 48.0F;
constexpr float mark = 92.0F;
// Shares of a part's rim. A colour under the first is a speck. White or black under the second is a mark that runs off
// the edge of its card.
constexpr float speck_share = 0.005F;
constexpr float edge_mark_share = 0.15F;
constexpr float other_colours_share = 0.004F;  // of the ink, from which a logo has more than one colour
constexpr float seam_share = 0.014F;           // of the shorter side: half the gap between two colours
constexpr std::size_t rim_samples = 256;

Rgb colour_at(const Picture& picture, std::size_t at) {
    const std::uint8_t* const pixel = &picture.rgba[4 * at];
    if (pixel[3] == 255) return {pixel[0], pixel[1], pixel[2]};
    const auto straight = [&](int channel) { return std::min(255 * pixel[channel] / std::max<int>(pixel[3], 1), 255); };
    return {straight(0), straight(1), straight(2)};
}

float distance(Rgb a, Rgb b) {
    const auto squared = [&](int channel) {
        return static_cast<float>((a[channel] - b[channel]) * (a[channel] - b[channel]));
    };
    return std::sqrt(0.3F * squared(0) + 0.5F * squared(1) + 0.2F * squared(2));
}

int code_of(Rgb colour, int bits) {
    const auto high = [&](int channel) { return colour[channel] >> (8 - bits); };
    return (high(0) << (2 * bits)) + (high(1) << bits) + high(2);
}

// 1 for near white, -1 for near black, and otherwise 0.
int extreme_of(Rgb colour) {
    return std::ranges::min(colour) > 215 ? 1 : -static_cast<int>(std::ranges::max(colour) < 50);
}

// The colours of a part's body, from those of its rim.
std::vector<Rgb> body_colours(std::vector<Rgb> rim) {
    constexpr int bits = 4;
    std::ranges::sort(rim, {}, [](Rgb colour) { return std::pair(code_of(colour, bits), colour); });
    const auto total = static_cast<float>(rim.size());
    std::array<float, 3> extremes{};
    for (const Rgb colour : rim) extremes[1 + extreme_of(colour)] += 1.0F;
    std::vector<Rgb> colours;
    for (std::size_t first = 0, end = 0; first < rim.size(); first = end) {
        while (end < rim.size() && code_of(rim[end], bits) == code_of(rim[first], bits)) ++end;
        const Rgb colour = rim[(first + end) / 2];
        const bool is_mark = extreme_of(colour) != 0 && extremes[1 + extreme_of(colour)] < edge_mark_share * total;
        if (!is_mark && static_cast<float>(end - first) >= speck_share * total) colours.push_back(colour);
    }
    return colours;
}

class MarkFinder {
  public:
    explicit MarkFinder(Artwork& artwork) : artwork_(artwork), size_(artwork.picture.size), is_seen_(size_.area()) {}

    // Gives the colours of all the rims.
    std::vector<Rgb> run() {
        std::vector<Rgb> rims;
        for (std::uint32_t at = 0; at < size_.area(); ++at) {
            if (is_seen_[at] != 0 || alpha(at) == 0) continue;
            gather_part(at);
            std::vector<Rgb> rim;
            for (const std::uint32_t pixel : part_) {
                if (is_on_rim(pixel)) rim.push_back(colour_at(artwork_.picture, pixel));
            }
            rims.insert(rims.end(), rim.begin(), rim.end());
            cut(body_colours(std::move(rim)), at + 1);
        }
        return rims;
    }

  private:
    static constexpr int known_bits = 6;
    // How much of a colour stays, in the part for which it was last worked out.
    struct Known {
        std::uint32_t part = 0;
        float kept = 1.0F;
    };

    int alpha(std::size_t at) const { return artwork_.silhouette.pixels[at]; }

    // All the pixels that are joined to this one.
    void gather_part(std::uint32_t first) {
        const auto width = static_cast<std::uint32_t>(size_.width);
        const auto visit = [&](bool is_within, std::uint32_t at) {
            if (is_within && alpha(at) > 0 && std::exchange(is_seen_[at], 1) == 0) part_.push_back(at);
        };
        part_.clear();
        visit(true, first);
        for (std::size_t next = 0; next < part_.size();) {
            const std::uint32_t at = part_[next++];
            visit(at % width > 0, at - 1);
            visit(at % width + 1 < width, at + 1);
            visit(at >= width, at - width);
            visit(at + width < size_.area(), at + width);
        }
    }

    // The outermost solid pixels may be mixed with a background that has been taken away, so these lie just inside
    // them.
    bool is_on_rim(std::uint32_t at) const {
        const int x = static_cast<int>(at) % size_.width;
        const int y = static_cast<int>(at) / size_.width;
        const auto is_enclosed = [&](int by) {
            const std::size_t rows = Size{size_.width, by}.area();
            return x >= by && y >= by && x + by < size_.width && y + by < size_.height &&
                   std::min({alpha(at - by), alpha(at + by), alpha(at - rows), alpha(at + rows)}) >= solid;
        };
        return alpha(at) >= solid && !is_enclosed(2) && is_enclosed(1);
    }

    void cut(std::span<const Rgb> body, std::uint32_t part) {
        if (body.empty()) return;
        for (const std::uint32_t at : part_) {
            // A faint pixel's colour is mostly rounding.
            if (alpha(at) < solid / 4) continue;
            const Rgb colour = colour_at(artwork_.picture, at);
            Known& known = known_[code_of(colour, known_bits)];
            if (std::exchange(known.part, part) != part) {
                float nearest = mark;
                for (const Rgb own : body) nearest = std::min(nearest, distance(colour, own));
                known.kept = smoothstep(mark, shading, nearest);
            }
            artwork_.cut_out.pixels[at] = static_cast<std::uint8_t>(known.kept * static_cast<float>(alpha(at)));
        }
    }

    Artwork& artwork_;
    Size size_;
    std::vector<std::uint8_t> is_seen_;
    std::vector<std::uint32_t> part_;
    std::vector<Known> known_ = std::vector<Known>(1U << (3 * known_bits));
};

// The least or the greatest of each 3 × 3 pixels.
template <typename Pick>
Coverage filtered(Coverage levels, const Pick& pick) {
    for (const std::size_t step : {1, levels.size.width}) {
        const std::vector<std::uint8_t> before = levels.pixels;
        for (std::size_t at = step; at + step < before.size(); ++at)
            levels.pixels[at] = pick(pick(before[at - step], before[at + step]), before[at]);
    }
    return levels;
}

// Where two marks meet, their mixed pixels may have the body's colour, so such hairlines are cut out too. Gives 255 for
// the pixels that are well clear of every mark.
Coverage join_marks(Artwork& artwork) {
    const std::vector<std::uint8_t>& whole = artwork.silhouette.pixels;
    Coverage kept = artwork.cut_out;
    for (std::size_t at = 0; at < whole.size(); ++at) kept.pixels[at] += 255 - whole[at];
    const Coverage shrunk = filtered(std::move(kept), std::ranges::min);
    const Coverage opened = filtered(shrunk, std::ranges::max);
    for (std::size_t at = 0; at < whole.size(); ++at)
        artwork.cut_out.pixels[at] = std::max(opened.pixels[at] + whole[at] - 255, 0);
    return filtered(shrunk, std::ranges::min);
}

// Colours that all reach the rim, as a flag's stripes do, would merge into one slab, so a gap parts them.
void cut_seams(Artwork& artwork, const Coverage& clear_of_marks) {
    const auto [width, height] = artwork.picture.size;
    const int reach = std::max(static_cast<int>(seam_share * static_cast<float>(std::min(width, height))), 1);
    const int slant = (7 * reach + 5) / 10;
    const std::vector<std::uint8_t> body = artwork.cut_out.pixels;
    const std::uint8_t* const rgba = artwork.picture.rgba.data();
    for (int y = reach; y < height - reach; ++y) {
        for (int x = reach; x < width - reach; ++x) {
            const int at = y * width + x;
            float contrast = 0.0F;
            for (const int step : {reach, reach * width, slant * (width + 1), slant * (width - 1)}) {
                const std::size_t before = at - step;
                const std::size_t after = at + step;
                if (std::min(body[before], body[after]) < solid ||
                    std::min(clear_of_marks.pixels[before], clear_of_marks.pixels[after]) < 255 ||
                    std::memcmp(&rgba[4 * before], &rgba[4 * after], 3) == 0)
                    continue;
                contrast =
                    std::max(contrast, distance(colour_at(artwork.picture, before), colour_at(artwork.picture, after)));
            }
            artwork.cut_out.pixels[at] =
                static_cast<std::uint8_t>(smoothstep(mark, shading, contrast) * static_cast<float>(body[at]));
        }
    }
}

bool has_one_colour(const Artwork& artwork) {
    const auto level = [](float value) { return static_cast<int>(255.0F * value); };
    const Rgb mean{level(artwork.mean.red), level(artwork.mean.green), level(artwork.mean.blue)};
    float inked = 0.0F;
    float others = 0.0F;
    for (std::size_t at = 0; at < artwork.silhouette.pixels.size(); at += 3) {
        if (artwork.silhouette.pixels[at] < 255) continue;
        inked += 1.0F;
        others += distance(colour_at(artwork.picture, at), mean) > 0.6F * shading ? 1.0F : 0.0F;
    }
    return others <= other_colours_share * inked;
}

}  // namespace

void find_marks(Artwork& artwork) {
    artwork.cut_out = artwork.silhouette;
    artwork.has_one_colour = has_one_colour(artwork);
    if (artwork.has_one_colour) return artwork.rim.push_back(artwork.mean);
    const std::vector<Rgb> rim = MarkFinder(artwork).run();
    cut_seams(artwork, join_marks(artwork));
    for (std::size_t at = 0; at < rim.size(); at += rim.size() / rim_samples + 1)
        artwork.rim.push_back(rgb(static_cast<unsigned>(code_of(rim[at], 8))));
}

}  // namespace wm
