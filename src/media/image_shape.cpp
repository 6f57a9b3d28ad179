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
        CellRange within = all_of(image->size);
        if (cluster) {
            check(static_cast<std::size_t>(*cluster) < clusters.size(), "the shape has no such cluster");
            within.left = cuts[*cluster];
            within.right = cuts[*cluster + 1];
        }
        const Rect from{area.x - ink.x, area.y - ink.y, area.width, area.height};
        return resample(*image, within, from.scaled({1.0F / scale, 1.0F / scale}), pixels);
    }

    void find_clusters() {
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
            slice(columns, left, right);
            add_cluster(next < size.width ? (right + next) / 2 : size.width);
            left = next;
        }
    }

    std::shared_ptr<const Coverage> image;
    float scale = 1.0F;  // canvas units a pixel

  private:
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
        const CellRange cell{cuts.back(), 0, right, image->size.height};
        const CellRange inked = ink_bounds(*image, cell);
        Cluster& cluster = clusters.emplace_back();
        if (!inked.empty()) cluster.ink = placed(inked);
        cluster.cell = placed(cell);
        cuts.push_back(right);
    }

    Rect placed(CellRange cells) const {
        const Rect area = rect_of(cells).scaled({scale, scale});
        return {ink.x + area.x, ink.y + area.y, area.width, area.height};
    }

    std::vector<int> cuts;  // the columns where clusters begin, and then the image's width
};

}  // namespace

std::shared_ptr<const Shape> shape_of_image(std::shared_ptr<const Coverage> image, const TextRequest& request) {
    const auto shape = std::make_shared<ImageShape>();
    const Vec2 extent = image->size.extent();
    const Rect box = request.box;
    const float per_em = pixels_per_em(image->size);
    // A hair under, so that rounding cannot put ink outside the box.
    const float largest = 0.9999F * per_em * std::min(box.width / extent.x, box.height / extent.y);
    shape->em = std::min(largest, request.em.value_or(largest));
    shape->shrunk = request.em && largest < 0.99F * *request.em;
    shape->scale = shape->em / per_em;
    shape->image = std::move(image);

    const Vec2 size = extent * shape->scale;
    const Vec2 share = Size{static_cast<int>(request.style.align), static_cast<int>(request.valign)}.extent() / 2.0F;
    const Vec2 corner = box.corner() + (box.extent() - size) * share;
    shape->ink = {corner.x, corner.y, size.x, size.y};
    shape->lines.push_back({shape->ink, shape->ink.bottom()});
    shape->find_clusters();
    return shape;
}

}  // namespace wm
