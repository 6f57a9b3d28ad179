#include "device/cells.hpp"

#include <algorithm>
#include <cmath>

namespace wm {
namespace {

std::size_t place_of(const FieldSpec& spec, int x, int y, int channel) {
    return (static_cast<std::size_t>(y) * spec.size.width + x) * spec.channels + channel;
}

void for_each_value(const FieldSpec& spec, const std::function<void(int, int, int)>& visit) {
    for (int y = 0; y < spec.size.height; ++y) {
        for (int x = 0; x < spec.size.width; ++x) {
            for (int channel = 0; channel < spec.channels; ++channel) visit(x, y, channel);
        }
    }
}

}  // namespace

double speckle(int x, int y, int channel) { return ((37 * x + 101 * y + 59 * channel + 7 * x * y + 11) % 256) / 255.0; }

double tolerance_of(Format format) { return format == Format::float16 ? 1.0 / 2048.0 : 1e-6; }

std::vector<FieldSpec> every_form(Size size) {
    std::vector<FieldSpec> forms{{size, 1, Format::unorm8}, {size, 4, Format::unorm8}};
    for (int channels = 1; channels <= 4; ++channels) {
        forms.push_back({size, channels, Format::float32});
        forms.push_back({size, channels, Format::float16});
    }
    return forms;
}

Formula constant(float4 colour) {
    return [=](int, int, int channel) { return std::array{colour.x, colour.y, colour.z, colour.w}.at(channel); };
}

Formula clamped(const Formula& formula, Size size) {
    return [=](int x, int y, int channel) {
        return formula(std::clamp(x, 0, size.width - 1), std::clamp(y, 0, size.height - 1), channel);
    };
}

double bilinear(const Formula& formula, Size size, double x, double y, int channel) {
    const Formula at = clamped(formula, size);
    const int left = static_cast<int>(std::floor(x - 0.5));
    const int top = static_cast<int>(std::floor(y - 0.5));
    const auto along = [&](int row) {
        return std::lerp(at(left, row, channel), at(left + 1, row, channel), x - 0.5 - left);
    };
    return std::lerp(along(top), along(top + 1), y - 0.5 - top);
}

Field field_of(Device& device, const FieldSpec& spec, const Formula& formula) {
    std::vector<float> values;
    for_each_value(spec,
                   [&](int x, int y, int channel) { values.push_back(static_cast<float>(formula(x, y, channel))); });

    Field field(device, spec);
    if (spec.format == Format::unorm8) {
        std::vector<std::uint8_t> bytes(values.size());
        std::transform(values.begin(), values.end(), bytes.begin(),
                       [](float value) { return static_cast<std::uint8_t>(std::lround(value * 255.0F)); });
        field.write(bytes);
    } else {
        field.write(values);
    }
    return field;
}

Formula contents(const Field& field) {
    const FieldSpec spec = field.spec();
    // Not zeros, so that a read which writes nothing is seen.
    std::vector<float> values(spec.value_count(), NAN);
    if (spec.format == Format::unorm8) {
        std::vector<std::uint8_t> bytes(values.size(), 0xA5);
        field.read(bytes);
        std::transform(bytes.begin(), bytes.end(), values.begin(), [](std::uint8_t byte) { return byte / 255.0F; });
    } else {
        field.read(values);
    }
    return [=](int x, int y, int channel) { return values.at(place_of(spec, x, y, channel)); };
}

testing::AssertionResult holds(const Field& field, const Formula& expected, double tolerance) {
    const FieldSpec& spec = field.spec();
    const Formula actual = contents(field);
    int wrong = 0;
    testing::Message first;
    for_each_value(spec, [&](int x, int y, int channel) {
        const double found = actual(x, y, channel);
        const double wanted = static_cast<float>(expected(x, y, channel));
        if (std::abs(found - wanted) <= tolerance || wrong++ > 0) return;
        first << "(" << x << ", " << y << ") channel " << channel << " is " << found << ", not " << wanted;
    });
    if (wrong == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << first << "; " << wrong << " values are wrong in " << spec.size.width << "x"
                                       << spec.size.height << "x" << spec.channels << " of format "
                                       << static_cast<int>(spec.format);
}

}  // namespace wm
