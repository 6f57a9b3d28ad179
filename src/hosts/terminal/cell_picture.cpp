#include "hosts/terminal/cell_picture.hpp"

namespace wm::terminal {

void CellPicture::flatten() {
    if (distance(ground, black) == 0) return;
    const Rgb behind = ground;
    std::uint8_t* const end = picture.rgba.data() + picture.rgba.size();
    for (std::uint8_t* pixel = picture.rgba.data(); pixel != end; pixel += 4) {
        const int clear = 255 - pixel[3];
        if (clear == 0) continue;
        pixel[0] = static_cast<std::uint8_t>(std::min(pixel[0] + behind.red * clear / 255, 255));
        pixel[1] = static_cast<std::uint8_t>(std::min(pixel[1] + behind.green * clear / 255, 255));
        pixel[2] = static_cast<std::uint8_t>(std::min(pixel[2] + behind.blue * clear / 255, 255));
    }
}

Rgb CellPicture::mean_of(CellRange pixels) const {
    Sum sum;
    for (int y = pixels.top; y < pixels.bottom; ++y) {
        for (int x = pixels.left; x < pixels.right; ++x) sum.add(at(x, y));
    }
    return mean(sum);
}

}  // namespace wm::terminal
