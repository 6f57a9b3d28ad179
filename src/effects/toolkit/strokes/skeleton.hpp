// The skeleton of a shape, as a graph of branches that are one cell wide.
#pragma once

#include "effects/toolkit/strokes/strokes.hpp"

namespace wm {

struct Branch {
    Stroke path;
    std::array<int, 2> nodes{};  // at its start and its end
};

struct Skeleton {
    std::vector<StrokePoint> nodes;  // where branches end or meet
    std::vector<Branch> branches;    // a ring or a dot begins and ends at one node
};

// The skeleton has no spurs into the corners of strokes, and where two strokes cross they meet at one node.
Skeleton skeleton_of(const TextPart& part);

}  // namespace wm
