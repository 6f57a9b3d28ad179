#include "hosts/terminal/input.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "core/utf8.hpp"

namespace wm::terminal {
namespace {

// In seconds.
constexpr double escape_patience = 0.1;
constexpr double sequence_patience = 1.0;

constexpr char escape = '\x1b';

struct Parsed {
    std::size_t length = 0;  // zero where more is to come
    TerminalInput input{};
};

TerminalInput key(std::string_view name) { return {.text = std::string(name)}; }

TerminalInput arrow(char last) {
    constexpr std::array names{"ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft"};
    return key(last >= 'A' && last <= 'D' ? names[last - 'A'] : "");
}

// The terminal counts columns and rows from 1.
TerminalInput mouse(int buttons, int column, int row, bool is_press) {
    constexpr int modifiers = 4 | 8 | 16;
    const bool clicks = is_press && (buttons & ~modifiers) == 0;
    return {clicks ? TerminalInput::Kind::click : TerminalInput::Kind::motion,
            {},
            std::max(column, 1) - 1,
            std::max(row, 1) - 1};
}

// The bytes begin with ESC [.
Parsed control_sequence(std::string_view bytes) {
    if (bytes.substr(2).starts_with('M')) {  // from a terminal with no SGR reports
        const auto value = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]) - 32; };
        return bytes.size() < 6 ? Parsed() : Parsed{6, mouse(value(3), value(4), value(5), true)};
    }
    const auto end = std::find_if(bytes.begin() + 2, bytes.end(), [](char byte) { return byte < ' ' || byte > '?'; });
    if (end == bytes.end()) return {};
    const auto length = static_cast<std::size_t>(end - bytes.begin()) + 1;
    if (*end == escape) return {length - 1};

    std::string text(bytes.substr(1, length - 1));
    int buttons = 0;
    int column = 0;
    int row = 0;
    if (std::sscanf(text.c_str(), "[<%5d;%5d;%5d", &buttons, &column, &row) == 3) {
        return {length, mouse(buttons, column, row, *end == 'M')};
    }
    if (text == "[O") return {length, {TerminalInput::Kind::departure}};
    if (text == "[I" || text[1] == '?' || *end == 't' || *end == 'n')
        return {length, {TerminalInput::Kind::answer, text}};
    return {length, arrow(*end)};
}

// Parses a control string, which ends with BEL or with ESC and a backslash.
Parsed control_string(std::string_view bytes) {
    const std::size_t end = std::min(bytes.find('\a'), bytes.find("\x1b\\"));
    if (end == std::string_view::npos) return {};
    return {end + (bytes[end] == escape ? 2 : 1), {TerminalInput::Kind::answer, std::string(bytes.substr(1, end - 1))}};
}

Parsed parse(std::string_view bytes) {
    if (bytes[0] == '\r' || bytes[0] == '\n') return {1, key("Enter")};
    if (bytes[0] == '\t') return {1, key("Tab")};
    if (bytes[0] != escape) {
        const std::size_t length = first_character(bytes).value_or(Character{0, 1}).bytes;
        return {length, key(bytes.substr(0, length))};
    }
    if (bytes.size() == 1) return {};
    switch (bytes[1]) {
        case escape:
            return {1, key("Escape")};
        case '[':
            return control_sequence(bytes);
        case 'O':
            return bytes.size() < 3 ? Parsed() : Parsed{3, arrow(bytes[2])};
        case 'P':
        case ']':
        case '_':
            return control_string(bytes);
        default:  // a key with Alt
            return {2};
    }
}

}  // namespace

void InputParser::add(std::string_view bytes, double time) {
    bytes_ += bytes;
    last_came_ = time;
}

std::optional<TerminalInput> InputParser::next(double time) {
    if (bytes_.empty()) return {};
    Parsed parsed = parse(bytes_);
    if (parsed.length == 0) {
        const bool is_alone = bytes_.size() == 1;
        // Alt with [ or P begins a sequence that never ends, however much is typed after it.
        constexpr std::size_t longest = 256;
        if (time - last_came_ < (is_alone ? escape_patience : sequence_patience) && bytes_.size() < longest) return {};
        parsed = is_alone ? Parsed{1, key("Escape")} : Parsed{2};
    }
    bytes_.erase(0, parsed.length);
    return std::move(parsed.input);
}

}  // namespace wm::terminal
