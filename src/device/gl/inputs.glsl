// How a kernel gets its cell and its inputs. Names that a kernel's own could clash with begin with wm_.
uniform ivec2 wm_grid;
uniform vec4 wm_area;

#define WORD(i) wm_words[(i) / 4][(i) % 4]
#define WM_int(i) int(WORD(i))
#define WM_uint(i) WORD(i)
#define WM_float(i) uintBitsToFloat(WORD(i))
#define WM_float2(i) vec2(WM_float(i), WM_float(i + 1))
#define WM_float3(i) vec3(WM_float2(i), WM_float(i + 2))
#define WM_float4(i) vec4(WM_float3(i), WM_float(i + 3))

Cell wm_cell(ivec2 at) {
    vec2 uv = (vec2(at) + 0.5) / vec2(wm_grid);
    return Cell(vec2(at), uv, wm_area.xy + uv * wm_area.zw, uint(at.y * wm_grid.x + at.x));
}

// Maps the cell's uv into an input that covers another area. `view` is the grid's rectangle in that input's uv.
Cell wm_viewed(Cell cell, vec4 view) {
    cell.uv = clamp(view.xy + cell.uv * view.zw, 0.0, 1.0);
    return cell;
}

vec4 wm_texel(sampler2D field, Cell cell) { return texelFetch(field, ivec2(cell.index), 0); }
vec4 wm_linear(sampler2D field, Cell cell) { return textureLod(field, cell.uv, 0.0); }
vec4 wm_linear_by_hand(sampler2D field, Cell cell) { return lookup(field, cell.uv); }

// The uniform cubic B-spline's weights for the cells at -1, 0, 1 and 2, at a place `part` past cell 0.
vec4 wm_spline(float part) {
    vec2 near = vec2(part, 1.0 - part);
    vec2 cubed = near * near * near;
    vec2 inner = 2.0 / 3.0 - near * near + 0.5 * cubed;
    return vec4(cubed.y / 6.0, inner, cubed.x / 6.0);
}

vec4 wm_cubic_by_hand(sampler2D field, Cell cell) {
    vec2 at = cell.uv * extent(field) - 0.5;
    ivec2 first = ivec2(floor(at)) - 1;
    vec4 across = wm_spline(fract(at.x));
    vec4 down = wm_spline(fract(at.y));
    vec4 sum = vec4(0.0);
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) sum += across[x] * down[y] * clamped_texel(field, first + ivec2(x, y));
    }
    return sum;
}

// A cubic B-spline from four bilinear samples instead of sixteen fetches. No weight is negative, so one sample placed
// between two cells can give both their weights.
vec4 wm_cubic(sampler2D field, Cell cell) {
    vec2 size = extent(field);
    vec2 at = cell.uv * size - 0.5;
    vec4 across = wm_spline(fract(at.x));
    vec4 down = wm_spline(fract(at.y));
    vec2 far_share = vec2(across.z + across.w, down.z + down.w);
    vec2 near = (floor(at) - 0.5 + vec2(across.y, down.y) / (1.0 - far_share)) / size;
    vec2 far = (floor(at) + 1.5 + vec2(across.w, down.w) / far_share) / size;
    vec4 upper = mix(textureLod(field, near, 0.0), textureLod(field, vec2(far.x, near.y), 0.0), far_share.x);
    vec4 lower = mix(textureLod(field, vec2(near.x, far.y), 0.0), textureLod(field, far, 0.0), far_share.x);
    return mix(upper, lower, far_share.y);
}
