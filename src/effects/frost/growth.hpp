// Grows ice crystals from the edges of some text. Their tips advance together and compete for room: a tip usually stops
// where another crystal has been first. Positions are in canvas units, and other lengths are in letter heights.
#pragma once

#include "effects/toolkit/surroundings.hpp"

namespace wm::frost {

// "Habit" is the crystallographer's word for the shape that a crystal tends to take.
struct Habit {
    float reach = 1.0F;  // scales the length of the crystals that grow out of the letters
    float curl = 0.0F;   // 0 for the straight blades of a hexagonal lattice, and 1 for the feathers of a window
    float icicles = 1.0F;
};

// A straight piece of a crystal, as the kernel draw_needle takes it.
struct Needle {
    Vec2 tail;
    Vec2 head;
    float radius = 0.0F;  // in canvas units
    float brightness = 0.0F;
    float birth = 0.0F;       // when it has finished growing, from 0 to 1
    float generation = 0.0F;  // 0 in a stem, 1 in a branch, and 2 for a barb on either
};

struct Icicle {
    Vec2 root;
    float length = 0.0F;  // this and the radius are in canvas units
    float radius = 0.0F;
};

struct Crystals {
    std::vector<Needle> near;  // on the letters and round them
    std::vector<Needle> far;   // behind those, and out of focus
    std::vector<Icicle> icicles;
};

Crystals grow(const Text& text, const Surroundings& round, const Habit& habit, std::uint32_t key);

}  // namespace wm::frost
