#include "effects/toolkit/distance.hpp"

#include <cmath>

namespace wm {
namespace {

constexpr float far = 1e9F;  // squared pixels

// Replaces each f(i) with the least f(j) + (i - j)^2, by tracing the lower envelope of those parabolas.
class Envelope {
  public:
    void apply(float* values, int count) {
        parabolas_.clear();
        for (int at = 0; at < count; ++at) {
            // A run of zeros stays as it is, and only its ends can be nearest to anything else.
            const bool is_buried = at > 0 && at + 1 < count && values[at - 1] + values[at] + values[at + 1] == 0.0F;
            if (values[at] < far && !is_buried) add({static_cast<float>(at), values[at]});
        }
        if (parabolas_.empty()) return;
        auto lowest = parabolas_.begin();
        for (int at = 0; at < count; ++at) {
            if (values[at] == 0.0F) continue;
            const auto x = static_cast<float>(at);
            while (lowest + 1 != parabolas_.end() && (lowest + 1)->from < x) ++lowest;
            values[at] = lowest->height + (x - lowest->apex) * (x - lowest->apex);
        }
    }

  private:
    struct Parabola {
        float apex;
        float height;
        float from = -far;  // where it becomes the lowest
    };

    void add(Parabola next) {
        for (; !parabolas_.empty(); parabolas_.pop_back()) {
            const Parabola& last = parabolas_.back();
            next.from = 0.5F * ((next.height - last.height) / (next.apex - last.apex) + next.apex + last.apex);
            if (next.from > last.from) break;
        }
        parabolas_.push_back(next);
    }

    std::vector<Parabola> parabolas_;
};

// Rounds each pixel that is partly covered, along with its four neighbours, to ink or to ground. Such a tinted area,
// like an emoji's eye, would otherwise count as an edge.
Coverage without_tints(const Coverage& coverage) {
    Coverage plain = coverage;
    const auto width = static_cast<std::size_t>(coverage.size.width);
    const auto is_partial = [&](std::size_t at) { return coverage.pixels[at] % 255 != 0; };
    for (std::size_t at = width; at + width < coverage.pixels.size(); ++at) {
        if (is_partial(at) && is_partial(at - 1) && is_partial(at + 1) && is_partial(at - width) &&
            is_partial(at + width))
            plain.pixels[at] = coverage.pixels[at] < 128 ? 0 : 255;
    }
    return plain;
}

// The squared distance from each pixel to the nearest one that has any ink, or any ground if `to_ink` is false.
std::vector<float> squared_distances(const Coverage& coverage, bool to_ink) {
    const auto [width, height] = coverage.size;
    std::vector<float> squares(coverage.pixels.size());
    const std::uint8_t none = to_ink ? 0 : 255;
    std::ranges::transform(coverage.pixels, squares.begin(),
                           [&](std::uint8_t level) { return level == none ? far : 0.0F; });
    // Within a column it is enough to count pixels down and then up, which goes through memory in order.
    const auto row = static_cast<std::size_t>(width);
    for (std::size_t at = row; at < squares.size(); ++at) squares[at] = std::min(squares[at], squares[at - row] + 1.0F);
    for (std::size_t at = squares.size(); at-- > row;)
        squares[at - row] = std::min(squares[at - row], squares[at] + 1.0F);
    for (float& steps : squares) steps = std::min(steps * steps, far);
    Envelope envelope;
    for (int y = 0; y < height; ++y) envelope.apply(&squares[y * row], width);
    return squares;
}

}  // namespace

std::vector<float> signed_distances(const Coverage& coverage) {
    const Coverage plain = without_tints(coverage);
    std::vector<float> distances = squared_distances(plain, false);
    const std::vector<float> outside = squared_distances(plain, true);
    for (std::size_t pixel = 0; pixel < distances.size(); ++pixel) {
        const float whole = std::sqrt(distances[pixel]) - std::sqrt(outside[pixel]);
        // The edge passes through a partly covered pixel, so its coverage gives the distance.
        distances[pixel] = whole != 0.0F ? whole : static_cast<float>(plain.pixels[pixel]) / 255.0F - 0.5F;
    }
    return distances;
}

}  // namespace wm
