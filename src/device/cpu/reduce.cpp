#include "device/cpu/reduce.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "device/cpu/cell_buffer.hpp"

namespace wm::cpu {
namespace {

// Sixteen running values, which the compiler can keep in vectors without changing the order of any sum.
template <typename Combine>
float fold(CellBuffer& source, int channel, float start, const Combine& combine) {
    const int width = source.spec.size.width;
    const int whole = round_down_to_lanes(width);
    double result = start;
    for (int y = 0; y < source.spec.size.height; ++y) {
        const float* cells = source.row(y).planes[channel];
        std::array<float, widest_lanes> running;
        running.fill(start);
        for (int x = 0; x < whole; x += widest_lanes) {
#pragma GCC unroll 16
            for (int lane = 0; lane < widest_lanes; ++lane) running[lane] = combine(running[lane], cells[x + lane]);
        }
        for (const double part : running) result = combine(result, part);
        for (int x = whole; x < width; ++x) result = combine(result, static_cast<double>(cells[x]));
    }
    return static_cast<float>(result);
}

float probe(CellBuffer& source, int channel, Vec2 uv) {
    const Size size = source.spec.size;
    const Vec2 at = Vec2{std::clamp(uv.x, 0.0F, 1.0F), std::clamp(uv.y, 0.0F, 1.0F)} * size.extent() - Vec2{0.5F, 0.5F};
    const Vec2 corner{std::floor(at.x), std::floor(at.y)};
    const auto cell = [&](int dx, int dy) {
        const FieldRow row = source.row(std::clamp(static_cast<int>(corner.y) + dy, 0, size.height - 1));
        return row.planes[channel][std::clamp(static_cast<int>(corner.x) + dx, 0, size.width - 1)];
    };
    const Vec2 part = at - corner;
    return mix(mix(cell(0, 0), cell(1, 0), part.x), mix(cell(0, 1), cell(1, 1), part.x), part.y);
}

float reduced(const Pass& pass, int channel) {
    CellBuffer& source = cells_of(pass.bindings.inputs[0]);
    if (pass.reduction == Reduction::probe) return probe(source, channel, pass.probe_at);
    if (pass.reduction == Reduction::sum) return fold(source, channel, 0.0F, [](auto a, auto b) { return a + b; });
    return fold(source, channel, std::numeric_limits<float>::lowest(), [](auto a, auto b) { return a > b ? a : b; });
}

}  // namespace

void reduce(const Pass& pass) {
    CellBuffer& target = cells_of(pass.targets[0]);
    const FieldRow result = target.row(0);
    for (int channel = 0; channel < target.spec.channels; ++channel) result.planes[channel][0] = reduced(pass, channel);
    *result.occupied = all_tiles;
}

}  // namespace wm::cpu
