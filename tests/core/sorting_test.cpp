#include "core/sorting.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/random.hpp"

namespace wm {
namespace {

TEST(Sorting, AgreesWithAStableSortAtEveryLength) {
    using Item = std::pair<int, std::uint32_t>;
    std::vector<Item> items;
    for (std::uint32_t place = 0; place < 70; ++place) {
        std::vector<Item> sorted = items;
        std::vector<Item> expected = items;
        sort_by(sorted, &Item::first);
        std::ranges::stable_sort(expected, {}, &Item::first);
        EXPECT_EQ(sorted, expected);
        items.emplace_back(static_cast<int>(scramble(place + 1) % 9) - 4, place);
    }
}

}  // namespace
}  // namespace wm
