#include "hosts/terminal/abilities.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "hosts/common/environment.hpp"

namespace wm::terminal {
namespace {

constexpr Size usual_cell{10, 20};
constexpr int least_sixel_colours = 64;  // with fewer colours, block characters look better

// "rgb:" has one to four digits to a channel.
std::uint8_t level_of(const char* digits) {
    const long most = (1L << (4 * std::strlen(digits))) - 1;
    return static_cast<std::uint8_t>(255 * std::strtol(digits, nullptr, 16) / most);
}

bool is_plausible(Size cell) { return cell.width >= 2 && cell.width <= 128 && cell.height >= 4 && cell.height <= 256; }

}  // namespace

bool can_draw() { return isatty(STDOUT_FILENO) != 0 && variable("TERM") != "dumb"; }

Abilities Abilities::of_environment() {
    const std::string_view name = variable("TERM");
    const bool in_tmux = name.starts_with("tmux") || is_set("TMUX");
    Abilities abilities;
    abilities.is_multiplexer = in_tmux || name.starts_with("screen");
    abilities.is_console = name == "linux";
    // tmux takes any colour, and gives its client the nearest.
    if (variable("COLORTERM") == "truecolor" || variable("COLORTERM") == "24bit" || name.ends_with("-direct") ||
        in_tmux) {
        abilities.colours = Colours::all;
    }
    if (is_set("NO_COLOR")) abilities.colours = Colours::none;
    return abilities;
}

std::string Abilities::queries() const {
    std::string all = "\x1b]11;?\x1b\\";
    // A multiplexer such as tmux would take kitty's query for a window title, and GNU screen passes the colour query on
    // to the outer terminal.
    if (!is_multiplexer && !is_console) {
        if (colours == Colours::palette) all += "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m";
        all += "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
        all += "\x1b[?1;1;0S";
        all += cell_query;
    }
    // The line is erased afterwards, since some terminals print the queries that they do not know.
    return all + std::string(status_query) + std::string(identity_query) + "\r\x1b[K";
}

void Abilities::hear(const std::string& answer) {
    std::array<std::array<char, 5>, 3> digits{};
    Size cell;
    int count = 0;
    if (is_identity(answer)) {
        has_sixel = answer.find(";4;") != std::string::npos || answer.ends_with(";4c");
    } else if (answer == "_Gi=31;OK") {
        has_kitty = true;
    } else if (answer.starts_with("P1$r") && (answer.ends_with(":1:2:3m") || answer.ends_with(";2;1;2;3m"))) {
        if (colours == Colours::palette) colours = Colours::all;
    } else if (std::sscanf(answer.c_str(), "[?1;0;%5d", &count) == 1 && answer.ends_with('S')) {
        sixel_colours = std::clamp(count, 2, 256);
    } else if (std::sscanf(answer.c_str(), "[6;%5d;%5d", &cell.height, &cell.width) == 2) {
        if (is_plausible(cell)) cell_pixels = cell;
    } else if (std::sscanf(answer.c_str(), "]11;%*[rgba]:%4[0-9a-fA-F]/%4[0-9a-fA-F]/%4[0-9a-fA-F]", digits[0].data(),
                           digits[1].data(), digits[2].data()) == 3) {
        ground = {level_of(digits[0].data()), level_of(digits[1].data()), level_of(digits[2].data()), true};
    }
}

Display Abilities::choose(Graphics graphics, Colours wanted, std::optional<Size> cell) const {
    if (cell_pixels || (cell && !is_plausible(*cell))) cell = cell_pixels;
    if (wanted == Colours::automatic) wanted = colours;
    if (graphics == Graphics::automatic) {
        // A multiplexer answers for itself, and not for the terminal that shows it.
        const bool may_have_pixels = wanted != Colours::none && !is_multiplexer;
        graphics = is_console ? Graphics::halves : Graphics::blocks;
        if (may_have_pixels && has_sixel && cell && sixel_colours >= least_sixel_colours) graphics = Graphics::sixel;
        if (may_have_pixels && has_kitty) graphics = Graphics::kitty;
    }
    return {{}, cell.value_or(usual_cell), graphics, wanted, sixel_colours, ground};
}

}  // namespace wm::terminal
