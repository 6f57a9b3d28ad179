// A shape that is put together from the clusters of others, such as a logo with its tagline.
#pragma once

#include "effects/toolkit/text.hpp"

namespace wm {

class ComposedShape final : public Shape {
  public:
    // Adds a line, to which the clusters that follow belong.
    void begin_line(const TextLine& line);
    void add(const ShapePtr& source, int cluster, Vec2 shift = {});
    // Adds all the lines and clusters of `source`, without moving them.
    void add_whole(const ShapePtr& source);

    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override;
    Picture paint(Rect area, Size pixels, int cluster) const override;

  private:
    struct Origin {
        ShapePtr shape;
        int cluster;
        Vec2 shift;
    };

    std::vector<Origin> origins_;  // where each cluster came from
};

}  // namespace wm
