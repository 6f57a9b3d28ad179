#include "hosts/terminal/glyphs.hpp"

#include <glib.h>
#include <pango/pango.h>

#include <map>
#include <memory>

#include "core/utf8.hpp"

namespace wm::terminal {
namespace {

constexpr std::uint32_t letter_cover = 0x02424240;
constexpr gunichar joiner = 0x200D;
constexpr gunichar emoji_selector = 0xFE0F;

std::string utf8_of(gunichar code) {
    std::array<char, 6> bytes{};
    return {bytes.data(), static_cast<std::size_t>(g_unichar_to_utf8(code, bytes.data()))};
}

TerminalGlyph braille_of(unsigned dots) {
    constexpr std::array<unsigned, 8> unicode_bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    gunichar code = 0x2800;
    std::uint32_t cover = 0;
    for (unsigned dot = 0; dot < 8; ++dot) {
        if ((dots >> dot & 1U) == 0) continue;
        code += unicode_bits[dot];
        cover |= 0x21U << (dot / 2 * 8 + dot % 2 * 2);
    }
    return {utf8_of(code), cover};
}

std::unique_ptr<Blocks> make_blocks() {
    auto made = std::make_unique<Blocks>();
    const std::vector<std::string_view> quadrants = characters_of(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█");
    for (unsigned bits = 0; bits < 16; ++bits) {
        const std::uint32_t cover = (bits & 1U) * 0x3333U | (bits >> 1U & 1U) * 0xCCCCU |
                                    (bits >> 2U & 1U) * 0x33330000U | (bits >> 3U) * 0xCCCC0000U;
        made->quadrants[bits] = {std::string(quadrants[bits]), cover, 1,
                                 bits % 15 == 0 ? nullptr : &made->quadrants[15 - bits]};
    }
    for (unsigned eighths = 1; eighths < 8; ++eighths) {
        made->lower[eighths] = {utf8_of(0x2580 + eighths), ~0U << (32 - 4 * eighths)};
    }
    made->top_edge = {"▔", 0xF, 1, &made->lower[7]};
    made->lower[7].opposite = &made->top_edge;
    for (unsigned quarters = 1; quarters < 4; ++quarters) {
        made->left[quarters] = {utf8_of(0x2590 - 2 * quarters), 0x11111111U * ((1U << quarters) - 1)};
    }
    for (unsigned dots = 0; dots < 256; ++dots) made->braille[dots] = braille_of(dots);
    made->shades = {{{"░", 0x41414141}, {"▒", 0xA5A5A5A5}, {"▓", 0xBEBEBEBE}}};
    return made;
}

// Control characters that would reverse or break the terminal's line. Joiners and the tag characters of flags are
// allowed.
bool is_unprintable(gunichar code) {
    const GUnicodeType type = g_unichar_type(code);
    const bool joins = code == joiner || code == joiner - 1 || code >= 0xE0020;
    return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR ||
           (type == G_UNICODE_FORMAT && !joins);
}

// Some terminals give each part of a joined emoji its own cells, so the parts' widths are added up.
TerminalGlyph make_letter(std::string_view cluster) {
    TerminalGlyph made{.text = {}, .cover = letter_cover, .width = 0, .is_letter = true};
    for (const std::string_view bytes : characters_of(cluster)) {
        const auto character = first_character(bytes);
        if (!character || is_unprintable(character->code)) continue;
        const gunichar code = character->code;
        if (!g_unichar_iszerowidth(code)) made.width += g_unichar_iswide(code) ? 2 : 1;
        if (made.width == 0) continue;  // a mark with nothing to sit on would join the cell before
        if (code == emoji_selector) made.width = std::max(made.width, 2);
        made.text += bytes;
    }
    if (made.text == " ") made.cover = 0;
    return made;
}

void trim(std::vector<const TerminalGlyph*>& line) {
    while (!line.empty() && line.back()->cover == 0) line.pop_back();
}

}  // namespace

const Blocks& blocks() {
    static const std::unique_ptr<Blocks> made = make_blocks();
    return *made;
}

const TerminalGlyph& letter(std::string_view cluster) {
    static std::map<std::string, TerminalGlyph, std::less<>> known;
    const auto found = known.find(cluster);
    return (found != known.end() ? found : known.emplace(cluster, make_letter(cluster)).first)->second;
}

std::vector<std::vector<const TerminalGlyph*>> wrapped(std::string_view text, int columns) {
    const std::vector<std::string_view> characters = characters_of(text);
    std::vector<PangoLogAttr> before(characters.size() + 1);
    pango_get_log_attrs(text.data(), static_cast<int>(text.size()), -1, nullptr, before.data(),
                        static_cast<int>(before.size()));

    std::vector<std::vector<const TerminalGlyph*>> lines(1);
    std::size_t word = 0;  // where it begins in the last line
    int width = 0;
    for (std::size_t first = 0, end = 1; first < characters.size(); first = end++) {
        while (end < characters.size() && before[end].is_cursor_position == 0) ++end;
        if (before[first].is_mandatory_break != 0 && first > 0) {
            lines.emplace_back();
            width = 0;
        }
        if (before[first].is_line_break != 0) word = lines.back().size();
        const TerminalGlyph& glyph = letter({characters[first].begin(), characters[end - 1].end()});
        if (glyph.width == 0 || glyph.width > columns) continue;
        while (width + glyph.width > columns && glyph.cover != 0) {
            std::vector<const TerminalGlyph*>& full = lines.back();
            const auto cut = word > 0 ? full.begin() + static_cast<std::ptrdiff_t>(word) : full.end();
            std::vector<const TerminalGlyph*> carried(cut, full.end());
            full.erase(cut, full.end());
            width = width_of(lines.emplace_back(std::move(carried)));
            word = 0;
        }
        lines.back().push_back(&glyph);
        width += glyph.width;
    }
    for (auto& line : lines) trim(line);
    return lines;
}

int width_of(const std::vector<const TerminalGlyph*>& line) {
    int width = 0;
    for (const TerminalGlyph* glyph : line) width += glyph->width;
    return width;
}

}  // namespace wm::terminal
