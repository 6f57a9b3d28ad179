#include "effects/toolkit/strokes/skeleton.hpp"

#include <map>
#include <numeric>

namespace wm {
namespace {

// The ink that is left as it is thinned. The outermost cells are always ground.
class Cells {
  public:
    explicit Cells(const TextPart& part) : width_(part.cells.size.width), is_ink_(part.depths.size()) {
        around_ = {-width_, 1 - width_, 1, width_ + 1, width_, width_ - 1, -1, -width_ - 1};
        for (int y = 1; y + 1 < part.cells.size.height; ++y) {
            for (int cell = y * width_ + 1; cell + 1 < (y + 1) * width_; ++cell) {
                is_ink_[cell] = part.depths[cell] > 0.0F ? 1 : 0;
                if (is_ink_[cell] != 0) inked.push_back(cell);
            }
        }
    }

    // Thins the ink to lines one cell wide, by the method of Guo and Hall (1989), which peels alternate sides and never
    // breaks a connection. Only cells beside the ground are looked at, so the time is proportional to the area.
    void thin() {
        std::vector<int> rim;
        std::vector<char> is_rim(is_ink_.size());
        const auto expose = [&](int cell) {
            if (is_ink_[cell] != 0 && std::exchange(is_rim[cell], 1) == 0) rim.push_back(cell);
        };
        for (const int cell : inked) {
            if (std::ranges::any_of(around_, [&](int step) { return is_ink_[cell + step] == 0; })) expose(cell);
        }
        std::vector<int> peeled;
        for (int pass = 0, idle = 0; idle < 2; ++pass) {
            peeled.clear();
            std::ranges::copy_if(rim, std::back_inserter(peeled), [&](int cell) { return can_go(cell, pass % 2); });
            for (const int cell : peeled) is_ink_[cell] = 0;
            for (const int cell : peeled) {
                for (const int step : around_) expose(cell + step);
            }
            std::erase_if(rim, [&](int cell) { return is_ink_[cell] == 0; });
            idle = peeled.empty() ? idle + 1 : 0;
        }
        std::erase_if(inked, [&](int cell) { return is_ink_[cell] == 0; });
    }

    // A diagonal neighbour counts only where no other leads to it.
    std::vector<int> neighbours(int cell) const {
        std::vector<int> found;
        const auto has = [&](int way) { return is_ink_[cell + around_.at(way % 8)] != 0; };
        for (int way = 0; way < 8; ++way) {
            if (has(way) && (way % 2 == 0 || (!has(way + 1) && !has(way + 7)))) found.push_back(cell + around_.at(way));
        }
        return found;
    }

    Vec2 place_of(int cell) const { return Size{cell % width_, cell / width_}.extent(); }

    std::vector<int> inked;

  private:
    bool can_go(int cell, int side) const {
        const auto at = [&](int way) -> int { return is_ink_[cell + around_[(way + 4 * side) % 8]]; };
        int runs = 0;
        std::array<int, 2> pairs{};
        for (int way = 0; way < 8; way += 2) {
            runs += (1 - at(way)) & (at(way + 1) | at(way + 2));
            pairs[0] += at(way + 7) | at(way);
            pairs[1] += at(way) | at(way + 1);
        }
        const int fewest = std::min(pairs[0], pairs[1]);
        return runs == 1 && fewest >= 2 && fewest <= 3 && ((at(4) | at(5) | (1 - at(7))) & at(6)) == 0;
    }

    int width_;
    std::vector<std::uint8_t> is_ink_;
    std::array<int, 8> around_{};  // clockwise from above
};

Skeleton traced(const TextPart& part, const Cells& cells) {
    Skeleton made;
    std::map<int, int> node_at;
    std::vector<char> is_traced(part.depths.size());
    const auto point_of = [&](int cell) { return part.point_at(cells.place_of(cell)); };
    const auto add_node = [&](int cell) {
        node_at[cell] = static_cast<int>(made.nodes.size());
        made.nodes.push_back(point_of(cell));
    };
    const auto leave = [&](int start) {
        is_traced[start] = 1;
        const std::vector<int> ways = cells.neighbours(start);
        if (ways.empty())
            made.branches.push_back({stroke_through({point_of(start)}, false), {node_at[start], node_at[start]}});
        for (int cell : ways) {
            if (is_traced[cell] != 0) continue;
            std::vector<StrokePoint> points{point_of(start)};
            for (int last = start; !node_at.contains(cell);) {
                is_traced[cell] = 1;
                points.push_back(point_of(cell));
                const std::vector<int> both = cells.neighbours(cell);
                last = std::exchange(cell, both[0] == last ? both[1] : both[0]);
            }
            points.push_back(point_of(cell));
            made.branches.push_back({stroke_through(std::move(points), false), {node_at[start], node_at[cell]}});
        }
    };
    for (const int cell : cells.inked) {
        if (cells.neighbours(cell).size() != 2) add_node(cell);
    }
    for (const auto& [cell, node] : node_at) leave(cell);
    for (const int cell : cells.inked) {
        if (is_traced[cell] != 0) continue;
        add_node(cell);  // on a ring
        leave(cell);
    }
    return made;
}

void tidy(Skeleton& skeleton, float cell_side) {
    std::vector<int> degrees(skeleton.nodes.size());
    for (const Branch& branch : skeleton.branches) {
        for (const int node : branch.nodes) ++degrees[node];
    }
    const auto radius = [&](int node) { return skeleton.nodes[node].radius; };
    std::ranges::stable_sort(skeleton.branches, {}, [](const Branch& branch) { return branch.path.length(); });

    // Remove spurs, which are branches whose ink reaches little further than that of the junction that they leave.
    std::erase_if(skeleton.branches, [&](const Branch& branch) {
        const auto [tip, root] =
            std::minmax(branch.nodes[0], branch.nodes[1], [&](int a, int b) { return degrees[a] < degrees[b]; });
        const bool is_spur = degrees[tip] == 1 && degrees[root] > 2 &&
                             branch.path.length() + radius(tip) < 1.55F * radius(root) + cell_side;
        degrees[root] -= is_spur ? 1 : 0;
        return is_spur;
    });

    std::vector<int> merged(skeleton.nodes.size());
    std::iota(merged.begin(), merged.end(), 0);
    const auto root_of = [&](int node) {
        while (merged[node] != node) node = merged[node];
        return node;
    };
    std::erase_if(skeleton.branches, [&](const Branch& branch) {
        const int first = root_of(branch.nodes[0]);
        const int second = root_of(branch.nodes[1]);
        const float apart =
            std::max(branch.path.length(), length(skeleton.nodes[first].at - skeleton.nodes[second].at));
        if (degrees[first] < 3 || degrees[second] < 3 || apart > 0.9F * (radius(first) + radius(second)) + cell_side)
            return false;
        merged[second] = first;
        degrees[first] += (first == second ? 0 : degrees[second]) - 2;
        StrokePoint& both = skeleton.nodes[first];
        both.at = mix(both.at, skeleton.nodes[second].at, 0.5F);
        both.radius = std::max(both.radius, radius(second));
        return true;
    });
    for (Branch& branch : skeleton.branches) branch.nodes = {root_of(branch.nodes[0]), root_of(branch.nodes[1])};
}

}  // namespace

Skeleton skeleton_of(const TextPart& part) {
    Cells cells(part);
    cells.thin();
    Skeleton made = traced(part, cells);
    tidy(made, part.cell_side());
    return made;
}

}  // namespace wm
