// The pointer leaves a round mark, which fades.
SHADE real mark_trail(Cell cell, real trail, float2 pointer, float strength) {
    real2 away = cell.uv - real2(pointer);
    return 0.97f * trail + strength * exp(-80.0f * dot(away, away));
}

// The letters are wiped in and out from the left, and are redder where the trail is.
SHADE real4 plain_letters(Cell cell, real text, real trail, float2 fronts, float blue) {
    real shown = step(cell.uv.x, real(fronts.x)) * step(real(fronts.y), cell.uv.x);
    real warmth = min(trail, 1.0f);
    return real4(real(1.0f), 1.0f - warmth, real(blue), real(1.0f)) * (shown * max(text, 0.5f * warmth));
}
