// The branching channels that a discharge grows, by the model of dielectric breakdown.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/geometry.hpp"

namespace wm::lightning {

// One cell of a channel. Lengths are in cells.
struct Link {
    Vec2 at;
    int parent = 0;       // the index of the link that it grew from; the root is its own parent
    float path = 0.0F;    // the length of channel back to the root
    float beyond = 0.0F;  // the length of the longest channel that goes on from it
};

struct Medium {
    Size size;
    Size root;
    // The applied electric field's contribution to a cell's potential. No channel can enter a cell where it is NaN.
    std::function<float(Size cell)> potential;
    // A cell breaks down with a chance that is its potential to this power. Higher powers give fewer branches.
    int power = 5;
    int most_links = 600;
    bool stops_at_last_row = false;
};

// Grows a channel, and returns its links with parents before their children. Each cell that has broken down counts as a
// point charge, following Kim, Sewall, Sud and Lin (2007), so Laplace's equation need not be solved. The time grows as
// the square of the number of links.
std::vector<Link> break_down(const Medium& medium, std::uint32_t key);

}  // namespace wm::lightning
