// One sort for all types, since each use of std::sort or std::stable_sort adds over a kilobyte to the web download.
#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace wm {

// The places of the keys, from the least key up. Equal keys keep their order.
std::vector<std::size_t> ascending_order(const std::vector<double>& keys);

// A stable sort, by a function or member that gives a number.
template <typename T, typename Key>
void sort_by(std::vector<T>& items, Key key) {
    std::vector<double> keys(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) keys[i] = static_cast<double>(std::invoke(key, items[i]));
    std::vector<T> sorted;
    for (const std::size_t place : ascending_order(keys)) sorted.push_back(std::move(items[place]));
    items.swap(sorted);
}

}  // namespace wm
