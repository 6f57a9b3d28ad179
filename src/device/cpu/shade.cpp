#include "device/cpu/shade.hpp"

#include <algorithm>

namespace wm::cpu {
namespace {

// Inputs and results of this many cells stay in the first-level cache between the steps.
constexpr int longest_run = 512;

}  // namespace

void Shader::open(const Pass& pass) {
    pass_ = &pass;
    outputs_ = pass.kernel->output_channels.size();
    const Size grid = pass.targets[0]->spec.size;
    inputs_.open(pass, grid, {pass.region.left, pass.region.right});
    results_.hold_at_least(4 * outputs_ * pitch_for(grid.width));
}

void Shader::shade(const Band& band) {
    const CellRange& region = pass_->region;
    const Columns columns{region.left, region.right};
    const Tiling& tiling = cells_of(pass_->targets[0]).tiling();

    for (int y = std::max(band.top, region.top); y < std::min(band.bottom, region.bottom); ++y) {
        const TileSet live = inputs_.seek(y, band) & tiling.touched_by(columns);
        std::array<Row, max_kernel_outputs> rows;
        for (std::size_t output = 0; output < outputs_; ++output) {
            Cells& target = cells_of(pass_->targets[output]);
            rows[output] = target.row(y, band);
            if (pass_->blend == Blend::replace) target.erase(rows[output], ~live, columns);
            *rows[output].occupied |= live;
        }
        tiling.for_each_run(live, columns, [&](Columns run) {
            while (run.count() > 0) {
                const int right = std::min(run.right, round_down_to_lanes(run.left) + longest_run);
                shade_run({run.left, right}, y, rows);
                run.left = right;
            }
        });
    }
}

void Shader::shade_run(Columns run, int y, const std::array<Row, max_kernel_outputs>& rows) {
    const int width = pass_->targets[0]->spec.size.width;
    const bool whole_vectors = run.left % widest_lanes == 0 && (run.right % widest_lanes == 0 || run.right == width);
    const auto is_direct = [&](const Row& row) {
        return whole_vectors && pass_->blend == Blend::replace && row.bytes == nullptr;
    };

    auto& results = inputs_.results();
    for (std::size_t plane = 0; plane < 4 * outputs_; ++plane) {
        const Row& row = rows[plane / 4];
        results[plane] = is_direct(row) ? row.planes[plane % 4] : results_.data() + plane * pitch_for(width);
    }
    inputs_.run(run);

    for (std::size_t output = 0; output < outputs_; ++output) {
        if (is_direct(rows[output])) continue;
        const float* const* made = &results[4 * output];
        deliver({made[0], made[1], made[2], made[3]}, rows[output], run,
                {pass_->kernel->output_channels[output], pass_->blend, pass_->dither, y});
    }
}

}  // namespace wm::cpu
