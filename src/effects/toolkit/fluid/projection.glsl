// Forces within a fluid, and the pressure that keeps it incompressible. Velocities lie on the cells' sides, so that no
// checkerboard of pressure can go unseen. Differences are between neighbours, and are not divided by a cell's size.
#include "effects/toolkit/fluid/flow.glsl"
#include "kernel/geometry.glsl"

KERNEL real3 at(Table slices, Cell cell, int dx, int dy) { return xyz(nearby(slices, cell, dx, dy)); }

SHADE Velocity centred(Cell cell, Table u, Table v) {
    return velocity_of((at(u, cell, 0, 0) + at(u, cell, 1, 0)) * 0.5f, (at(v, cell, 0, 0) + at(v, cell, 0, 1)) * 0.5f);
}

// The vorticity at the cell's top left corner.
SHADE real3 curl(Cell cell, Table u, Table v) {
    return at(v, cell, 0, 0) - at(v, cell, -1, 0) - at(u, cell, 0, 0) + at(u, cell, 0, -1);
}

// Applies vorticity confinement, drag and the pointer. Confinement pushes the fluid round the places where it already
// turns fastest. `kept` is the share of speed that drag leaves, and `hand` is the pointer's velocity.
SHADE Velocity driven(Cell cell, real3 u, real3 v, Table curl, float confinement, float kept, float4 stroke,
                      float2 hand, float hand_radius) {
    real3 across = abs(at(curl, cell, 1, 0)) - abs(at(curl, cell, -1, 0));
    real3 down = abs(at(curl, cell, 0, 1)) - abs(at(curl, cell, 0, -1));
    real3 push = at(curl, cell, 0, 0) * confinement / sqrt(across * across + down * down + 1e-8f);
    real3 new_u = (u + down * push) * kept;
    real3 new_v = (v - across * push) * kept;
    if (hand_radius > 0.0f) {
        // The pointer grips the front slice most, so that the slices shear apart behind it.
        real3 grip = real3(0.45f, 0.36f, 0.27f) * swept_gaussian(cell.place, stroke, hand_radius);
        new_u += (hand.x - new_u) * grip;
        new_v += (hand.y - new_v) * grip;
    }
    return velocity_of(new_u, new_v);
}

SHADE real3 divergence(Cell cell, Table u, Table v, float2 swelling_at, float radius, float swelling) {
    real3 outflow = at(u, cell, 1, 0) - at(u, cell, 0, 0) + at(v, cell, 0, 1) - at(v, cell, 0, 0);
    if (swelling > 0.0f) outflow -= swelling * gaussian(cell.place - swelling_at, radius);
    // The last row and column have no far side, so they count as outside.
    real2 to_end = real2(extent(u)) - 1.0f - cell.index;
    return select(min(to_end.x, to_end.y) > 0.5f, outflow, real3(0.0f));
}

// Takes a coarser level's pressure to this level. Resampling holds it constant beyond the last coarse cell, where it
// should fall to zero, so it is halved on the edges.
SHADE real3 refined(Cell cell, real3 coarse, float2 last) {
    real2 to_edge = min(cell.index, real2(last) - cell.index);
    return coarse * ((1.0f - 0.5f * step(to_edge.x, 0.5f)) * (1.0f - 0.5f * step(to_edge.y, 0.5f)));
}

// One damped Jacobi sweep. Pressure is zero on the grid's edge, so beyond it lies the negative of the last cell's.
SHADE real3 relax(Cell cell, Table pressure, real3 source, float cell_area) {
    real2 to_edge = min(cell.index, real2(extent(pressure)) - 1.0f - cell.index);
    real edges = step(to_edge.x, 0.5f) + step(to_edge.y, 0.5f);
    real3 here = at(pressure, cell, 0, 0);
    real3 around =
        at(pressure, cell, -1, 0) + at(pressure, cell, 1, 0) + at(pressure, cell, 0, -1) + at(pressure, cell, 0, 1);
    return here + (around - here * (4.0f + 2.0f * edges) - source * cell_area) * (0.85f / (4.0f + edges));
}

SHADE Velocity projected(Cell cell, real3 u, real3 v, Table pressure, float fastest) {
    real3 here = at(pressure, cell, 0, 0);
    real3 west = select(cell.index.x < 0.5f, -here, at(pressure, cell, -1, 0));
    real3 north = select(cell.index.y < 0.5f, -here, at(pressure, cell, 0, -1));
    return velocity_of(clamp(u - here + west, -fastest, fastest), clamp(v - here + north, -fastest, fastest));
}
