// A passage as links: one for each cluster with ink, and one chain of them for each line.
#pragma once

#include <vector>

#include "effects/toolkit/context.hpp"

namespace wm::sidechain {

// The state has room for this many.
inline constexpr int most_links = 400;

struct Link {
    int cluster = 0;
    Vec2 home;
    float half_width = 0.0F;  // of its ink
    float place = 0.0F;       // along the passage, 0 to 1
    bool joined = false;      // its ink touches the next link's, as in Arabic
};

// Links `first` to `last`, both included.
struct Strand {
    int first = 0;
    int last = 0;
    float direction = 1.0F;  // -1 for right to left

    int count() const { return last - first + 1; }
};

struct Rigging {
    ShapePtr shape;
    std::vector<Link> links;  // in reading order
    std::vector<Strand> strands;

    int count() const { return static_cast<int>(links.size()); }
};

Rigging rig(ShapePtr shape);

}  // namespace wm::sidechain
