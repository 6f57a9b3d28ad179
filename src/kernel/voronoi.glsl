// Voronoi cells.
#include "kernel/noise.glsl"

struct Site {
    real2 offset;  // from the site to the place
    real2 chance;  // two numbers from 0 to 1 that are the cell's own
};

// There is one site somewhere in each unit square. This searches `side` by `side` squares, from `first`.
KERNEL Site site_among(real2 first, int side, real2 place, uint key) {
    real least = 9.0f;
    Site nearest;
    nearest.offset = real2(3.0f);
    nearest.chance = real2(0.0f);
    for (int down = 0; down < side; ++down) {
        for (int across = 0; across < side; ++across) {
            real2 corner = first + real2(float(across), float(down));
            real4 random = random4(hashed(corner, key));
            real2 offset = place - corner - xy(random);
            mask nearer = dot(offset, offset) < least;
            least = min(least, dot(offset, offset));
            nearest.offset = select(nearer, offset, nearest.offset);
            nearest.chance = select(nearer, zw(random), nearest.chance);
        }
    }
    return nearest;
}

KERNEL Site nearest_site(real2 place, uint key) { return site_among(floor(place) - 1.0f, 3, place, key); }

// The same wherever that is within half a unit, for less than half the work.
KERNEL Site close_site(real2 place, uint key) { return site_among(floor(place - 0.5f), 2, place, key); }
