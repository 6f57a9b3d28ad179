// A scatter pass's marks, sorted into the bands of rows that they touch. Within a band they keep their order.
#pragma once

#include <tuple>
#include <vector>

#include "device/cpu/inputs.hpp"
#include "device/cpu/marks.hpp"
#include "device/cpu/workers.hpp"

namespace wm::cpu {

class Bins {
  public:
    // Runs the kernel for every instance.
    void fill(const Pass& pass, Workers& workers);
    void draw(const Band& band) const;

  private:
    template <typename... Marks>
    using ListsOf = std::tuple<std::vector<Placed<Marks>>...>;
    using Lists = ListsOf<DiscMark, StreakMark, SpriteMark>;

    // The marks from some consecutive rows of instances. Each batch is sorted separately, so workers can run in
    // parallel.
    struct MarkBatch {
        Lists marks;
        std::vector<int> band_ends;
    };

    struct Scratch {
        Inputs inputs;
        AlignedFloats planes;  // the kernel's results for one batch
    };

    int make_marks(Scratch& scratch, int top, int bottom) const;
    int count_marks(MarkBatch& batch, const Rows& planes) const;
    template <typename Mark>
    void sort_marks(MarkBatch& batch, Rows planes) const;
    template <typename Mark>
    void draw_marks(const Band& band) const;

    const Pass* pass_ = nullptr;
    std::vector<MarkBatch> batches_;
    std::size_t batch_count_ = 0;
    std::size_t pitch_ = 0;  // floats from one of a batch's planes to the next
    std::vector<Scratch> scratch_;
};

}  // namespace wm::cpu
