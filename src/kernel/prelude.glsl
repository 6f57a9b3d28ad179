// The dialect in GLSL ES 3.00. dialect.hpp gives the same names in C++.
precision highp float;
precision highp int;
precision highp sampler2D;

#define KERNEL
#define SHADE
#define SCATTER
#define SPARSE
#define CUBIC

#define real float
#define real2 vec2
#define real3 vec3
#define real4 vec4
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define bits uint
#define mask bool
#define Table sampler2D

struct Cell {
    vec2 index;
    vec2 uv;
    vec2 place;
    uint number;
};

struct Cross {
    float here;
    float west;
    float east;
    float north;
    float south;
};

float select(bool where, float a, float b) { return where ? a : b; }
vec2 select(bool where, vec2 a, vec2 b) { return where ? a : b; }
vec3 select(bool where, vec3 a, vec3 b) { return where ? a : b; }
vec4 select(bool where, vec4 a, vec4 b) { return where ? a : b; }
uint select(bool where, uint a, uint b) { return where ? a : b; }
bool anywhere(bool where) { return where; }

// GLSL leaves smoothstep undefined where the first edge is not the lower one, and drivers differ. This is the
// dialect's, which falls from 1 to 0 in that case.
float wm_smoothstep(float from, float to, float x) {
    float part = clamp((x - from) / (to - from), 0.0, 1.0);
    return part * part * (3.0 - 2.0 * part);
}
#define smoothstep wm_smoothstep

uint to_bits(float x) { return uint(int(x)); }
float to_real(uint x) { return float(int(x)); }

vec2 xy(vec3 v) { return v.xy; }
vec2 xy(vec4 v) { return v.xy; }
vec2 zw(vec4 v) { return v.zw; }
vec3 xyz(vec4 v) { return v.xyz; }

vec2 extent(sampler2D table) { return vec2(textureSize(table, 0)); }

vec4 clamped_texel(sampler2D table, ivec2 at) {
    return texelFetch(table, clamp(at, ivec2(0), textureSize(table, 0) - 1), 0);
}

vec4 entry(sampler2D table, int x, int y) { return clamped_texel(table, ivec2(x, y)); }
vec4 fetch(sampler2D table, vec2 index) { return clamped_texel(table, ivec2(index)); }
vec4 nearby(sampler2D table, Cell cell, int dx, int dy) {
    return clamped_texel(table, ivec2(cell.index) + ivec2(dx, dy));
}

// By hand, since phones may not filter float32.
vec4 lookup(sampler2D table, vec2 uv) {
    vec2 at = uv * extent(table) - 0.5;
    vec2 corner = floor(at);
    vec2 part = at - corner;
    ivec2 first = ivec2(corner);
    vec4 upper = mix(clamped_texel(table, first), clamped_texel(table, first + ivec2(1, 0)), part.x);
    vec4 lower = mix(clamped_texel(table, first + ivec2(0, 1)), clamped_texel(table, first + ivec2(1, 1)), part.x);
    return mix(upper, lower, part.y);
}

vec4 ramp(sampler2D table, float place) {
    return clamped_texel(table, ivec2(int(place * (extent(table).x - 1.0) + 0.5), 0));
}

Cross cross_at(sampler2D table, Cell cell) {
    return Cross(nearby(table, cell, 0, 0).x, nearby(table, cell, -1, 0).x, nearby(table, cell, 1, 0).x,
                 nearby(table, cell, 0, -1).x, nearby(table, cell, 0, 1).x);
}
