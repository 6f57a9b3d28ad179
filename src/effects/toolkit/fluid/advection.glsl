// Advection by MacCormack's method, for each of a Fluid's three slices. `reach` converts a velocity to cells a step.

KERNEL real slice_of(real4 slices, int slice) { return slice == 0 ? slices.x : slice == 1 ? slices.y : slices.z; }

// A bilinear sample of one slice, and the least and the most of the four cells that it came from.
KERNEL real3 sampled(Table table, int slice, real2 index) {
    real2 corner = floor(index);
    real2 part = index - corner;
    real a = slice_of(fetch(table, corner), slice);
    real b = slice_of(fetch(table, corner + real2(1.0f, 0.0f)), slice);
    real c = slice_of(fetch(table, corner + real2(0.0f, 1.0f)), slice);
    real d = slice_of(fetch(table, corner + 1.0f), slice);
    return real3(mix(mix(a, b, part.x), mix(c, d, part.x), part.y), min(min(a, b), min(c, d)),
                 max(max(a, b), max(c, d)));
}

struct Guess {
    real3 value;
    real3 least;
    real3 most;
};

// The first guess is a semi-Lagrangian step, which samples the quantity upstream. The range of the cells sampled limits
// the correction.
SHADE Guess traced(Cell cell, SPARSE real where, Table quantity, real3 u, real3 v, float reach) {
    real3 first = sampled(quantity, 0, cell.index - real2(u.x, v.x) * reach);
    real3 second = sampled(quantity, 1, cell.index - real2(u.y, v.y) * reach);
    real3 third = sampled(quantity, 2, cell.index - real2(u.z, v.z) * reach);
    real is_there = select(where > 0.0f, real(1.0f), real(0.0f));
    Guess guess;
    guess.value = real3(first.x, second.x, third.x) * is_there;
    guess.least = real3(first.y, second.y, third.y) * is_there;
    guess.most = real3(first.z, second.z, third.z) * is_there;
    return guess;
}

// Advecting the guess back again should give the original quantity. The difference is twice the guess's own error, so
// half of it is added as a correction.
SHADE real3 corrected(Cell cell, SPARSE real where, real3 quantity, Table guess, real3 least, real3 most, real3 u,
                      real3 v, float reach) {
    // Where all the cells upstream are equal, as in clear air, the limits allow only that value.
    if (!anywhere(least.x < most.x || least.y < most.y || least.z < most.z))
        return select(where > 0.0f, least, real3(0.0f));
    real3 back = real3(sampled(guess, 0, cell.index + real2(u.x, v.x) * reach).x,
                       sampled(guess, 1, cell.index + real2(u.y, v.y) * reach).x,
                       sampled(guess, 2, cell.index + real2(u.z, v.z) * reach).x);
    real3 value = clamp(xyz(nearby(guess, cell, 0, 0)) + (quantity - back) * 0.5f, least, most);
    return select(where > 0.0f, value, real3(0.0f));
}

SHADE real any_slice(real3 slices) { return select(slices.x + slices.y + slices.z > 0.0f, real(1.0f), real(0.0f)); }
