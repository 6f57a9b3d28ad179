// Voronoi cells.
#include "kernel/noise.glsl"

struct Site {
    real2 offset;  // from the site to the place
    real2 chance;  // two numbers from 0 to 1 that are the cell's own
};

// The nearest of a set of sites, one somewhere in each unit square.
KERNEL Site nearest_site(real2 place, uint key) {
    real2 square = floor(place);
    real least = 9.0f;
    Site nearest;
    nearest.offset = real2(3.0f);
    nearest.chance = real2(0.0f);
    for (int down = -1; down <= 1; ++down) {
        for (int across = -1; across <= 1; ++across) {
            real2 corner = square + real2(float(across), float(down));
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
