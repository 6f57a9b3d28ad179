// Kernels that any effect may need.
#include "kernel/geometry.glsl"

// A Gaussian along one axis. Weight n is falloff^(n^2), built up by multiplication.
KERNEL real4 blurred(Table source, Cell cell, int dx, int dy, int reach, float falloff) {
    real4 sum = nearby(source, cell, 0, 0);
    float total = 1.0f;
    float weight = 1.0f;
    float ratio = falloff;
    for (int tap = 1; tap <= reach; ++tap) {
        weight *= ratio;
        ratio *= falloff * falloff;
        sum += (nearby(source, cell, tap * dx, tap * dy) + nearby(source, cell, -tap * dx, -tap * dy)) * weight;
        total += 2.0f * weight;
    }
    return sum * (1.0f / total);
}

SHADE real blur1(Table source, Cell cell, int dx, int dy, int reach, float falloff) {
    return blurred(source, cell, dx, dy, reach, falloff).x;
}

SHADE real2 blur2(Table source, Cell cell, int dx, int dy, int reach, float falloff) {
    return xy(blurred(source, cell, dx, dy, reach, falloff));
}

SHADE real3 blur3(Table source, Cell cell, int dx, int dy, int reach, float falloff) {
    return xyz(blurred(source, cell, dx, dy, reach, falloff));
}

SHADE real4 blur4(Table source, Cell cell, int dx, int dy, int reach, float falloff) {
    return blurred(source, cell, dx, dy, reach, falloff);
}

SHADE real resample1(real source) { return source; }
SHADE real2 resample2(real2 source) { return source; }
SHADE real3 resample3(real3 source) { return source; }
SHADE real4 resample4(real4 source) { return source; }

// A box with round corners, of which `inner` is the part between their centres. Lengths are pixels.
SHADE real4 panel(Cell cell, float4 inner, float radius, float4 colour) {
    return colour * clamp(0.5f + radius - distance_to_box(cell.index + 0.5f, inner), 0.0f, 1.0f);
}
