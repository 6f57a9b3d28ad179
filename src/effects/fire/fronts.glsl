// When each point of a letter catches fire, and when it has burnt away.

// How far a point is past catching fire (x) and past burning away (y), as fractions of its entrance and exit. Each is
// negative until that moment. `chance` is noise from 0 to 1, which makes both fronts ragged.
KERNEL real2 past_fronts(real2 progress, real chance) {
    return real2(progress.x - 0.28f - 0.27f * chance,
                 progress.y - 0.82f + 0.4f * chance - smoothstep(0.1f, 0.0f, progress.y));
}

KERNEL float4 float4_of(float x, float y, float z, float w) {
    float4 made;
    made.x = x;
    made.y = y;
    made.z = z;
    made.w = w;
    return made;
}
