#include "platform/json.hpp"

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cstdint>
#include <istream>
#include <nlohmann/json.hpp>
#include <set>
#include <streambuf>

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "core/wording.hpp"
#include "platform/file_error.hpp"
#include "platform/owned.hpp"
#include "platform/plain_text.hpp"

namespace wm {
namespace {

using Json = nlohmann::json;

// The parser tells its position only with its own errors, so it reads through this, which always knows.
class Cursor : public std::streambuf {
  public:
    explicit Cursor(std::string_view bytes) {
        char* begin = const_cast<char*>(bytes.data());  // never written
        setg(begin, begin, begin + bytes.size());
    }

    // Of the last byte read.
    std::size_t offset() const { return std::max(eback(), gptr() - 1) - eback(); }
};

constexpr std::string_view not_utf8 = "the text is in another encoding; save as UTF-8";

// What JavaScript, a word processor or a web page leaves in a file, where the parser's own words would not help. It has
// stopped at `offset`.
std::optional<std::string> usual_slip(std::string_view bytes, std::size_t offset) {
    const std::string_view rest = bytes.substr(offset);
    if ((rest.starts_with('}') || rest.starts_with(']')) && ascii::trimmed(bytes.substr(0, offset)).ends_with(',')) {
        return formatted("a comma comes before {}; remove it", in_quotes(rest.substr(0, 1)));
    }
    for (const std::string_view quote : {"'", "\u2018", "\u2019", "\u201C", "\u201D", "\u201E", "\u00AB"}) {
        if (rest.starts_with(quote)) return formatted(R"({} is not its kind of quote; use a straight ")", quote);
    }
    if (rest.starts_with("\u00A0")) return "a no-break space is outside the quotes; use a plain one";
    if (rest.starts_with("```")) return "a code fence is round it; remove that line";
    if (rest.starts_with("\\rtf")) return "this is rich text; save as plain text";
    return {};
}

// Builds the tree as the parser goes, which lets it stop at once at a limit.
class TreeBuilder final : public Json::json_sax_t {
  public:
    Value root;
    std::string problem;
    bool is_broken = false;  // the problem is one of syntax

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(std::int64_t number) override { return add(static_cast<double>(number)); }
    bool number_unsigned(std::uint64_t number) override { return add(static_cast<double>(number)); }
    bool number_float(double number, const std::string& /*spelling*/) override { return add(number); }
    bool string(std::string& text) override { return add(std::move(text)); }
    bool binary(Json::binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*count*/) override { return open(); }
    bool start_array(std::size_t /*count*/) override { return open(); }
    bool end_object() override { return close(std::move(open_.back().members)); }
    bool end_array() override { return close(std::move(open_.back().items)); }

    bool key(std::string& name) override {
        if (!open_.back().keys.insert(name).second) return refuse("the key " + in_quotes(name) + " is given twice");
        open_.back().members.emplace_back(std::move(name), Value());
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const Json::exception& error) override {
        // Of "[id] parse error at ...: syntax error while ... - CAUSE; last read: 'TOKEN'; expected X", the cause and
        // X.
        std::string cause = error.what();
        if (const std::size_t at = cause.find("; last read: '" + token + "'"); at != std::string::npos) {
            cause.erase(at, std::string_view("; last read: ''").size() + token.size());
        }
        const std::size_t dash = cause.find(" - ");
        if (dash == std::string::npos) return refuse("the number " + in_quotes(token) + " is too large");
        if (cause.find("UTF-8") != std::string::npos) return refuse(std::string(not_utf8));
        is_broken = true;
        return refuse(cause.substr(dash + 3));
    }

  private:
    struct Container {
        Value::Array items;
        Value::Object members;
        std::set<std::string> keys;
    };

    // The scene's reader counts them, but a file has room for enough of them to take a gigabyte here first.
    static constexpr std::size_t far_too_many_passages = 5 * limits::timed_passages;

    bool is_in_passages() const {
        if (open_.size() < 2) return false;
        const Value::Object& outer = open_[open_.size() - 2].members;
        return !outer.empty() && outer.back().first == "text";
    }

    bool add(Value value) {
        if (open_.empty()) {
            root = std::move(value);
        } else if (open_.back().members.empty()) {
            if (open_.back().items.size() == far_too_many_passages && is_in_passages()) {
                return refuse(formatted("text: more passages than the limit of {}, or {} if they are timed; use fewer",
                                        limits::passages, limits::timed_passages));
            }
            open_.back().items.push_back(std::move(value));
        } else {
            open_.back().members.back().second = std::move(value);
        }
        return true;
    }

    bool open() {
        if (open_.size() == limits::nesting) {
            return refuse("nested deeper than the limit of " + std::to_string(limits::nesting));
        }
        open_.emplace_back();
        return true;
    }

    bool close(Value finished) {
        open_.pop_back();
        return add(std::move(finished));
    }

    bool refuse(std::string reason) {
        problem = std::move(reason);
        return false;
    }

    std::vector<Container> open_;
};

std::string string_json(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string scalar_json(const Value& value) {
    if (const auto* flag = value.as<bool>()) return *flag ? "true" : "false";
    if (const auto* text = value.as<std::string>()) return string_json(*text);
    const auto* number = value.as<double>();
    if (number == nullptr) return "null";
    constexpr double largest_exact_whole = 0x1p53;
    const bool is_whole = *number == std::trunc(*number) && std::abs(*number) <= largest_exact_whole;
    return is_whole ? std::to_string(static_cast<std::int64_t>(*number)) : Json(*number).dump();
}

bool is_scalar(const Value& value) {
    return value.as<Value::Array>() == nullptr && value.as<Value::Object>() == nullptr;
}

std::string joined(const std::vector<std::string>& parts, const std::string& separator) {
    std::string text;
    for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
    return text;
}

std::string json_at(const Value& value, int indent, int depth) {
    if (is_scalar(value)) return scalar_json(value);
    std::vector<std::string> parts;
    bool is_flat = true;
    const auto add = [&](const std::string& label, const Value& child) {
        parts.push_back(label + json_at(child, indent, depth + 1));
        is_flat = is_flat && is_scalar(child);
    };
    const auto* members = value.as<Value::Object>();
    if (members != nullptr) {
        for (const auto& [key, member] : *members) add(string_json(key) + (indent < 0 ? ":" : ": "), member);
    } else {
        for (const Value& item : *value.as<Value::Array>()) add("", item);
    }

    const std::string open = members != nullptr ? "{" : "[";
    const std::string close = members != nullptr ? "}" : "]";
    if (indent < 0 || parts.empty()) return open + joined(parts, ",") + close;
    constexpr std::size_t longest_line = 100;
    if (is_flat && depth > 0) {
        if (const std::string line = joined(parts, ", "); line.size() <= longest_line) return open + line + close;
    }
    const std::string outer = "\n" + std::string(static_cast<std::size_t>(indent) * depth, ' ');
    const std::string inner = outer + std::string(indent, ' ');
    return open + inner + joined(parts, "," + inner) + outer + close;
}

}  // namespace

Result<Value> parse_json(std::string_view bytes, std::string_view file_name) {
    // UTF-16 and UTF-32 are full of zero bytes, each of which the parser would take for the end.
    if (bytes.find('\0') != std::string_view::npos) return file_error(file_name, not_utf8);

    // The parser reads numbers in the locale of the program that calls us, and knows only points of one byte.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const Owned<std::remove_pointer_t<locale_t>, uselocale> restore(uselocale(plain));

    Cursor cursor(bytes);
    std::istream stream(&cursor);
    TreeBuilder builder;
    if (!Json::sax_parse(stream, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true)) {
        const std::size_t at = cursor.offset();
        if (builder.is_broken) builder.problem = "broken JSON: " + usual_slip(bytes, at).value_or(builder.problem);
        return file_error(file_name, formatted("line {}: {}", line_at(bytes, at), builder.problem));
    }
    return std::move(builder.root);
}

std::string to_json(const Value& value, int indent) { return json_at(value, indent, 0); }

}  // namespace wm
