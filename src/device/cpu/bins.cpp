#include "device/cpu/bins.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "device/cpu/splat.hpp"

namespace wm::cpu {
namespace {

constexpr int batch_instances = 4096;

template <typename Visit>
void with_mark_of(Product product, const Visit& visit) {
    if (product == Product::discs) return visit(DiscMark{});
    if (product == Product::streaks) return visit(StreakMark{});
    visit(SpriteMark{});
}

// Adds the marks of one row of instances that can be seen.
template <typename Mark>
void place(const float* const* planes, int count, Size target, std::vector<Placed<Mark>>& placed) {
    for (int x = 0; x < count; ++x) {
        if (planes[0][x] == 0.0F && planes[1][x] == 0.0F && planes[2][x] == 0.0F && planes[3][x] == 0.0F) continue;
        std::array<float, sizeof(Mark) / sizeof(float)> words;
        float sum = 0.0F;
#pragma GCC unroll 12
        for (std::size_t word = 0; word < words.size(); ++word) sum += words[word] = planes[word][x];
        if (!std::isfinite(sum)) continue;

        const auto mark = std::bit_cast<Mark>(words);
        const CellRange cells{first_cell_from(mark.low().x, target.width), first_cell_from(mark.low().y, target.height),
                              first_cell_from(mark.high().x, target.width),
                              first_cell_from(mark.high().y, target.height)};
        if (!cells.empty()) placed.push_back({mark, cells});
    }
}

}  // namespace

void Bins::fill(const Pass& pass, Workers& workers) {
    pass_ = &pass;
    const int width = pass.instance_grid.width;
    const int rows = (pass.instance_count + width - 1) / width;
    const int batch_rows = (batch_instances + width - 1) / width;
    batch_count_ = (rows + batch_rows - 1) / batch_rows;
    batches_.resize(std::max(batches_.size(), batch_count_));
    scratch_.resize(workers.count());

    with_mark_of(pass.kernel->product, [&]<typename Mark>(Mark) {
        // All of them now, so that a worker which misses one drawing does not allocate in the next.
        for (Scratch& scratch : scratch_) open<Mark>(scratch, batch_rows);
        workers.share(static_cast<int>(batch_count_), [&](int batch, int worker) {
            fill_batch<Mark>(batches_[batch], scratch_[worker], batch * batch_rows,
                             std::min(rows, (batch + 1) * batch_rows));
        });
    });
}

template <typename Mark>
void Bins::open(Scratch& scratch, int rows) const {
    const int width = pass_->instance_grid.width;
    auto& planes = scratch.inputs.results();
    scratch.inputs.open(*pass_, pass_->instance_grid, {0, width});
    scratch.planes.hold_at_least(planes.size() * pitch_for(width));
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        planes[plane] = scratch.planes.data() + plane * pitch_for(width);
    }
    std::get<std::vector<Placed<Mark>>>(scratch.marks).reserve(rows * width);
}

template <typename Mark>
void Bins::fill_batch(Batch& batch, Scratch& scratch, int top, int bottom) const {
    const int width = pass_->instance_grid.width;
    const Size target = pass_->targets[0]->spec.size;
    auto& placed = std::get<std::vector<Placed<Mark>>>(scratch.marks);
    placed.clear();
    for (int y = top; y < bottom; ++y) {
        if (scratch.inputs.seek(y, {}) == 0) continue;
        const int count = std::min(width, pass_->instance_count - y * width);
        scratch.inputs.run({0, count});
        place(scratch.inputs.results().data(), count, target, placed);
    }

    // A counting sort. Each band's entry is first its count, then its start, and at last its end.
    std::vector<int>& places = batch.band_ends;
    places.assign((target.height + band_rows - 1) / band_rows, 0);
    const auto for_each_band = [&](const auto& visit) {
        for (const Placed<Mark>& each : placed) {
            const int last = (each.cells.bottom - 1) / band_rows;
            for (int band = each.cells.top / band_rows; band <= last; ++band) visit(each, places[band]);
        }
    };
    for_each_band([](const Placed<Mark>&, int& count) { ++count; });
    int total = 0;
    for (int& entry : places) total += std::exchange(entry, total);

    auto& sorted = std::get<std::vector<Placed<Mark>>>(batch.marks);
    if (sorted.size() < static_cast<std::size_t>(total)) sorted.resize(total + total / 4);
    for_each_band([&](const Placed<Mark>& each, int& next) { sorted[next++] = each; });
}

void Bins::draw(const Band& band) const {
    with_mark_of(pass_->kernel->product, [&]<typename Mark>(Mark) { draw_marks<Mark>(band); });
}

template <typename Mark>
void Bins::draw_marks(const Band& band) const {
    const int index = band.top / band_rows;
    for (const Batch& batch : std::span(batches_).first(batch_count_)) {
        const int begin = index == 0 ? 0 : batch.band_ends[index - 1];
        const int count = batch.band_ends[index] - begin;
        if (count == 0) continue;
        splat(std::span(std::get<std::vector<Placed<Mark>>>(batch.marks)).subspan(begin, count), *pass_, band);
    }
}

}  // namespace wm::cpu
