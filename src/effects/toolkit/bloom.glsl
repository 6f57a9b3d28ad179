// Sums the two halos of a bloom.

// Half a level of 8 bits is taken off, so that the glow ends at exactly zero.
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
