#include "device/gl/pruning.hpp"

#include <algorithm>
#include <vector>

namespace wm::gl {
namespace {

// Whole lines that hold a declaration.
struct Definition {
    std::string_view text;
    std::string_view name;  // empty for one that every shader gets
    bool is_used = false;
};

// Takes the next name or number off the front of the text. It is empty at the end.
std::string_view take_word(std::string_view& text) {
    const auto in_word = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    };
    const auto first = std::ranges::find_if(text, in_word);
    const std::string_view word(first, std::find_if_not(first, text.end(), in_word));
    text = {first + word.size(), text.end()};
    return word;
}

// The word before a function's "(", a struct's "{" or a constant's "=". Directives, uniforms, attributes and
// lines that may declare several things have none.
std::string_view name_of(std::string_view text, int declarations) {
    const std::size_t end = text.find_first_of("({=");
    if (declarations > 1 || text[0] == '#' || text.starts_with("layout(") || end == std::string_view::npos) return {};
    std::string_view head = text.substr(0, end);
    std::string_view name;
    for (std::string_view word = take_word(head); !word.empty(); word = take_word(head)) name = word;
    return name;
}

std::vector<Definition> definitions_in(std::string_view library) {
    std::vector<Definition> definitions;
    int depth = 0;
    int declarations = 0;
    for (std::size_t start = 0, at = 0; at < library.size(); ++at) {
        const char c = library[at];
        if (c == '(' || c == '{') ++depth;
        if (c == ')' || c == '}') --depth;
        if (depth > 0) continue;
        if (c == ',' || c == ';' || (c == '}' && library[at + 1] != ';')) ++declarations;
        if (c != '\n' || (library[at - 1] != ';' && library[at - 1] != '}' && library[start] != '#')) continue;
        const std::string_view text = library.substr(start, at + 1 - start);
        definitions.push_back({text, name_of(text, declarations)});
        start = at + 1;
        declarations = 0;
    }
    return definitions;
}

// Marks every definition that the text names, all overloads together, and those with no name at its end.
void use_words_of(std::string_view text, std::vector<Definition>& definitions) {
    for (std::string_view word = text; !word.empty();) {
        word = take_word(text);
        for (Definition& definition : definitions) {
            if (definition.is_used || definition.name != word) continue;
            definition.is_used = true;
            use_words_of(definition.text, definitions);
        }
    }
}

}  // namespace

std::string pruned(std::string_view library, std::string_view main) {
    std::vector<Definition> definitions = definitions_in(library);
    use_words_of(main, definitions);
    std::string shader;
    for (const Definition& definition : definitions) {
        if (definition.is_used) shader += definition.text;
    }
    return shader += main;
}

}  // namespace wm::gl
