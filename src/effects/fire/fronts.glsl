// When each place catches, and when it has burnt away.

// How far a place is past each of those moments, as a share of its own entrance and exit. `chance` makes them ragged.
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
