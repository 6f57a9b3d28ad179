#include "effects/toolkit/inflation/inflation.hpp"

#include <array>

namespace wm {
namespace {

constexpr int sweeps = 26;
constexpr float relaxation = 1.62F;
constexpr float solved_directly = 4.0F;  // in cells; a shape that is no deeper needs no first guess from a coarser grid

// A bilinear sample. `at` is measured in cells from the centre of the first cell.
float sampled(const std::vector<float>& values, Size size, Vec2 at) {
    const Vec2 within{std::clamp(at.x, 0.0F, size.extent().x - 1.001F),
                      std::clamp(at.y, 0.0F, size.extent().y - 1.001F)};
    const Size corner{static_cast<int>(within.x), static_cast<int>(within.y)};
    const float* upper = &values[Size{size.width, corner.height}.area() + corner.width];
    const float* lower = upper + size.width;
    const Vec2 part = within - corner.extent();
    return mix(mix(upper[0], upper[1], part.x), mix(lower[0], lower[1], part.x), part.y);
}

// Solves for u by red-black over-relaxation, starting from the solution on a coarser grid. It is zero outside the
// shape.
std::vector<float> solved(const std::vector<float>& depths, Size size) {
    const Size half{size.width / 2, size.height / 2};
    std::vector<float> coarse;
    if (std::min(half.width, half.height) > 4 && std::ranges::max(depths) > solved_directly) {
        for (int y = 0; y < half.height; ++y) {
            for (int x = 0; x < half.width; ++x)
                coarse.push_back(0.5F * sampled(depths, size, Size{x, y}.extent() * 2.0F + Vec2{0.5F, 0.5F}));
        }
        coarse = solved(coarse, half);
    }

    // Where the shape's edge passes between a cell and its neighbour, it is nearer than a whole cell, so the condition
    // u = 0 gets more weight in proportion.
    struct Unknown {
        int cell;
        float per_weight;
    };
    std::array<std::vector<Unknown>, 2> unknowns;  // the red cells and the black ones, as on a chessboard
    std::vector<float> u(depths.size());
    for (int y = 1; y + 1 < size.height; ++y) {
        for (int x = 1; x + 1 < size.width; ++x) {
            const int cell = y * size.width + x;
            if (depths[cell] <= 0.0F) continue;
            float weight = 0.0F;
            for (const int step : {-1, 1, -size.width, size.width})
                weight += 1.0F - std::min(depths[cell + step], 0.0F) / std::max(depths[cell], 1e-3F);
            unknowns.at((x + y) % 2).push_back({cell, 1.0F / weight});
            if (!coarse.empty())
                u[cell] = 4.0F * sampled(coarse, half, (Size{x, y}.extent() - Vec2{0.5F, 0.5F}) / 2.0F);
        }
    }
    for (int sweep = 0; sweep < 2 * sweeps; ++sweep) {
        for (const auto [cell, per_weight] : unknowns.at(sweep % 2))
            u[cell] += relaxation *
                       ((u[cell - 1] + u[cell + 1] + u[cell - size.width] + u[cell + size.width] + 1.0F) * per_weight -
                        u[cell]);
    }
    return u;
}

}  // namespace

std::vector<float> softened(std::vector<float> values, Size size, int reach) {
    const auto width = static_cast<std::size_t>(size.width);
    const float share = 1.0F / static_cast<float>(2 * reach + 1);
    std::vector<float> rows(values.size());
    std::vector<float> padded;
    for (int pass = 0; pass < 2 && reach > 0; ++pass) {
        std::ranges::fill(rows, 0.0F);
        for (int y = 0; y < size.height; ++y) {
            padded.assign(reach, values[y * width]);
            padded.insert(padded.end(), &values[y * width], &values[y * width] + width);
            padded.insert(padded.end(), reach, padded.back());
            for (int tap = 0; tap <= 2 * reach; ++tap) {
                for (std::size_t x = 0; x < width; ++x) rows[y * width + x] += share * padded[x + tap];
            }
        }
        std::ranges::fill(values, 0.0F);
        for (int y = 0; y < size.height; ++y) {
            for (int tap = -reach; tap <= reach; ++tap) {
                const float* row = &rows[std::clamp(y + tap, 0, size.height - 1) * width];
                for (std::size_t x = 0; x < width; ++x) values[y * width + x] += share * row[x];
            }
        }
    }
    return values;
}

std::vector<float> inflated(const std::vector<float>& depths, Size size) {
    std::vector<float> u = solved(depths, size);
    // At depth d in a straight stroke, u is d (s - d / 2), where s is its slope at the edge. Estimate s from the cells
    // inside, and use the same formula to continue u outside.
    std::vector<float> slopes(u.size());
    std::vector<float> weights(u.size());
    for (std::size_t cell = 0; cell < u.size(); ++cell) {
        const float depth = depths[cell];
        if (depth <= 0.0F) continue;
        weights[cell] = depth / (1.0F + depth * depth * depth * depth / 16.0F);
        slopes[cell] = weights[cell] * (u[cell] / depth + 0.5F * depth);
    }
    slopes = softened(std::move(slopes), size, 4);
    weights = softened(std::move(weights), size, 4);
    const float usual = std::sqrt(std::ranges::max(u));
    for (std::size_t cell = 0; cell < u.size(); ++cell) {
        const float slope = (slopes[cell] + 1e-3F * usual) / (weights[cell] + 1e-3F);
        if (depths[cell] <= 0.0F) u[cell] = depths[cell] * (slope - 0.5F * depths[cell]);
    }
    return u;
}

}  // namespace wm
