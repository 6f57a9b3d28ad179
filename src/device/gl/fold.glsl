// One level of a reduction's pyramid: each cell takes the sum or the maximum of `side` × `side` cells of the table.
vec4 fold(sampler2D table, Cell cell, int side, ivec2 used, bool summing) {
    ivec2 first = ivec2(cell.index) * side;
    ivec2 end = min(first + side, used);
    vec4 folded = summing ? vec4(0.0) : texelFetch(table, first, 0);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            vec4 value = texelFetch(table, ivec2(x, y), 0);
            folded = summing ? folded + value : max(folded, value);
        }
    }
    return folded;
}
