// Fields that cover an area of the canvas.
#include <algorithm>
#include <cmath>
#include <utility>

#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;

constexpr Size frame{150, 53};
constexpr Rect canvas{0.0F, 0.0F, 1.7F, 1.0F};
constexpr Rect clip{0.43F, 0.21F, 0.6F, 0.37F};

// Where the centre of one of the target's cells lies among the source's, and at most on its edge.
std::pair<double, double> in_cells_of(const Field& source, const Field& target, int x, int y) {
    const Rect from = source.area();
    const Rect to = target.area();
    const double u = (to.x + (x + 0.5) / target.size().width * to.width - from.x) / from.width;
    const double v = (to.y + (y + 0.5) / target.size().height * to.height - from.y) / from.height;
    return {std::clamp(u, 0.0, 1.0) * source.size().width, std::clamp(v, 0.0, 1.0) * source.size().height};
}

Formula by_place(const Field& source, const Field& target, const Formula& values = speckle) {
    return [&source, &target, values](int x, int y, int c) {
        const auto [across, down] = in_cells_of(source, target, x, y);
        return bilinear(values, source.size(), across, down, c);
    };
}

double b_spline(double offset) {
    const auto cube = [&](double reach) { return std::pow(std::max(reach - std::abs(offset), 0.0), 3); };
    return (cube(2.0) - 4.0 * cube(1.0)) / 6.0;
}

class Area : public OnEachDevice {
  protected:
    static Field covering(std::optional<Rect> area, const FieldSpec& spec, const Formula& values = speckle) {
        Field field = field_of(device(), spec, values);
        field.cover(area);
        return field;
    }
};
WM_ON_EACH_DEVICE(Area);

TEST_P(Area, GoesWithTheStorage) {
    Field first = covering(clip, {{5, 3}});
    Field second(device(), first.spec());
    std::swap(first, second);
    EXPECT_FALSE(first.has_area());
    EXPECT_EQ(first.area(), (Rect{0.0F, 0.0F, 5.0F, 3.0F}));
    EXPECT_FALSE(second.fit(device(), first.spec()));
    EXPECT_EQ(second.area(), clip);
    EXPECT_TRUE(second.fit(device(), {{6, 3}}));
    EXPECT_FALSE(second.has_area());
}

TEST_P(Area, EachFrameBeginsWithNone) {
    Picture picture = Picture::blank({4, 3});
    for (int again = 0; again < 2; ++again) {
        Field& target = device().begin_frame(picture.pixels());
        EXPECT_FALSE(target.has_area());
        target.cover(canvas);
        device().end_frame();
    }
}

TEST_P(Area, ACellKnowsItsPlace) {
    for (const std::optional<Rect> given : {std::optional<Rect>{}, {canvas}, {clip}}) {
        Field target = covering(given, {awkward, 4});
        const Rect area = target.area();
        device().shade(target, PlaceInArea{area.extent()});
        const Formula place = [&](int x, int y, int c) {
            const Vec2 offset = Vec2{x + 0.5F, y + 0.5F} / awkward.extent() * area.extent();
            return std::array{area.x + offset.x, area.y + offset.y, offset.x, offset.y}.at(c);
        };
        EXPECT_TRUE(holds(target, place, 1e-6 * area.height));
        if (area.corner() != Vec2{}) continue;
        const Formula found = contents(target);
        EXPECT_TRUE(holds(target, [&](int x, int y, int c) { return found(x, y, c % 2); }));
    }
}

TEST_P(Area, AnInputIsResampledByPlace) {
    for (const auto& [from, to] : {std::pair{clip, canvas}, {canvas, clip}, {{-90.0F, 40.0F, 1.0F, 1.0F}, canvas}}) {
        for (const Size size : {Size{1, 1}, {11, 7}, {70, 30}, frame}) {
            for (const Format format : formats) {
                const Field source = covering(from, {size, 4, format});
                Field target = covering(to, {frame, 4});
                device().shade(target, TakeFour{source});
                // A GPU filters the other formats to within a couple of levels.
                const bool is_exact = format == Format::float32 || GetParam() == DeviceKind::cpu;
                EXPECT_TRUE(holds(target, by_place(source, target), is_exact ? 1e-4 : 2.5 / 255.0));
            }
        }
    }
}

TEST_P(Area, ACubicInputIsResampledByPlace) {
    for (const Size size : {Size{11, 7}, {70, 30}}) {
        const Field source = covering(clip, {size, 4});
        Field target = covering(canvas, {frame, 4});
        device().shade(target, TakeCubic{source});
        const Formula values = clamped(speckle, size);
        const Formula spline = [&](int x, int y, int c) {
            const auto [across, down] = in_cells_of(source, target, x, y);
            double sum = 0.0;
            for (int row = static_cast<int>(down) - 2; row <= down + 2; ++row) {
                for (int column = static_cast<int>(across) - 2; column <= across + 2; ++column) {
                    sum += b_spline(column + 0.5 - across) * b_spline(row + 0.5 - down) * values(column, row, c);
                }
            }
            return sum;
        };
        EXPECT_TRUE(holds(target, spline, 1e-4));
    }
}

TEST_P(Area, ASparseInputLandsInItsRegionAndLeavesTheRest) {
    const Formula spot = [](int x, int y, int c) { return x == 8 && y == 3 ? 1.0 + c : 0.0; };
    const Field source = covering(clip, {{11, 7}, 4}, spot);
    Field target = covering(canvas, {frame, 4});
    const CellRange region = cells_under(clip, canvas.extent(), frame);
    device().shade(target, TakeSparse{source}, {.region = region});
    const Formula inside = by_place(source, target, spot);
    const Formula expected = [&](int x, int y, int c) {
        const bool within = x >= region.left && x < region.right && y >= region.top && y < region.bottom;
        return within ? inside(x, y, c) : speckle(x, y, c);
    };
    EXPECT_TRUE(holds(target, expected, 1e-4));
}

TEST_P(Area, EqualAreasOrAMissingOneGiveThePlainStretch) {
    for (const Size size : {Size{11, 7}, frame}) {
        const auto drawn = [&](std::optional<Rect> from, std::optional<Rect> to) {
            Field target = covering(to, {frame, 4});
            device().shade(target, TakeFour{covering(from, {size, 4})});
            return target;
        };
        const Formula plain = contents(drawn({}, {}));
        EXPECT_TRUE(holds(drawn(clip, clip), plain));
        EXPECT_TRUE(holds(drawn(clip, {}), plain));
        EXPECT_TRUE(holds(drawn({}, clip), plain));
    }
}

TEST_P(Area, ARecordedPassKeepsTheAreasThatItHad) {
    Field source = covering(clip, {{11, 7}, 4});
    Field target = covering(canvas, {frame, 4});
    device().shade(target, TakeFour{source});
    source.cover(canvas);
    target.cover(clip);
    device().flush();
    source.cover(clip);
    target.cover(canvas);
    EXPECT_TRUE(holds(target, by_place(source, target), 1e-4));
}

TEST_P(Area, ATransientLayerOfTheSameSizeIsFinishedBeforeItIsResampled) {
    const Field source = covering(clip, {frame, 4});
    Field layer(device(), {frame, 4, Format::float32, Lifetime::transient});
    layer.cover(clip);
    Field target = covering(canvas, {frame, 4});
    device().copy(layer, source);
    device().shade(target, TakeFour{layer});
    EXPECT_TRUE(holds(target, by_place(source, target), 1e-4));
}

TEST_P(Area, ATableIsLookedUpByPlace) {
    const Field source = covering(clip, {{11, 7}, 4});
    Field target = covering(canvas, {frame, 4});
    device().shade(target, ReadByPlace{source, to_float4(clip)});
    EXPECT_TRUE(holds(target, by_place(source, target), 1e-4));
}

TEST_P(Area, CopiesCrossesAndAScattersInputsIgnoreIt) {
    const Field source = covering(clip, {awkward, 4});
    Field copied = covering(canvas, source.spec(), constant({}));
    Field here = covering(canvas, {awkward}, constant({}));
    Field around = covering(canvas, source.spec());
    device().copy(copied, source);
    device().shade({&here, &around}, ReadCross{source});
    EXPECT_TRUE(holds(copied, speckle));
    EXPECT_TRUE(holds(here, speckle));

    const Field atlas = field_of(device(), {{1, 1}, 1, Format::unorm8}, constant({1.0F}));
    Field layer(device(), {awkward, 4, Format::float16});
    layer.cover(layer.area());
    device().scatter(layer, DrawInstances{source, source}, {.grid = awkward, .atlas = &atlas});
    const Formula found = contents(layer);
    EXPECT_TRUE(holds(
        here, [&](int x, int y, int) { return found(x, y, 2); }, 1e-3));
}

TEST_P(Area, AProbeTakesAPlace) {
    const Field source = covering(clip, {{11, 7}, 3});
    Field result(device(), {{1, 1}, 3});
    device().reduce(result, source, Reduction::probe, clip.corner() + clip.extent() * Vec2{0.3F, 0.8F});
    EXPECT_TRUE(holds(
        result, [&](int, int, int c) { return bilinear(speckle, source.size(), 3.3, 5.6, c); }, 1e-4));
}

}  // namespace
}  // namespace wm
