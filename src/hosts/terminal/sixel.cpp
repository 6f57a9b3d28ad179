#include "hosts/terminal/sixel.hpp"

#include <fmt/core.h>

#include <charconv>
#include <iterator>

namespace wm::terminal {
namespace {

// Sixel's channels are percentages. These take each up to 26, and every other one after that.
constexpr int step_count = 64;
constexpr int exact_steps = 26;

constexpr int percent_of(int level) { return (level * 100 + 127) / 255; }

constexpr std::array<std::uint8_t, 256> step_of_level = [] {
    std::array<std::uint8_t, 256> steps{};
    for (int level = 0; level < 256; ++level) {
        const int percent = percent_of(level);
        steps[level] = static_cast<std::uint8_t>(percent <= exact_steps ? percent : (percent + exact_steps + 1) / 2);
    }
    return steps;
}();

void add_number(std::string& out, char prefix, int number) {
    std::array<char, 12> digits{prefix};
    out.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), number).ptr);
}

void add_run(std::string& out, int bits, int length) {
    if (length > 3) add_number(out, '!', length);
    for (int left = length > 3 ? 1 : length; left > 0; --left) out += static_cast<char>('?' + bits);
}

}  // namespace

bool SixelEncoder::try_palette(const Sheet& sheet, CellRange pixels, std::size_t most_colours) {
    entry_by_key_.resize(std::size_t{step_count} * step_count * step_count, -1);
    for (const int key : keys_in_use_) entry_by_key_[key] = -1;
    keys_in_use_.clear();
    palette_.clear();
    entries_.resize(pixels.size().area());

    std::uint8_t* entry = entries_.data();
    for (int y = pixels.top; y < pixels.bottom; ++y) {
        const std::uint8_t* pixel = sheet.at(pixels.left, y);
        for (int x = pixels.left; x < pixels.right; ++x, pixel += 4) {
            const int key =
                (step_of_level[pixel[0]] * step_count + step_of_level[pixel[1]]) * step_count + step_of_level[pixel[2]];
            if (entry_by_key_[key] < 0) {
                const Rgb colour{pixel[0], pixel[1], pixel[2]};
                // Steps show more in the dark.
                const int allowed = tolerance_ * (luma(colour) + 16) / 128;
                auto near = std::ranges::min_element(palette_, {}, [&](Rgb other) { return distance(colour, other); });
                if (near == palette_.end() || distance(colour, *near) > allowed) {
                    if (palette_.size() == most_colours) return false;
                    near = palette_.insert(palette_.end(), colour);
                }
                entry_by_key_[key] = static_cast<std::int16_t>(near - palette_.begin());
                keys_in_use_.push_back(key);
            }
            *entry++ = static_cast<std::uint8_t>(entry_by_key_[key]);
        }
    }
    return true;
}

void SixelEncoder::add_strip(const std::array<const std::uint8_t*, 6>& rows, int count) {
    for (int x = 0; const int source : source_columns_) {
        for (int y = 0; y < count; ++y) {
            std::vector<Mark>& marks = marks_[rows[y][source]];
            if (marks.empty() || marks.back().x != x) marks.push_back({x});
            marks.back().bits |= 1U << y;
        }
        ++x;
    }
    for (std::size_t entry = 0; entry < palette_.size(); ++entry) {
        std::vector<Mark>& marks = marks_[entry];
        if (marks.empty()) continue;
        add_number(bytes_, '#', static_cast<int>(entry));
        int x = 0;
        for (auto mark = marks.begin(); mark != marks.end();) {
            const Mark first = *mark;
            add_run(bytes_, 0, first.x - x);
            for (x = first.x; mark != marks.end() && mark->x == x && mark->bits == first.bits; ++mark) ++x;
            add_run(bytes_, first.bits, x - first.x);
        }
        bytes_ += '$';
        marks.clear();
    }
    bytes_.back() = '-';
}

const std::string& SixelEncoder::encode(const Sheet& sheet, CellRange cells, const Display& display) {
    const CellRange source = sheet.pixels_of(cells);
    const auto most_colours = static_cast<std::size_t>(display.sixel_colours);
    while (!try_palette(sheet, source, most_colours)) tolerance_ = 3 * tolerance_ / 2 + 4;
    if (3 * palette_.size() < 2 * most_colours) tolerance_ = std::max(3 * tolerance_ / 4, 6);

    const Size from = source.size();
    const Size size{cells.size().width * display.cell_pixels.width, cells.size().height * display.cell_pixels.height};
    // The rest of the last strip is left as it is, and pixels are square.
    bytes_ = fmt::format("\x1bP0;1q\"1;1;{};{}", size.width, size.height);
    for (int entry = 0; const Rgb colour : palette_) {
        fmt::format_to(std::back_inserter(bytes_), "#{};2;{};{};{}", entry++, percent_of(colour.red),
                       percent_of(colour.green), percent_of(colour.blue));
    }
    source_columns_.resize(size.width);
    for (int x = 0; x < size.width; ++x) source_columns_[x] = x * from.width / size.width;
    for (int top = 0; top < size.height; top += 6) {
        const int count = std::min(size.height - top, 6);
        std::array<const std::uint8_t*, 6> rows{};
        for (int y = 0; y < count; ++y) {
            rows[y] = &entries_[static_cast<std::size_t>((top + y) * from.height / size.height) * from.width];
        }
        add_strip(rows, count);
    }
    bytes_.pop_back();
    return bytes_ += "\x1b\\";
}

}  // namespace wm::terminal
