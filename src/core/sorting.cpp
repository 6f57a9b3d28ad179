#include "core/sorting.hpp"

#include <algorithm>
#include <numeric>

namespace wm {

std::vector<std::size_t> ascending_order(const std::vector<double>& keys) {
    std::vector<std::size_t> order(keys.size());
    std::vector<std::size_t> merged(keys.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    const auto by_key = [&](std::size_t a, std::size_t b) { return keys[a] < keys[b]; };
    const auto at = [&](std::size_t place) { return order.data() + std::min(place, order.size()); };
    for (std::size_t run = 1; run < order.size(); run *= 2, order.swap(merged)) {
        for (std::size_t first = 0; first < order.size(); first += 2 * run) {
            std::merge(at(first), at(first + run), at(first + run), at(first + 2 * run), &merged[first], by_key);
        }
    }
    return order;
}

}  // namespace wm
