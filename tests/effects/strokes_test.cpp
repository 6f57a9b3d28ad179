// The centre lines and the outlines of letters, and the order in which they are written.
#include "effects/toolkit/strokes/strokes.hpp"

#include <numbers>

#include "support/rig.hpp"

namespace wm {
namespace {

constexpr float em = 0.3F;

Text set(const std::string& words, const std::string& font = "Manrope") {
    Typesetter& typesetter = services_on(test_device(DeviceKind::cpu)).typesetter;
    return Text({required(typesetter.set({words, {font}, {0.0F, 0.0F, 4.0F, 1.0F}, {}, em}))});
}

std::vector<Stroke> strokes_of(const std::string& letter, const std::string& font = "Manrope") {
    return centre_lines(parts_of(set(letter, font), TextPart::Of::letters).at(0));
}

Vec2 span_of(const Stroke& stroke) { return stroke.points.back().at - stroke.points[0].at; }

TEST(Strokes, ARingsLinesHaveTheLengthsOfItsCircles) {
    TextPart ring{.cells = {{100, 100}, {0.0F, 0.0F, 1.0F, 1.0F}}, .em = 1.0F, .weight = 0.1F};
    for (int cell = 0; cell < 10'000; ++cell)
        ring.depths.push_back(
            0.05F - std::abs(length(Size{cell % 100, cell / 100}.extent() - Vec2{49.5F, 49.5F}) / 100.0F - 0.35F));
    ring.glyphs.resize(ring.depths.size());
    const auto circle = [](float radius) { return 2.0F * std::numbers::pi_v<float> * radius; };

    const std::vector<Stroke> middle = centre_lines(ring);
    ASSERT_EQ(middle.size(), 1U);
    EXPECT_TRUE(middle[0].is_closed);
    EXPECT_NEAR(middle[0].length() / circle(0.35F), 1.0F, 0.02F);
    EXPECT_LT(middle[0].points[0].at.y, 0.2F);
    EXPECT_LT(middle[0].direction_at(0.0F).x, -0.9F) << "it goes anticlockwise from the top";

    const std::vector<Stroke> edges = outlines(ring, 0.01F);
    ASSERT_EQ(edges.size(), 2U);
    EXPECT_NEAR(edges[0].length() / circle(0.39F), 1.0F, 0.005F);
    EXPECT_NEAR(edges[1].length() / circle(0.31F), 1.0F, 0.005F);
}

TEST(Strokes, AnHIsTwoStemsDrawnDownAndABarDrawnAcrossInAnyWeight) {
    for (const char* font : {"Manrope ExtraLight", "Manrope", "Manrope ExtraBold"}) {
        const std::vector<Stroke> strokes = strokes_of("H", font);
        ASSERT_EQ(strokes.size(), 3U) << font;
        const auto bar = std::ranges::find_if(strokes, &Stroke::starts_in_stroke);
        ASSERT_NE(bar, strokes.end()) << font;
        EXPECT_NE(bar, strokes.begin()) << font;
        for (const Stroke& stroke : strokes)
            EXPECT_GT(&stroke == &*bar ? unit(span_of(stroke)).x : unit(span_of(stroke)).y, 0.99F) << font;
    }
}

TEST(Strokes, StrokesThatCrossGoStraightThrough) {
    const std::vector<Stroke> strokes = strokes_of("X");
    ASSERT_EQ(strokes.size(), 2U);
    for (const Stroke& stroke : strokes) EXPECT_GT(length(span_of(stroke)) / stroke.length(), 0.98F);
}

TEST(Strokes, ADotComesLast) {
    const std::vector<Stroke> strokes = strokes_of("i");
    ASSERT_EQ(strokes.size(), 2U);
    EXPECT_LT(strokes[1].points[0].at.y, strokes[0].points[0].at.y);
}

TEST(Strokes, ArabicIsWrittenFromTheRight) {
    const std::vector<TextPart> parts = parts_of(set("سلم بيت"), TextPart::Of::letters);
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_GT(parts[0].cells.area.x, parts[1].cells.area.x);
    const std::vector<Stroke> strokes = centre_lines(parts[0]);
    EXPECT_GT(strokes[0].points[0].at.x, parts[0].cells.area.centre().x);
    EXPECT_LT(span_of(std::ranges::max(strokes, {}, &Stroke::length)).x, 0.0F);
}

TEST(Strokes, ANibOfTheirWidthStaysOnTheInkAndCoversIt) {
    for (const auto& [words, font] :
         {std::pair("Wakeful", "Dancing Script"), {"Regal", "Cinzel Bold"}, {"g&8", "Anton"}, {"永遠", "Manrope"}}) {
        const Text text = set(words, font);
        const TextPart part = parts_of(text, TextPart::Of::words).at(0);
        std::vector<bool> is_covered(part.depths.size());
        for (const Stroke& stroke : centre_lines(part)) {
            for (const StrokePoint& point : stroke.points) {
                float depth = -1.0F;
                each_cell_near(point.at, point.at, 1.5F * part.cell_side(), part.cells,
                               [&](std::size_t at, auto...) { depth = std::max(depth, part.depths[at]); });
                ASSERT_GT(depth, 0.0F) << font;
                each_cell_near(point.at, point.at, 1.1F * point.radius + part.cell_side(), part.cells,
                               [&](std::size_t at, auto...) { is_covered[at] = true; });
            }
        }
        std::array<float, 2> counts{};
        for (std::size_t at = 0; at < is_covered.size(); ++at)
            counts.at(is_covered[at] ? 1 : 0) += part.depths[at] > 0.0F ? 1.0F : 0.0F;
        EXPECT_LT(counts[0] / counts[1], 0.08F) << font << ", whose square corners no round nib reaches";
    }
}

}  // namespace
}  // namespace wm
