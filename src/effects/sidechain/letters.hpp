// A passage in the forms that are drawn: a distance field for its faces, and outlines for its slices.
#pragma once

#include "effects/sidechain/chain.hpp"
#include "effects/toolkit/atlas.hpp"

namespace wm::sidechain {

// A list of pieces of outline. Each item holds its two ends, in ems from its link's home, and then that link's index.
struct OutlineList {
    Instances items;
    int count = 0;

    int rows() const { return count / Instances::row_length + 1; }
};

// The shapes of a passage's letters. They depend on neither the frame's size nor the moment.
struct ChainLetters {
    // A shape that must not come apart: a letter, a word of a joined script, or a part of a logo.
    struct Piece {
        Rect area;    // on the canvas
        Rect source;  // in the atlases
    };

    // A link draws the upright strip of its piece that is nearer to it than to any other link.
    struct Link {
        int piece = 0;
        std::array<float, 2> edges{};           // the strip's left and right, on the canvas
        std::array<int, 2> neighbours{-1, -1};  // the links whose strips go on from those edges, if any
        std::array<Vec2, 2> ties{};             // where springs attach on its left and right, in ems from its home
        int first_dot = 0;
        int dot_count = 0;
    };

    // `spacing` is the distance between the dots along an outline, in ems.
    ChainLetters(Device& device, const Text& text, float spacing, bool has_normals);

    float weight = 0.0F;  // the mean width of the strokes, in ems
    std::vector<Piece> pieces;
    std::vector<Link> links;
    // Two atlases with the same layout, as face.glsl and metal.glsl describe them.
    Field depths;
    Field normals;
    OutlineList segments;
    OutlineList dots;  // the second end of each is one em along the outline's tangent
    OutlineList corners;
};

}  // namespace wm::sidechain
