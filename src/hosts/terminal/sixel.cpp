#include "hosts/terminal/sixel.hpp"

#include <fmt/core.h>

#include <charconv>
#include <iterator>

namespace wm::terminal {
namespace {

// Sixel's channels are percentages.
constexpr int percent_count = 101;

constexpr int percent_of(int level) { return (level * 100 + 127) / 255; }

constexpr std::array<std::uint8_t, 256> percents = [] {
    std::array<std::uint8_t, 256> table{};
    for (int level = 0; level < 256; ++level) table[level] = static_cast<std::uint8_t>(percent_of(level));
    return table;
}();

int key_of(const std::uint8_t* pixel) {
    return (percents[pixel[0]] * percent_count + percents[pixel[1]]) * percent_count + percents[pixel[2]];
}

// The colours that a palette's entries began with, laid out so that a search is a few SIMD instructions.
class Seeds {
  public:
    struct Found {
        int entry;
        int apart;  // the sum of the channels' differences
    };

    Seeds() { red_.fill(INT16_MAX / 2); }

    void set(std::size_t entry, std::int16_t red, std::int16_t green, std::int16_t blue) {
        red_[entry] = red;
        green_[entry] = green;
        blue_[entry] = blue;
    }

    Found nearest(std::int16_t red, std::int16_t green, std::int16_t blue) const {
        using Short = std::int16_t;
        const auto gap = [](Short a, Short b) { return std::max<Short>(a - b, b - a); };
        Short best = INT16_MAX;
        for (Short entry = 0; entry < 256; ++entry) {
            const Short apart = gap(red_[entry], red) + gap(green_[entry], green) + gap(blue_[entry], blue);
            best = std::min<Short>(best, std::min<Short>(apart, 127) * 256 + entry);
        }
        return {best % 256, best / 256};
    }

  private:
    std::array<std::int16_t, 256> red_{};
    std::array<std::int16_t, 256> green_{};
    std::array<std::int16_t, 256> blue_{};
};

void add_number(std::string& out, char prefix, int number) {
    std::array<char, 12> digits{prefix};
    out.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), number).ptr);
}

void add_run(std::string& out, int bits, int length) {
    if (length > 3) add_number(out, '!', length);
    for (int left = length > 3 ? 1 : length; left > 0; --left) out += static_cast<char>('?' + bits);
}

}  // namespace

bool SixelEncoder::try_palette(const CellPicture& frame, CellRange pixels, std::size_t most_colours, int tolerance) {
    entry_by_key_.resize(std::size_t{percent_count} * percent_count * percent_count, -1);
    for (const int key : keys_in_use_) entry_by_key_[key] = -1;
    keys_in_use_.clear();
    palette_.clear();
    entries_.resize(pixels.size().area());

    Seeds seeds;
    std::uint8_t* entry = entries_.data();
    for (int y = pixels.top; y < pixels.bottom; ++y) {
        const std::uint8_t* pixel = frame.at(pixels.left, y);
        for (int x = pixels.left; x < pixels.right; ++x, pixel += 4) {
            const std::int16_t red = percents[pixel[0]];
            const std::int16_t green = percents[pixel[1]];
            const std::int16_t blue = percents[pixel[2]];
            const int key = key_of(pixel);
            if (entry_by_key_[key] < 0) {
                Seeds::Found found = seeds.nearest(red, green, blue);
                // Banding is more visible in dark colours, so they get less leeway.
                const int leeway = tolerance * std::min(luma(red, green, blue) + 6, 32) / 128;
                if (palette_.empty() || found.apart > leeway) {
                    if (palette_.size() == most_colours) return false;
                    found.entry = static_cast<int>(palette_.size());
                    seeds.set(palette_.size(), red, green, blue);
                    palette_.emplace_back();
                }
                entry_by_key_[key] = static_cast<std::int16_t>(found.entry);
                keys_in_use_.push_back(key);
            }
            palette_[entry_by_key_[key]].add(pixel);
            *entry++ = static_cast<std::uint8_t>(entry_by_key_[key]);
        }
    }
    return true;
}

// Each colour was assigned to the nearest entry that existed when it was first met. Entries added later are often
// nearer, so this assigns the colours again.
void SixelEncoder::refine_palette(const CellPicture& frame, CellRange pixels) {
    Seeds means;
    for (std::size_t entry = 0; entry < palette_.size(); ++entry) {
        const Rgb mean = frame.mean(palette_[entry]);
        means.set(entry, percents[mean.red], percents[mean.green], percents[mean.blue]);
    }
    for (const int key : keys_in_use_) {
        const auto part = [&](int unit) { return static_cast<std::int16_t>(key / unit % percent_count); };
        const Seeds::Found found = means.nearest(part(percent_count * percent_count), part(percent_count), part(1));
        entry_by_key_[key] = static_cast<std::int16_t>(found.entry);
    }
    std::ranges::fill(palette_, Sum{});
    std::uint8_t* entry = entries_.data();
    for (int y = pixels.top; y < pixels.bottom; ++y) {
        const std::uint8_t* pixel = frame.at(pixels.left, y);
        for (int x = pixels.left; x < pixels.right; ++x, pixel += 4) {
            *entry = static_cast<std::uint8_t>(entry_by_key_[key_of(pixel)]);
            palette_[*entry++].add(pixel);
        }
    }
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

const std::string& SixelEncoder::encode(const CellPicture& frame, CellRange cells, const Display& display) {
    const CellRange source = frame.pixels_of(cells);
    const auto most_colours = static_cast<std::size_t>(display.sixel_colours);
    int& tolerance = tolerances_[cells.top];
    while (!try_palette(frame, source, most_colours, tolerance)) tolerance = 9 * tolerance / 8 + 1;
    if (tolerance > 0) refine_palette(frame, source);
    if (3 * palette_.size() < 2 * most_colours) tolerance = 7 * tolerance / 8;

    const Size from = source.size();
    const Size size{cells.size().width * display.cell_pixels.width, cells.size().height * display.cell_pixels.height};
    // The rest of the last strip is left as it is, and pixels are square.
    bytes_ = fmt::format("\x1bP0;1q\"1;1;{};{}", size.width, size.height);
    for (int entry = 0; const Sum& sum : palette_) {
        const Rgb colour = sum.count > 0 ? frame.mean(sum) : Rgb{};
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
