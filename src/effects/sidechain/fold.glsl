// Takes a letter's particles through four dimensions and back to the canvas. Lengths are ems from the letter's link.
#include "kernel/noise.glsl"

// The table `links` has a row for each link, followed by one for its echo, and these columns:
const float pose_column = 0.0f;   // where it is on the canvas, and the cosine and sine of its tilt
const float angle_column = 1.0f;  // its angles in XW, YW and XZ, and its thickness, when wholly folded
const float fold_column = 2.0f;   // how folded it is, how bright, and how far it has flown apart
const float join_column = 3.0f;   // how far an em to its left, and to its right, moves to meet a joined neighbour

KERNEL real2 rotated(real2 point, real angle) {
    real cosine = cos(angle);
    real sine = sin(angle);
    return real2(cosine * point.x - sine * point.y, sine * point.x + cosine * point.y);
}

// `at_rest` and `link` are as in ChainDots. Z and W open out with the fold, so a letter at no angle is quite flat.
SHADE real4 fold_particle(Cell cell, real4 at_rest, real link, Table links) {
    real4 fold = fetch(links, real2(fold_column, link));
    real4 angles = fetch(links, real2(angle_column, link)) * fold.x;
    real4 home = at_rest;
    if (anywhere(fold.z > 0.0f)) home += (random4(hashed(cell.number)) - 0.5f) * (0.55f * fold.z * fold.z);
    real2 xw_plane = rotated(real2(home.x, home.w * angles.w), angles.x);
    real2 yw_plane = rotated(real2(home.y, xw_plane.y), angles.y);
    real2 xz_plane = rotated(real2(xw_plane.x, home.z * angles.w), angles.z);
    return real4(xz_plane.x, yw_plane.x, xz_plane.y, yw_plane.y);
}

// How bright a particle is. As its letter flies apart, each goes out at a moment of its own.
KERNEL real brightness_of(Cell cell, real link, Table links) {
    real4 fold = fetch(links, real2(fold_column, link));
    if (!anywhere(fold.z > 0.0f)) return fold.y;
    return fold.y * clamp(5.0f * (1.0f - fold.z) - 4.0f * sqrt(random1(hashed(cell.number + 1u))), 0.0f, 1.0f);
}

struct Lens {
    float em;           // in canvas units
    float perspective;  // one over the eye's distance
};

// Two perspective divisions, by W and then by Z: the place on the canvas, and how much larger things look there.
KERNEL real3 projected(real4 point, real link, Table links, Lens lens) {
    real from_four = 1.0f / max(1.0f - lens.perspective * point.w, 0.45f);
    real scale = from_four / max(1.0f - lens.perspective * point.z * from_four, 0.55f);
    real2 seen = xy(point) * scale;

    real4 pose = fetch(links, real2(pose_column, link));
    real4 joins = fetch(links, real2(join_column, link));
    real2 tilted = real2(pose.z * seen.x - pose.w * seen.y, pose.w * seen.x + pose.z * seen.y);
    return real3(xy(pose) + tilted * lens.em + select(seen.x < 0.0f, xy(joins), zw(joins)) * abs(seen.x), scale);
}
