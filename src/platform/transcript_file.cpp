#include "platform/transcript_file.hpp"

#include <glib.h>

#include "core/utf8.hpp"
#include "platform/file_error.hpp"
#include "platform/json.hpp"
#include "platform/owned.hpp"
#include "platform/pango_typesetter.hpp"
#include "platform/plain_text.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

Result<captions::Transcript> read_text(const std::string& text, const std::string& name) {
    const auto typesetter = make_pango_typesetter();
    if (!captions::is_json(text)) return captions::read_transcript(std::string_view(text), name, *typesetter);
    // Python writes NaN, which JSON does not have, where WhisperX could not align a word.
    const Owned<GRegex, g_regex_unref> not_a_number(g_regex_new(R"([a-z]": ?\KNaN)", G_REGEX_RAW, {}, nullptr));
    const Owned<char, g_free> json(
        g_regex_replace_literal(not_a_number.get(), text.c_str(), -1, 0, "null", {}, nullptr));
    const Result<Value> document = parse_json(json.get(), name);
    if (!document) return document.error();
    return captions::read_transcript(*document, name, *typesetter);
}

}  // namespace

Result<captions::Transcript> read_transcript_file(const std::string& file, const std::string& encoding) {
    const Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes.error();
    const std::string name = printable_name(file);
    // In a batch, one encoding is named for the table and for every transcript, though some may be in UTF-8.
    const bool is_utf8 = !first_line_not_utf8(*bytes) && count_characters(*bytes) < bytes->size();
    const Result<std::string> text = decoded_text(*bytes, name, is_utf8 ? "" : encoding, "save it as UTF-8");
    if (text) return read_text(*text, name);
    if (!encoding.empty() || !captions::is_json(*bytes)) return text.error();

    // whisper.cpp writes tokens that hold a part of a character, though its segments' text is whole.
    auto mended = read_text(Owned<char, g_free>(g_utf8_make_valid(bytes->data(), std::ssize(*bytes))).get(), name);
    return mended && !mended->has_lost_letters() ? mended : text.error();
}

std::string transcript_text(const captions::Transcript& transcript) {
    std::string text = "{\"cues\": [";
    for (const captions::Subtitle& cue : transcript.cues) {
        Value head = to_value(cue);
        const Value words = std::move(head["words"]);
        head.erase("words");
        text += (&cue == transcript.cues.data() ? "\n  " : ",\n  ") + to_json(head);
        text.back() = ',';
        text += "\"words\":[";
        for (const Value& word : *words.as<Value::Array>())
            text += (text.back() == '[' ? "\n    " : ",\n    ") + to_json(word);
        text += "]}";
    }
    return text + "\n]}\n";
}

}  // namespace wm
