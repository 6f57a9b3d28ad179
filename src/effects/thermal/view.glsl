// The camera's view of a tilted plate. The simulation runs on the canvas, so that heat appears exactly under the
// pointer, and it is the letters and the plate's markings that are put into perspective.
#include "kernel/geometry.glsl"

struct View {
    float2 pivot;   // the place on the plate about which it is turned
    float2 centre;  // where that is seen on the canvas
    // The plate's axes, as the camera sees them: along a line of text, down the page, and into the plate.
    float3 across;
    float3 down;
    float3 inward;
    float eye_distance;
};

// How far a line of sight moves over the plate for each unit that it goes into it.
KERNEL real2 slant_at(View view, real2 place) {
    real3 ray = real3(place - view.centre, real(view.eye_distance));
    return real2(dot(ray, real3(view.across)), dot(ray, real3(view.down))) / dot(ray, real3(view.inward));
}

// From a letter's face to its foot on the plate, for each unit of its depth. The tilt is exaggerated, so that even the
// nearest letter shows a side.
KERNEL real2 side_at(View view, real2 place) {
    return slant_at(view, place) + real2(0.7f * view.across.z, 0.4f * view.down.z);
}

// The place on the flat plate that is seen at a place on the canvas.
KERNEL real2 on_plate(View view, real2 place) {
    real2 from_centre = slant_at(view, place) * view.inward.z - real2(view.across.z, view.down.z);
    return from_centre * view.eye_distance + view.pivot;
}

// Steel sheets, laid in courses like bricks, with the middle course across the middle of the canvas.
struct Sheet {
    real2 from_seams;  // from the nearest upright seam, and from the nearest level one
    real2 number;
};

const float sheet_width = 0.9f;
const float sheet_height = 0.62f;

// `place` is on the plate, from its pivot.
KERNEL Sheet sheet_at(real2 place) {
    real row = place.y * (1.0f / sheet_height) + 0.5f;
    real column = place.x * (1.0f / sheet_width) + 0.5f * floor(row) + 0.25f;
    Sheet sheet;
    sheet.number = floor(real2(column, row));
    sheet.from_seams = (fract(real2(column, row) + 0.5f) - 0.5f) * real2(sheet_width, sheet_height);
    return sheet;
}
