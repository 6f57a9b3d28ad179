// Fields, and shading them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;

constexpr double level = 1.0 / 255.0;

void take(Field& target, const Field& source, const ShadeOptions& options = {}) {
    Device& device = target.device();
    if (target.spec().channels == 1) device.shade(target, TakeOne{source}, options);
    if (target.spec().channels == 2) device.shade(target, TakeTwo{source}, options);
    if (target.spec().channels == 3) device.shade(target, TakeThree{source}, options);
    if (target.spec().channels == 4) device.shade(target, TakeFour{source}, options);
}

bool within(CellRange range, int x, int y) {
    return x >= range.left && x < range.right && y >= range.top && y < range.bottom;
}

double backdrop(int x, int y, int channel) { return speckle(y + 3, x + 5, channel); }

// Where a cell's centre falls among `to` cells that cover the same span as its `from`.
double rescaled(int index, int from, int to) { return (index + 0.5) * to / from; }

// A GPU may place a sample to 1/256 of a cell on each axis, and round what it filters to the format.
double filter_tolerance(Format format) { return format == Format::float32 ? 2e-4 : 2.5 * level; }

class Fields : public OnEachDevice {};
WM_ON_EACH_DEVICE(Fields);

TEST_P(Fields, StartAsZerosAndGiveBackWhatWasWritten) {
    for (const Size size : odd_sizes) {
        for (const FieldSpec& spec : every_form(size)) {
            EXPECT_TRUE(holds(field_of(device(), spec, speckle), speckle, tolerance_of(spec.format)));
            EXPECT_TRUE(holds(Field(device(), spec), constant({})));  // likely in the memory just freed
        }
    }
}

TEST_P(Fields, AreClearedAndCopiedInEveryForm) {
    constexpr float4 colour{0.2F, 0.4F, 0.6F, 0.8F};
    for (const Size size : odd_sizes) {
        for (const FieldSpec& spec : every_form(size)) {
            Field source = field_of(device(), spec, speckle);
            Field copy(device(), spec);
            device().copy(copy, source);
            device().clear(source, colour);
            EXPECT_TRUE(holds(copy, speckle, tolerance_of(spec.format)));
            EXPECT_TRUE(holds(source, constant(colour), tolerance_of(spec.format)));
        }
    }
}

TEST_P(Fields, KeepEveryBitOfFloat32) {
    const Formula wide = [](int x, int y, int channel) {
        return std::ldexp(-0.5 + speckle(x, y, channel), 4 * x - 70);
    };
    const Field source = field_of(device(), {awkward, 4}, wide);
    Field copied(device(), source.spec());
    Field shaded(device(), source.spec());
    device().copy(copied, source);
    take(shaded, copied);
    device().clear(copied, {-3e10F, 1e-20F, 7.0F, -1.0F});
    EXPECT_TRUE(holds(shaded, wide));
    EXPECT_TRUE(holds(copied, constant({-3e10F, 1e-20F, 7.0F, -1.0F})));
}

TEST_P(Fields, AWriteComesAfterThePassesRecordedBeforeIt) {
    Field source = field_of(device(), {{1, 1}}, constant({2.0F}));
    Field target(device(), source.spec());
    take(target, source);
    source.write(std::array{5.0F});
    EXPECT_TRUE(holds(target, constant({2.0F})));
}

TEST_P(Fields, APrefetchGivesItsOwnVersionAndNeverAStaleOne) {
    for (const FieldSpec& spec : every_form({5, 3})) {
        Field field = field_of(device(), spec, speckle);
        field.prefetch();
        EXPECT_TRUE(holds(field_of(device(), spec, backdrop), backdrop, tolerance_of(spec.format)));
        EXPECT_TRUE(holds(field, speckle, tolerance_of(spec.format)));

        device().clear(field, {1.0F, 0.0F, 1.0F, 0.0F});
        EXPECT_TRUE(holds(field, constant({1.0F, 0.0F, 1.0F, 0.0F})));

        device().clear(field, {0.0F, 1.0F, 0.0F, 1.0F});
        field.prefetch();
        EXPECT_TRUE(holds(field, constant({0.0F, 1.0F, 0.0F, 1.0F})));
    }
}

class Shade : public OnEachDevice {};
WM_ON_EACH_DEVICE(Shade);

TEST_P(Shade, ACellKnowsItsPlace) {
    for (const Size size : odd_sizes) {
        Field places(device(), {size, 4});
        Field numbers(device(), {size});
        device().shade(places, PlaceOfCell{});
        device().shade(numbers, NumberOfCell{});
        const Formula place = [=](int x, int y, int channel) {
            return std::array<double, 4>{1.0 * x, 1.0 * y, (x + 0.5) / size.width, (y + 0.5) / size.height}.at(channel);
        };
        EXPECT_TRUE(holds(places, place, 3e-7));
        EXPECT_TRUE(holds(numbers, [=](int x, int y, int) { return y * size.width + x; }));
    }
}

TEST_P(Shade, CarriesValuesFromAnyFormatToAnyOther) {
    for (const Size size : odd_sizes) {
        for (const FieldSpec& spec : every_form(size)) {
            for (const Format format : formats) {
                const Field source = field_of(device(), {size, 4, format}, speckle);
                Field target(device(), spec);
                take(target, source);
                EXPECT_TRUE(holds(target, speckle, std::max(tolerance_of(format), tolerance_of(spec.format))));
            }
            Field floats(device(), {size, spec.channels});
            take(floats, field_of(device(), spec, speckle));
            EXPECT_TRUE(holds(floats, speckle, tolerance_of(spec.format)));
        }
    }
}

TEST_P(Shade, BytesAreClampedAndRoundedToTheNearest) {
    Field bytes(device(), {awkward, 4, Format::unorm8});
    device().shade(bytes, Fill{{-0.5F, 7.0F, 100.3F / 255.0F, 100.7F / 255.0F}});
    EXPECT_TRUE(holds(bytes, constant({0.0F, 1.0F, 100.0F / 255.0F, 101.0F / 255.0F}), 1e-6));
}

TEST_P(Shade, UniformsOfEveryTypeArrive) {
    const FieldSpec spec{{3, 2}, 4};
    Field first(device(), spec);
    Field second(device(), spec);
    Field third(device(), spec);
    device().shade(
        {&first, &second, &third},
        EchoUniforms{1.5F, {2.0F, 3.0F, 4.0F, 5.0F}, -6, {7.0F, 8.0F, 9.0F}, 4'000'000'010U, {11.0F, 1e-9F}});
    EXPECT_TRUE(holds(first, constant({1.5F, 2.0F, 3.0F, 4.0F})));
    EXPECT_TRUE(holds(second, constant({5.0F, -6.0F, 7.0F, 8.0F})));
    EXPECT_TRUE(holds(third, constant({9.0F, 10.0F, 11.0F, 1e-9F})));
}

TEST_P(Shade, FillsFourTargetsOfUnlikeFormats) {
    for (const Size size : odd_sizes) {
        Field one(device(), {size, 1, Format::unorm8});
        Field two(device(), {size, 2, Format::float16});
        Field three(device(), {size, 3, Format::float32});
        Field four(device(), {size, 4, Format::unorm8});
        device().shade({&one, &two, &three, &four}, ShareOut{field_of(device(), {size, 4}, speckle)});
        EXPECT_TRUE(holds(
            one, [](int x, int y, int) { return speckle(x, y, 3); }, 1e-6));
        EXPECT_TRUE(holds(
            two, [](int x, int y, int c) { return speckle(x, y, c + 2); }, tolerance_of(Format::float16)));
        EXPECT_TRUE(holds(three, speckle));
        EXPECT_TRUE(holds(
            four, [](int x, int y, int c) { return 1.0 - speckle(x, y, c); }, 1e-6));
    }
}

TEST_P(Shade, LeavesCellsOutsideItsRegionAlone) {
    const Field source = field_of(device(), {awkward, 4}, speckle);
    for (const CellRange region : {CellRange{3, 2, 21, 30}, {19, 17, 20, 18}, {16, 0, 37, 9}, {0, 40, 32, 41}}) {
        for (const FieldSpec& spec : every_form(awkward)) {
            Field target = field_of(device(), spec, backdrop);
            take(target, source, {.region = region});
            const Formula patched = [=](int x, int y, int c) {
                return within(region, x, y) ? speckle(x, y, c) : backdrop(x, y, c);
            };
            EXPECT_TRUE(holds(target, patched, tolerance_of(spec.format)));
        }
    }
}

TEST_P(Shade, ARegionOrBlendDoesNotOutlastItsPass) {
    const FieldSpec spec{awkward, 4, Format::float16};
    const Field source = field_of(device(), spec, speckle);
    Field patched(device(), spec);
    Field cleared(device(), spec);
    Field copied(device(), spec);
    Field shaded = field_of(device(), spec, backdrop);
    const auto patch = [&] { take(patched, source, {.blend = Blend::add, .region = CellRange{1, 1, 2, 2}}); };
    patch();
    device().clear(cleared, {1.0F, 1.0F, 1.0F, 1.0F});
    patch();
    device().copy(copied, source);
    patch();
    take(shaded, source);
    EXPECT_TRUE(holds(cleared, constant({1.0F, 1.0F, 1.0F, 1.0F})));
    EXPECT_TRUE(holds(copied, speckle, tolerance_of(spec.format)));
    EXPECT_TRUE(holds(shaded, speckle, tolerance_of(spec.format)));
}

TEST_P(Shade, AddsAndLaysOverWithinARegion) {
    constexpr CellRange region{5, 1, 35, 40};
    const Field source = field_of(device(), {awkward, 4}, speckle);
    for (const FieldSpec& spec : every_form(awkward)) {
        for (const Blend blend : {Blend::add, Blend::over}) {
            if (spec.format == Format::float32 || (blend == Blend::over && spec.channels != 4)) continue;
            Field target = field_of(device(), spec, backdrop);
            take(target, source, {.blend = blend, .region = region});

            const bool bytes = spec.format == Format::unorm8;
            const Formula blended = [=](int x, int y, int c) {
                if (!within(region, x, y)) return backdrop(x, y, c);
                const double kept = blend == Blend::add ? 1.0 : 1.0 - speckle(x, y, 3);
                const double sum = speckle(x, y, c) + kept * backdrop(x, y, c);
                return bytes ? std::min(sum, 1.0) : sum;
            };
            EXPECT_TRUE(holds(target, blended, bytes ? level : 3 * tolerance_of(spec.format)));
        }
    }
}

TEST_P(Shade, DitherKeepsTheMeanAndSparesBlackAndWhite) {
    constexpr Size size{64, 64};
    Field frame(device(), {size, 4, Format::unorm8});
    device().shade(frame, Fill{{0.0F, 100.25F / 255.0F, 100.25F / 255.0F, 1.0F}}, {.dither = true});

    const Formula value = contents(frame);
    double sum = 0.0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double offset = 0.98 * (std::fmod(0.75487766 * x + 0.56984029 * y, 1.0) - 0.5);
            const bool on_a_threshold = std::abs(offset - 0.25) < 0.01 || std::abs(offset) > 0.489;
            if (!on_a_threshold) {
                ASSERT_NEAR(value(x, y, 1) * 255.0, std::round(100.25 + offset), 1e-3);
            }
            ASSERT_EQ(value(x, y, 0), 0.0);
            ASSERT_EQ(value(x, y, 2), value(x, y, 1));
            ASSERT_EQ(value(x, y, 3), 1.0);
            sum += value(x, y, 1) * 255.0;
        }
    }
    EXPECT_NEAR(sum / size.area(), 100.25, 0.02);
}

constexpr std::array<std::pair<Size, Size>, 7> resamplings{{{{5, 7}, {37, 41}},
                                                            {{37, 41}, {5, 7}},
                                                            {{1, 1}, {17, 33}},
                                                            {{17, 33}, {1, 1}},
                                                            {{17, 33}, {1001, 3}},
                                                            {{20, 12}, {80, 48}},
                                                            {{17, 33}, {17, 33}}}};

TEST_P(Shade, AnInputOfAnotherSizeIsBilinear) {
    for (const auto& sizes : resamplings) {
        const Size from = sizes.first;
        const Size to = sizes.second;
        const Formula resampled = [=](int x, int y, int c) {
            return bilinear(speckle, from, rescaled(x, to.width, from.width), rescaled(y, to.height, from.height), c);
        };
        for (const FieldSpec& spec : every_form(from)) {
            Field target(device(), {to, spec.channels});
            take(target, field_of(device(), spec, speckle));
            EXPECT_TRUE(holds(target, resampled, filter_tolerance(spec.format)));
        }
    }
}

double b_spline(double distance) {
    const auto cubed = [](double x) { return x > 0.0 ? x * x * x : 0.0; };
    return (cubed(2.0 - std::abs(distance)) - 4.0 * cubed(1.0 - std::abs(distance))) / 6.0;
}

TEST_P(Shade, ACubicInputIsABSplineEvenAtEqualSize) {
    for (const auto& sizes : resamplings) {
        const Size from = sizes.first;
        const Size to = sizes.second;
        const Formula source = clamped(speckle, from);
        const Formula resampled = [&](int x, int y, int c) {
            const double across = rescaled(x, to.width, from.width) - 0.5;
            const double down = rescaled(y, to.height, from.height) - 0.5;
            double sum = 0.0;
            for (int row = static_cast<int>(down) - 2; row <= down + 2; ++row) {
                for (int column = static_cast<int>(across) - 2; column <= across + 2; ++column) {
                    sum += b_spline(column - across) * b_spline(row - down) * source(column, row, c);
                }
            }
            return sum;
        };
        for (const Format format : formats) {
            Field target(device(), {to, 4});
            device().shade(target, TakeCubic{field_of(device(), {from, 4, format}, speckle)});
            EXPECT_TRUE(holds(target, resampled, filter_tolerance(format)));
        }
    }
}

TEST_P(Shade, ResamplingReproducesARampAwayFromTheEdges) {
    const auto ramp_on = [](Size size) -> Formula {
        return [=](int x, int y, int c) { return (x + 0.5) / size.width - c * (y + 0.5) / size.height; };
    };
    const Field source = field_of(device(), {{24, 20}, 4}, ramp_on({24, 20}));
    for (const Size size : {Size{101, 67}, Size{11, 9}}) {
        const CellRange inside = cells_under({0.2F, 0.2F, 0.6F, 0.6F}, {1.0F, 1.0F}, size);
        Field linear = field_of(device(), {size, 4}, ramp_on(size));
        Field cubic = field_of(device(), {size, 4}, ramp_on(size));
        device().shade(linear, Fill{}, {.region = inside});
        device().shade(cubic, Fill{}, {.region = inside});
        device().shade(linear, TakeFour{source}, {.region = inside});
        device().shade(cubic, TakeCubic{source}, {.region = inside});
        EXPECT_TRUE(holds(linear, ramp_on(size), 1e-5));
        EXPECT_TRUE(holds(cubic, ramp_on(size), 1e-5));
    }
}

TEST_P(Shade, SparseInputsChangeNothing) {
    constexpr Size size{300, 70};
    const Formula specks = [](int x, int y, int) { return (x * x + 3 * y) % 97 == 5 && y % 9 < 2 ? 0.5 : 0.0; };
    const Formula corner = [](int x, int y, int) { return x > 70 && y > 14 ? 0.25 : 0.0; };
    const Field tint = field_of(device(), {size, 4}, speckle);
    const Field second = field_of(device(), {{75, 18}}, corner);
    for (const FieldSpec& spec : {FieldSpec{size}, {{40, 11}, 1, Format::float16}, {size, 1, Format::unorm8}}) {
        const Field first = field_of(device(), spec, specks);
        for (const Format format : {Format::float16, Format::unorm8}) {
            for (const Blend blend : {Blend::replace, Blend::add, Blend::over}) {
                Field dense = field_of(device(), {size, 4, format}, backdrop);
                Field sparse = field_of(device(), {size, 4, format}, backdrop);
                device().shade(dense, Tinted{tint, first, second},
                               {.blend = blend, .dither = format == Format::unorm8});
                device().shade(sparse, TintedSparsely{tint, first, second},
                               {.blend = blend, .dither = format == Format::unorm8});
                EXPECT_TRUE(holds(sparse, contents(dense)));
            }
        }
    }
}

TEST_P(Shade, ASparseInputIsSeenAgainAfterItChanges) {
    constexpr Size size{100, 40};
    const Field tint = field_of(device(), {size, 4}, speckle);
    const Field nothing(device(), {{10, 4}});
    Field amount(device(), {{25, 10}, 4});
    Field target(device(), {size, 4});
    for (const float value : {0.0F, 1.0F, 0.0F, 0.5F}) {
        device().shade(amount, Fill{{value}});
        device().shade(target, TintedSparsely{tint, amount, nothing});
        EXPECT_TRUE(holds(
            target, [=](int x, int y, int c) { return value * speckle(x, y, c); }, 1e-6));
    }
}

TEST_P(Shade, AStructOfUniformsArrivesWholeAndStartsAsZeros) {
    const FieldSpec spec{{3, 2}, 4};
    std::array fields{Field(device(), spec), Field(device(), spec), Field(device(), spec)};
    const Field last = field_of(device(), {spec.size, 2}, constant({11.0F, 12.0F}));
    const Settings settings{.b = {2.0F, 3.0F, 4.0F, 5.0F}, .c = -6, .d = {7.0F, 8.0F, 9.0F}, .e = 4'000'000'010U};
    device().shade({&fields[0], &fields[1], &fields[2]},
                   EchoStruct{.a = 1.0F, .settings = settings, .f = last, .more = {.c = 100}});
    EXPECT_TRUE(holds(fields[0], constant({1.0F, 2.0F, 3.0F, 4.0F})));
    EXPECT_TRUE(holds(fields[1], constant({5.0F, 94.0F, 7.0F, 8.0F})));
    EXPECT_TRUE(holds(fields[2], constant({9.0F, 10.0F, 11.0F, 12.0F})));
}

}  // namespace
}  // namespace wm
