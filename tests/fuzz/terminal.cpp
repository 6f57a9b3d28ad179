// What a terminal sends: keys, mouse reports and answers to queries. The first byte says how much comes at a time.
#include "fuzz/fuzz.hpp"
#include "hosts/terminal/abilities.hpp"
#include "hosts/terminal/input.hpp"

namespace wm {

void try_input(std::string_view bytes) {
    using namespace terminal;
    if (bytes.empty()) return;
    const std::size_t piece = 1 + static_cast<unsigned char>(bytes[0]) % 32;
    InputParser parser;
    Abilities abilities;
    std::size_t inputs = 0;
    const auto listen = [&](double time) {
        while (const auto input = parser.next(time)) {
            check(++inputs <= bytes.size(), "each input uses up a byte");
            check(input->column >= 0 && input->row >= 0, "places count from 0");
            if (input->kind == TerminalInput::Kind::answer) abilities.hear(input->text);
        }
    };
    for (std::size_t at = 1; at < bytes.size(); at += piece) {
        parser.add(bytes.substr(at, piece), 0.0);
        listen(0.0);
    }
    listen(10.0);
    parser.add("q", 10.0);
    const auto key = parser.next(10.0);
    check(key && key->text == "q", "whatever came before a pause, the next key is heard");

    const Display display = abilities.choose(Graphics::automatic, Colours::automatic, {});
    check(display.cell_pixels.width >= 2 && display.cell_pixels.area() <= 128 * 256, "a cell has a plausible size");
    check(display.sixel_colours >= 2 && display.sixel_colours <= 256, "a palette has a plausible size");
}

}  // namespace wm
