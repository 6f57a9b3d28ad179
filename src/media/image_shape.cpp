#include "media/image_shape.hpp"

#include "media/resample.hpp"

namespace wm {
namespace {

// Ems.
constexpr float slice_width = 0.55F;
constexpr float widest_letter = 1.15F;

constexpr int most_parts = 48;  // narrower ones join their neighbours, so that a dotted mark is not hundreds of links

// A wordmark is as high as capitals are. A compact mark counts as a short word, or it would move as one huge letter.
float pixels_per_em(Size size) {
    const Vec2 extent = size.extent();
    return std::max(std::min(extent.y / 0.8F, extent.x / 2.6F), std::max(extent.y / 4.0F, extent.x / 40.0F));
}

class ImageShape final : public Shape {
  public:
    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override {
        Coverage coverage{pixels, std::vector<std::uint8_t>(pixels.area())};
        if (area.width > 0.0F && area.height > 0.0F) part(cluster).add_to(coverage, area, !has_own_colours);
        return coverage;
    }

    Picture paint(Rect area, Size pixels, int cluster) const override {
        Picture picture = Picture::blank(pixels);
        part(cluster).add_to(picture, area);
        return picture;
    }

    void find_clusters() {
        const Coverage* const image = &logo->silhouette;
        const Size size = image->size;
        std::vector<float> columns(size.width);
        for (int y = 0, at = 0; y < size.height; ++y) {
            for (float& column : columns) column += static_cast<float>(image->pixels[at++]);
        }
        // Less than a pixel's worth is the haze between two letters.
        const auto is_gap = [&](int x) { return columns[x] < 128.0F; };
        cuts.push_back(0);
        for (int left = 0; left < size.width;) {
            int right = left + 1 + size.width / most_parts;
            while (right < size.width && !is_gap(right)) ++right;
            right = std::min(right, size.width);
            int next = right;
            while (next < size.width && is_gap(next)) ++next;
            const std::size_t first = clusters.size();
            slice(columns, left, right);
            add_cluster(next < size.width ? (right + next) / 2 : size.width);
            for (std::size_t later = first + 1; later < clusters.size(); ++later) clusters[later].touches_last = true;
            left = next;
        }
    }

    std::shared_ptr<const Artwork> logo;
    bool has_own_colours = false;
    float scale = 1.0F;  // canvas units a pixel

  private:
    PlacedArtwork part(std::optional<int> cluster) const {
        if (!cluster) return {logo, ink};
        check(static_cast<std::size_t>(*cluster) < clusters.size(), "the shape has no such cluster");
        return {logo, ink, {cuts[*cluster], 0, cuts[*cluster + 1], logo->picture.size.height}};
    }

    // Adds all but the last slice of a part. Each cut seeks the thinnest place near where an even one would fall.
    void slice(const std::vector<float>& columns, int left, int right) {
        const int width = right - left;
        const float ems = static_cast<float>(width) * scale / em;
        if (ems < widest_letter) return;
        const int count = std::min(static_cast<int>(std::lround(ems / slice_width)), width);
        for (int number = 1; number < count; ++number) {
            const int even = left + width * number / count;
            int cut = even;
            for (int away = 1; away <= width / count / 3; ++away) {
                for (const int x : {even - away, even + away}) {
                    if (columns[x] < 0.8F * columns[cut]) cut = x;
                }
            }
            add_cluster(cut);
        }
    }

    // From the last cut to this column.
    void add_cluster(int right) {
        const CellRange cell{cuts.back(), 0, right, logo->picture.size.height};
        const CellRange inked = ink_bounds(logo->silhouette, cell);
        Cluster& cluster = clusters.emplace_back();
        if (!inked.empty()) cluster.ink = placed(inked);
        cluster.cell = placed(cell);
        cluster.is_picture = has_own_colours;
        if (has_own_colours) cluster.colour = logo->mean;
        cuts.push_back(right);
    }

    Rect placed(CellRange cells) const {
        const Rect area = rect_of(cells).scaled({scale, scale});
        return {ink.x + area.x, ink.y + area.y, area.width, area.height};
    }

    std::vector<int> cuts;  // the columns where clusters begin, and then the image's width
};

}  // namespace

std::shared_ptr<const Shape> shape_of_image(std::shared_ptr<const Artwork> logo, const TextRequest& request) {
    const auto shape = std::make_shared<ImageShape>();
    const Vec2 extent = logo->picture.size.extent();
    const float per_em = pixels_per_em(logo->picture.size);
    const Vec2 fits = request.box.extent() / (extent + request.padding * (2.0F * per_em));
    // A hair under, so that rounding cannot put ink outside the box.
    const float largest = 0.9999F * per_em * std::min(fits.x, fits.y);
    shape->em = std::min(largest, request.em.value_or(largest));
    shape->shrunk = request.em && largest < 0.99F * *request.em;
    shape->scale = shape->em / per_em;
    shape->logo = std::move(logo);
    shape->is_logo = true;
    shape->has_own_colours = request.own_colours;

    const Rect box = request.box.grown(request.padding * -shape->em);
    const Vec2 size = extent * shape->scale;
    const Vec2 share = Size{static_cast<int>(request.style.align), static_cast<int>(request.valign)}.extent() / 2.0F;
    const Vec2 corner = box.corner() + (box.extent() - size) * share;
    shape->ink = {corner.x, corner.y, size.x, size.y};
    shape->lines.push_back({shape->ink, shape->ink.bottom()});
    shape->find_clusters();
    return shape;
}

}  // namespace wm
