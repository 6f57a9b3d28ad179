#include "effects/toolkit/ramp.hpp"

#include <algorithm>
#include <vector>

#include "effects/toolkit/masks.hpp"

namespace wm {

Colour colour_on(std::span<const RampStop> stops, float place) {
    const auto above =
        std::find_if(stops.begin() + 1, stops.end() - 1, [&](const RampStop& stop) { return stop.place >= place; });
    const RampStop& below = *(above - 1);
    return mix(below.colour, above->colour,
               std::clamp((place - below.place) / (above->place - below.place), 0.0F, 1.0F));
}

Field ramp_of(Device& device, std::span<const float4> colours) {
    std::vector<std::uint8_t> bytes;
    for (const float4& colour : colours) {
        for (const float value : {colour.x, colour.y, colour.z, colour.w}) bytes.push_back(byte_of(value));
    }
    Field table(device, {{static_cast<int>(colours.size()), 1}, 4, Format::unorm8});
    table.write(bytes);
    return table;
}

}  // namespace wm
