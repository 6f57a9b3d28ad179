#include "device/cpu/bins.hpp"

#include <cstring>
#include <utility>

#include "device/cpu/splat.hpp"

namespace wm::cpu {
namespace {

constexpr int batch_instances = 2048;
constexpr int narrow_grid = 256;

template <typename Visit>
void with_mark_of(Product product, const Visit& visit) {
    if (product == Product::discs) return visit(DiscMark{});
    if (product == Product::streaks) return visit(StreakMark{});
    visit(SpriteMark{});
}

int cell_in(const Rows& planes, int side, int mark) {
    return static_cast<int>(planes[first_plane_of_cells + side][mark]);
}

struct BandRange {
    int first;
    int last;
};

// Those that show any of the rows from `top` up to `bottom`, in their margins too.
BandRange bands_with(int top, int bottom, const CellBuffer& target) {
    const auto band_of = [](int row) { return static_cast<int>(static_cast<unsigned>(row) / band_rows); };
    return {band_of(std::max(top - target.margin(), 0)),
            band_of(std::min(bottom + target.margin(), target.spec.size.height) - 1)};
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

    // The same for all narrow grids, so that one whose width changes needs no more memory.
    pitch_ = pitch_for(batch_instances + std::max(width, narrow_grid));
    // All of them now, so that a worker which misses one drawing does not allocate in the next.
    for (Scratch& scratch : scratch_) {
        scratch.inputs.open(pass, {0, width});
        scratch.planes.hold_at_least(planes_of_marks * pitch_);
    }

    workers.share(static_cast<int>(batch_count_), [&](int batch, int worker) {
        const int count = make_marks(scratch_[worker], batch * batch_rows, std::min(rows, (batch + 1) * batch_rows));
        const Rows planes{scratch_[worker].planes.data(), pitch_, count};
        bound_marks(planes, pass.kernel->product, pass.targets[0]->spec.size);
        with_mark_of(pass.kernel->product, [&]<typename Mark>(Mark) { sort_marks<Mark>(batches_[batch], planes); });
    });
}

// Runs the kernel on these rows, with each one's results after the last's, and says how many there are.
int Bins::make_marks(Scratch& scratch, int top, int bottom) const {
    const int width = pass_->instance_grid.width;
    auto& planes = scratch.inputs.results();
    int made = 0;
    for (int y = top; y < bottom; ++y) {
        if (scratch.inputs.seek(y, {}) == 0) continue;
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            planes[plane] = scratch.planes.data() + plane * pitch_ + made;
        }
        const int count = std::min(width, pass_->instance_count - y * width);
        scratch.inputs.run({0, count});
        made += count;
    }
    return made;
}

// Leaves each band's start in `band_ends`, and says how many places they need in all.
int Bins::count_marks(MarkBatch& batch, const Rows& planes) const {
    const CellBuffer& target = cells_of(pass_->targets[0]);
    std::vector<int>& places = batch.band_ends;
    places.assign((target.spec.size.height + band_rows - 1) / band_rows + 1, 0);
    // First, how many more marks each band has than the one above.
    for (int mark = 0; mark < planes.width; ++mark) {
        const int bottom = cell_in(planes, 3, mark);
        if (bottom == 0) continue;
        const auto [first, last] = bands_with(cell_in(planes, 1, mark), bottom, target);
        ++places[first];
        --places[last + 1];
    }
    int count = 0;
    int total = 0;
    for (int& entry : places) {
        count += std::exchange(entry, total);
        total += count;
    }
    return total;
}

// A counting sort.
template <typename Mark>
void Bins::sort_marks(MarkBatch& batch, const Rows planes) const {
    const auto total = static_cast<std::size_t>(count_marks(batch, planes));
    auto& sorted = std::get<std::vector<Placed<Mark>>>(batch.marks);
    // There is room for every mark to lie in two bands, or in more where there are few, so that they can move.
    const std::size_t usual = std::max<std::size_t>(2, 8 / batch_count_) * pitch_;
    if (sorted.size() < std::max(total, usual)) sorted.resize(total > usual ? total + total / 2 : usual);

    const CellBuffer& target = cells_of(pass_->targets[0]);
    Placed<Mark>* const first = sorted.data();
    int* const next = batch.band_ends.data();
    for (int mark = 0; mark < planes.width; ++mark) {
        const int bottom = cell_in(planes, 3, mark);
        if (bottom == 0) continue;
        const int top = cell_in(planes, 1, mark);
        const BandRange bands = bands_with(top, bottom, target);
        for (int band = bands.first; band <= bands.last; ++band) {
            Placed<Mark>& placed = first[next[band]++];
            placed.left = cell_in(planes, 0, mark);
            placed.top = top;
            placed.right = cell_in(planes, 2, mark);
            placed.bottom = bottom;
            auto* bytes = reinterpret_cast<std::byte*>(&placed.mark);
#pragma GCC unroll 14
            for (int word = 0; word < static_cast<int>(sizeof(Mark) / sizeof(float)); ++word) {
                std::memcpy(bytes + word * sizeof(float), planes[word] + mark, sizeof(float));
            }
        }
    }
}

void Bins::draw(const Band& band) const {
    with_mark_of(pass_->kernel->product, [&]<typename Mark>(Mark) { draw_marks<Mark>(band); });
}

template <typename Mark>
void Bins::draw_marks(const Band& band) const {
    const int index = band.top / band_rows;
    const Band rows = cells_of(pass_->targets[0]).with_margin(band);
    for (const MarkBatch& batch : std::span(batches_).first(batch_count_)) {
        const int begin = index == 0 ? 0 : batch.band_ends[index - 1];
        const int count = batch.band_ends[index] - begin;
        if (count == 0) continue;
        splat(std::span(std::get<std::vector<Placed<Mark>>>(batch.marks)).subspan(begin, count), *pass_, rows);
    }
}

}  // namespace wm::cpu
