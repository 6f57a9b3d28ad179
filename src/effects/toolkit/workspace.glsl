// Blurring, resampling and glow, for each number of channels.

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

// Sums the two halos of a glow. Half of an 8-bit level is subtracted, so that the glow ends at exactly zero.
SHADE real halos1(real tight, CUBIC real wide, float tight_share, float wide_share) {
    return max(tight * tight_share + wide * wide_share - 0.002f, 0.0f);
}

SHADE real2 halos2(real2 tight, CUBIC real2 wide, float tight_share, float wide_share) {
    return max(tight * tight_share + wide * wide_share - 0.002f, 0.0f);
}

SHADE real3 halos3(real3 tight, CUBIC real3 wide, float tight_share, float wide_share) {
    return max(tight * tight_share + wide * wide_share - 0.002f, 0.0f);
}

SHADE real4 halos4(real4 tight, CUBIC real4 wide, float tight_share, float wide_share) {
    return max(tight * tight_share + wide * wide_share - 0.002f, 0.0f);
}
