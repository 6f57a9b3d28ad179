#include "core/markup.hpp"

#include <array>

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "core/reading.hpp"

namespace wm {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr int bold_weight = 800;
constexpr std::array<std::string_view, 3> tags{"b", "i", "span"};
constexpr std::array<std::string_view, 4> attributes{"ink", "size", "font", "weight"};
constexpr std::array<std::pair<std::string_view, char>, 4> entities{
    {{"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&amp;", '&'}}};

// Decodes the four character references. Any other & stays as it is.
std::string unescaped(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const auto entity =
            std::ranges::find_if(entities, [&](const auto& one) { return text.starts_with(one.first); });
        plain += entity == entities.end() ? text.front() : entity->second;
        text.remove_prefix(entity == entities.end() ? 1 : entity->first.size());
    }
    return plain;
}

Status read_attributes(std::string_view where, std::string_view text, Value& style) {
    while (!(text = ascii::trimmed(text)).empty()) {
        const std::size_t equals = text.find('=');
        const std::string_view name = ascii::trimmed(text.substr(0, equals));
        if (std::ranges::count(attributes, name) == 0)
            return error_at(where, unknown_choice("attribute", name, attributes));
        text = equals == nowhere ? "" : ascii::trimmed(text.substr(equals + 1));
        if (text.empty()) return error_at(where, "{} has no value; write {}=\"...\"", in_quotes(name), name);
        const bool is_quoted = text.front() == '"' || text.front() == '\'';
        const std::size_t end = is_quoted ? text.find(text.front(), 1) : std::min(text.find(' '), text.size());
        if (end == nowhere) return error_at(where, "the value of {} has no closing quote", in_quotes(name));
        style[name] = unescaped(is_quoted ? text.substr(1, end - 1) : text.substr(0, end));
        text.remove_prefix(is_quoted ? end + 1 : end);
    }
    return {};
}

struct Element {
    std::string_view tag;
    Value style;
};

// `inside` is what stands between < and >.
Status take_tag(std::string_view where, std::string_view inside, std::vector<Element>& open) {
    if (inside.starts_with('/')) {
        if (open.size() == 1) return error_at(where, "{} closes nothing", in_quotes(formatted("<{}>", inside)));
        if (ascii::trimmed(inside.substr(1)) != open.back().tag)
            return error_at(where, "{} comes where </{}> is due", in_quotes(formatted("<{}>", inside)),
                            open.back().tag);
        open.pop_back();
        return {};
    }
    const std::string_view tag = inside.substr(0, inside.find(' '));
    if (std::ranges::count(tags, tag) == 0)
        return error_at(where, "{}, or &lt; for a < that is text", unknown_choice("tag", tag, tags));
    if (open.size() > limits::nesting) return error_at(where, "nested deeper than the limit of {}", limits::nesting);
    Value style = open.back().style;
    if (tag == "b") style["weight"] = bold_weight;
    if (tag == "i") style["italic"] = true;
    open.push_back({tag, std::move(style)});
    return read_attributes(where, inside.substr(tag.size()), open.back().style);
}

}  // namespace

Result<Value> read_markup(std::string_view where, std::string_view text) {
    Value::Array spans;
    std::vector<Element> open{{"", Value::Object()}};
    while (!text.empty()) {
        const std::size_t end = text.starts_with('<') ? text.find('>') : std::min(text.find('<'), text.size());
        if (end == nowhere) return error_at(where, "{} has no >; write &lt; for a < that is text", in_quotes(text));
        if (text.starts_with('<')) {
            if (Status taken = take_tag(where, text.substr(1, end - 1), open); !taken) return taken.error();
            text.remove_prefix(end + 1);
        } else {
            spans.emplace_back(open.back().style)["text"] = unescaped(text.substr(0, end));
            text.remove_prefix(end);
        }
    }
    if (open.size() > 1) return error_at(where, "<{}> is never closed; add </{}>", open.back().tag, open.back().tag);
    return Value(Value::Object{{"spans", std::move(spans)}, {"literal", true}});
}

}  // namespace wm
