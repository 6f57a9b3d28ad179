// Places and distances that several kernels need.

// Where a place lies in an area, from 0 to 1, as `lookup` takes it. `area` is x, y, width and height.
KERNEL real2 uv_in(float4 area, real2 place) { return (place - xy(area)) * real2(1.0f / area.z, 1.0f / area.w); }

// `stroke` is the two ends of a segment, which may be one point.
KERNEL real squared_distance_to(real2 place, float4 stroke) {
    float2 along = zw(stroke) - xy(stroke);
    real2 offset = place - xy(stroke);
    real2 aside =
        offset - along * clamp(dot(offset, real2(along)) * (1.0f / max(dot(along, along), 1e-12f)), 0.0f, 1.0f);
    return dot(aside, aside);
}

// A Gaussian of height 1, averaged over its journey along the stroke, so that a dash leaves an even trace of the
// same total. It is exactly zero from about 3.5 sigma on, so that devices can skip what it never reached.
KERNEL real swept_gaussian(real2 place, float4 stroke, float sigma) {
    real dilution = 1.0f / (1.0f + length(zw(stroke) - xy(stroke)) / (2.5066f * sigma));
    real power = squared_distance_to(place, stroke) * (-0.5f / (sigma * sigma));
    real bell = 0.0f;
    if (anywhere(power > -6.5f)) bell = exp(power);
    return dilution * max(bell * 1.002f - 0.002f, 0.0f);
}

// Negative inside. `box` is x, y, width and height.
KERNEL real distance_to_box(real2 place, float4 box) {
    real2 past = abs(place - (xy(box) + zw(box) * 0.5f)) - zw(box) * 0.5f;
    return length(max(past, 0.0f)) + min(max(past.x, past.y), 0.0f);
}
