// Names that stand for others: a batch's pattern, then a line break and a cell for it; numbered frames; a font's name.
#include <array>

#include "fuzz/fuzz.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/name_pattern.hpp"
#include "platform/text/font_name.hpp"

namespace wm {
namespace {

// With letters before it, so that no name that is looked up is anyone's file or device.
void try_batch_pattern(const std::string& text, const std::string& cell) {
    if (text.find("..") != std::string::npos || cell.empty()) return;
    const auto pattern = NamePattern::read("no-such-folder/" + text);
    if (!pattern) return;
    const auto name = pattern->fill(std::vector(pattern->keys().size(), cell));
    if (!name) return;
    check(std::ranges::count(*name, '/') <= 1 + std::ranges::count(text, '/'), "a cell adds no folder");
    check(std::ranges::count(*name, '%') <= std::ranges::count(text, '%'), "a cell adds no frame number");
}

void try_frame_pattern(const std::string& text) {
    if (!is_frame_pattern(text) || !check_frame_pattern(text)) return;
    check(frame_name(text, 7) != frame_name(text, 70), "each frame has its own name");
    check(frame_name(text, 7).size() <= text.size() + 20, "a frame's number is short");
}

void try_font_name(std::string_view name) {
    constexpr std::array<std::string_view, 4> families{"Manrope", "Archivo", "Archivo Black", "Source Sans 3"};
    const auto font = text::parse_font_name(name, families);
    if (!accepted(font)) return;
    check(std::ranges::count(families, font->family) == 1, "a font is of a family that there is");
    check(font->weight.value_or(400) >= 100 && font->weight.value_or(400) <= 1000, "a weight is from 100 to 1000");
}

}  // namespace

void try_input(std::string_view bytes) {
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    const std::string first(bytes.substr(0, end));
    try_batch_pattern(first, std::string(bytes.substr(std::min(end + 1, bytes.size()))));
    try_frame_pattern(first);
    try_font_name(bytes);
}

}  // namespace wm
