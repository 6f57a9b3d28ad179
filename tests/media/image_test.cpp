#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "media/image_shape.hpp"

namespace wm {
namespace {

using Rgba = std::array<std::uint8_t, 4>;
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba black{0, 0, 0, 255};

void paint(Picture& picture, CellRange cells, Rgba colour) {
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) {
            std::ranges::copy(colour, &picture.rgba[4 * (y * picture.size.width + x)]);
        }
    }
}

// Three bars, 20 by 40 and 10 apart, so the ink is 80 by 40.
Picture bars(Rgba ground, std::array<Rgba, 3> inks) {
    Picture picture = Picture::blank({120, 70});
    paint(picture, {0, 0, 120, 70}, ground);
    for (int bar = 0; bar < 3; ++bar) paint(picture, {15 + 30 * bar, 20, 35 + 30 * bar, 60}, inks[bar]);
    return picture;
}

Result<Coverage> silhouette_of(const Picture& picture) {
    Result<Artwork> logo = Artwork::of_logo(picture);
    return logo ? Result<Coverage>(std::move(logo->silhouette)) : logo.error();
}

void expect_bars(const Picture& picture) {
    const Result<Coverage> found = silhouette_of(picture);
    ASSERT_TRUE(found);
    ASSERT_TRUE(found->size == (Size{80, 40}));
    int wrong = 0;
    for (int at = 0; at < 80 * 40; ++at) wrong += at % 80 % 30 < 20 ? found->pixels[at] < 215 : found->pixels[at] > 0;
    EXPECT_EQ(wrong, 0);
}

double mean(const Coverage& coverage) {
    return std::accumulate(coverage.pixels.begin(), coverage.pixels.end(), 0.0) / 255.0 /
           static_cast<double>(coverage.pixels.size());
}

std::shared_ptr<const Shape> shape_of(const Picture& picture, const TextRequest& request) {
    return shape_of_image(std::make_shared<Artwork>(*Artwork::of_logo(picture)), request);
}

TEST(Silhouette, AlphaGivesItWhateverTheColours) {
    expect_bars(bars({}, {white, black, {200, 0, 0, 255}}));
    const Rgba watermark{60, 60, 60, 60};
    expect_bars(bars({0, 0, 0, 1}, {watermark, watermark, watermark}));
}

TEST(Silhouette, ContrastGivesItOnAnyGroundAndPaleColoursAreSolid) {
    expect_bars(bars(white, {black, {255, 220, 0, 255}, {170, 170, 170, 255}}));
    expect_bars(bars(black, {white, {0, 0, 200, 255}, {90, 90, 90, 255}}));
    expect_bars(bars({200, 30, 30, 255}, {white, black, {30, 120, 30, 255}}));
}

TEST(Silhouette, GrainIsNotInk) {
    Picture picture = bars({235, 230, 220, 255}, {Rgba{30, 30, 30, 255}, {200, 40, 40, 255}, {30, 30, 160, 255}});
    std::minstd_rand random;
    for (std::size_t at = 0; at < picture.rgba.size(); ++at) {
        if (at % 4 != 3) picture.rgba[at] += random() % 25 - 12;
    }
    expect_bars(picture);
}

TEST(Silhouette, APictureThatShowsNothingIsRefused) {
    EXPECT_THAT(silhouette_of(Picture::blank({30, 30})).error().message, testing::HasSubstr("wholly transparent"));
    EXPECT_THAT(silhouette_of(bars(white, {white, white, {250, 250, 250, 255}})).error().message,
                testing::HasSubstr("all one colour"));
    EXPECT_FALSE(silhouette_of(Picture{{1, 1}, {9, 9, 9, 255}}));
    EXPECT_FALSE(silhouette_of(Picture{}));
}

TEST(ImageShape, ItFillsItsBoxOneWayAndIsAlignedTheOther) {
    const Picture picture = bars({}, {white, white, white});
    TextRequest request{.text = "", .style = {}, .box = {0.2F, 0.1F, 0.8F, 0.8F}, .valign = VerticalAlign::bottom};
    const Rect ink = shape_of(picture, request)->ink;
    EXPECT_NEAR(ink.x, 0.2, 1e-3);
    EXPECT_NEAR(ink.width, 0.8, 1e-3);
    EXPECT_NEAR(ink.y, 0.5, 1e-3);
    EXPECT_NEAR(ink.bottom(), 0.9, 1e-3);

    request.style.align = Align::right;
    request.em = shape_of(picture, request)->em / 2.0F;
    EXPECT_NEAR(shape_of(picture, request)->ink.x, 0.6, 1e-3);
    EXPECT_FALSE(shape_of(picture, request)->shrunk);
    request.em = 5.0F;
    EXPECT_TRUE(shape_of(picture, request)->shrunk);
}

TEST(ImageShape, DrawingKeepsTheAmountOfInkAtAnySize) {
    const auto shape = shape_of(bars({}, {white, white, white}), {"", {}, {0.1F, 0.1F, 0.8F, 0.8F}});
    for (const Size size : {Size{7, 5}, Size{100, 100}, Size{611, 333}}) {
        EXPECT_NEAR(mean(shape->draw({0.0F, 0.0F, 1.0F, 1.0F}, size, {})), 0.8 * 0.4 * 0.75, 2e-3) << size.width;
    }
    EXPECT_EQ(mean(shape->draw({2.0F, 0.0F, 1.0F, 1.0F}, {8, 8}, {})), 0.0);
}

TEST(ImageShape, SeparatePartsAreClustersFromLeftToRight) {
    const auto shape = shape_of(bars({}, {white, white, white}), {"", {}, {0.0F, 0.0F, 0.8F, 0.4F}});
    ASSERT_EQ(shape->clusters.size(), 3U);
    for (int bar = 0; bar < 3; ++bar) {
        EXPECT_NEAR(shape->clusters[bar].ink.x, 0.3 * bar, 1e-3);
        EXPECT_NEAR(shape->clusters[bar].ink.width, 0.2, 1e-3);
        EXPECT_NEAR(mean(shape->draw(shape->ink, {80, 40}, bar)), 0.25, 2e-3);
    }
}

TEST(ImageShape, ASolidMarkIsCutIntoSlicesThatTouchAndAddUpToIt) {
    for (const Size size : {Size{90, 90}, Size{98, 2}, Size{1, 1}, Size{3, 90}}) {
        Picture picture = Picture::blank({100, 100});
        paint(picture, {1, 1, 1 + size.width, 1 + size.height}, black);
        const auto shape = shape_of(picture, {"", {}, {0.0F, 0.0F, 1.0F, 1.0F}});
        EXPECT_GE(shape->clusters.size(), size.width < 90 ? 1U : 4U);
        float edge = shape->ink.x;
        double sum = 0.0;
        for (int index = 0; const Cluster& cluster : shape->clusters) {
            EXPECT_NEAR(cluster.ink.x, edge, 1e-5);
            edge = cluster.ink.right();
            sum += mean(shape->draw(shape->ink, size, index++));
        }
        EXPECT_NEAR(sum, 1.0, 1e-2);
    }
}

}  // namespace
}  // namespace wm
