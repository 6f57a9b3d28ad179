// Users' words: from an argument, from a pipe, and from an editor's field.
#include "core/markup.hpp"
#include "core/passage_reader.hpp"
#include "core/passages.hpp"
#include "core/utf8.hpp"
#include "core/wording.hpp"
#include "fuzz/fuzz.hpp"
#include "hosts/cli/piped_text.hpp"
#include "hosts/frei0r/fields.hpp"
#include "platform/plain_text.hpp"

namespace wm {
namespace {

void check_clean(const std::string& text) {
    check(is_utf8(text), "clean text is UTF-8");
    for (const std::string_view character : characters_of(text)) {
        check(character == "\n" || !is_control(first_character(character)->code), "clean text has no controls");
    }
    const auto again = clean_text("text", text);
    check(again && *again == text, "clean text stays as it is");
}

}  // namespace

void try_input(std::string_view bytes) {
    const auto text = clean_text("text", bytes);
    if (accepted(text)) check_clean(*text);
    check(text || first_line_not_utf8(bytes), "short text is refused only for its encoding");
    accepted(Status(bad_input(in_quotes(bytes))));

    if (const auto marked = read_markup("text", bytes); accepted(marked)) {
        const auto passages = read_words("text", *marked, {});
        for (const Passage& passage : accepted(passages) ? *passages : std::vector<Passage>()) {
            std::size_t covered = 0;
            for (const Span& span : passage.spans) covered += span.bytes;
            check(passage.spans.empty() || covered == passage.text.size(), "spans cover their text");
            check_clean(passage.text);
        }
    }

    if (const auto passages = piped_passages(bytes); accepted(passages)) {
        for (const std::string& passage : *passages) {
            check(!passage.empty(), "no piped passage is blank");
            check_clean(passage);
        }
    }

    for (const std::string& passage : frei0r::passages_in(bytes)) {
        check(!passage.empty() && passage.find("\n\n") == std::string::npos, "an empty line parts typed passages");
    }
    wordmatter::Settings settings;
    frei0r::add_settings(bytes, settings);
    for (const auto& [name, value] : settings) {
        check((name + value).find_first_of(";\n") == std::string::npos, "a setting ends at its separator");
    }
    check(frei0r::as_css_colour(bytes).size() <= bytes.size(), "a colour does not grow");
}

}  // namespace wm
