// SRT and WebVTT, which differ in their headers and their tags.
#include <algorithm>
#include <array>
#include <charconv>

#include "captions/draft.hpp"
#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace wm::captions {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr double flash = 0.0105;          // seconds; YouTube puts cues this short between its lines
constexpr std::size_t longest_tag = 200;  // bytes

struct Block {
    Draft draft;
    Lines lines{};  // the lines of its text, including any that hold only spaces
    // Where a tag or brackets first pick out a part of the text.
    std::size_t marked = nowhere;
    std::size_t marked_end = nowhere;
};

bool is_blank(std::string_view line) { return ascii::trimmed(line).empty(); }

std::optional<int> whole_number(std::string_view text, int base = 10) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() && number >= 0 ? std::optional(number)
                                                                                   : std::nullopt;
}

// Whether the line is meant to give a cue's times, even if it is malformed.
bool is_timing(std::string_view line) {
    line = ascii::trimmed(line);
    const std::string_view first = line.substr(0, line.find_first_not_of("0123456789:.,"));
    const bool has_arrow = line.find("-->") != nowhere;
    if (has_arrow && line.starts_with('-')) return line.find(':') < line.find("-->");
    const auto colons = std::ranges::count(first, ':');
    return (has_arrow && colons > 0) || (colons > 1 && first.find_first_of(".,") != nowhere && read_clock(first));
}

Error not_times(std::string_view line, std::string_view where) {
    return is_not(where, line, "a cue's times", "the form 00:01:02,500 --> 00:01:04,000");
}

Result<Draft> read_timing(std::string_view line, std::string where) {
    // Word processors turn the arrow's hyphens into a dash.
    const std::size_t arrow = std::min({line.find('-'), line.find("–"), line.find("—")});
    const std::size_t head = line.find('>');
    const std::string_view rest = head == nowhere ? "" : ascii::trimmed(line.substr(head + 1));
    const auto start = read_clock(line.substr(0, arrow));
    const auto end = read_clock(rest.substr(0, rest.find_first_of(" \t")));
    if (!start || !end) return not_times(line, where);
    return Draft{std::move(where), *start, *end};
}

class BlockReader {
  public:
    BlockReader(const Lines& lines, std::string_view name, bool is_webvtt)
        : lines_(lines), name_(name), is_webvtt_(is_webvtt) {}

    Result<std::vector<Block>> read() {
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            if (const Status taken = take(at); !taken) return taken.error();
        }
        return std::move(blocks_);
    }

  private:
    Status take(std::size_t at) {
        const std::string_view line = lines_[at];
        const bool follows_blank = at == 0 || is_blank(lines_[at - 1]);
        if (is_timing(line)) {
            is_aside_ = false;
            return store(read_timing(line, line_in(name_, at)), blocks_.emplace_back().draft);
        }
        if (line.empty()) return {};
        const bool leads_times = at + 1 < lines_.size() && is_timing(lines_[at + 1]);
        if (is_webvtt_ && at > 0 && lines_[at - 1].empty()) {
            const std::string_view word = line.substr(0, line.find_first_of(" \t"));
            is_aside_ = leads_times || word == "NOTE" || word == "STYLE" || word == "REGION";
        }
        if (const auto number = is_webvtt_ ? std::nullopt : whole_number(ascii::trimmed(line))) {
            if (leads_times || (follows_blank && *number - 1 == last_number_)) return take_number(at, *number);
        }
        if (!is_aside_ && !blocks_.empty()) blocks_.back().lines.push_back(line);
        return {};
    }

    Status take_number(std::size_t at, int number) {
        last_number_ = number;
        const auto next = std::find_if_not(lines_.begin() + std::ptrdiff_t(at) + 1, lines_.end(), is_blank);
        if (next == lines_.end() || is_timing(*next)) return {};
        return not_times(*next, line_in(name_, next - lines_.begin()));
    }

    const Lines& lines_;
    std::string_view name_;
    bool is_webvtt_;
    std::vector<Block> blocks_;
    bool is_aside_ = false;  // in a comment, a style sheet or a cue's name
    int last_number_ = 0;
};

// Decodes a character reference such as &amp; at the start of the text. Returns its length, or 0 if there is none.
std::size_t add_reference(std::string_view text, std::string& plain) {
    constexpr std::array<std::pair<std::string_view, char32_t>, 8> named{{{"amp", '&'},
                                                                          {"lt", '<'},
                                                                          {"gt", '>'},
                                                                          {"quot", '"'},
                                                                          {"apos", '\''},
                                                                          {"nbsp", 0xA0},
                                                                          {"lrm", 0x200E},
                                                                          {"rlm", 0x200F}}};
    const std::size_t end = text.substr(0, 10).find(';');
    if (end == nowhere) return 0;
    const std::string_view name = text.substr(1, end - 1);
    std::optional<int> code;
    for (const auto& [known, own] : named) code = name == known ? static_cast<int>(own) : code;
    if (name.starts_with('#'))
        code = name.starts_with("#x") ? whole_number(name.substr(2), 16) : whole_number(name.substr(1));
    const std::string character = code ? encoded(static_cast<char32_t>(*code)) : "";
    plain += character;
    return character.empty() ? 0 : end + 1;
}

class TagReader {
  public:
    TagReader(Block& block, bool is_webvtt) : block_(block), plain_(block.draft.text), is_webvtt_(is_webvtt) {}

    void read(std::string_view line) {
        while (!line.empty()) {
            std::size_t taken = line.front() == '<' ? take_tag(line) : 0;
            if (line.front() == '{' && !is_webvtt_) taken = take_override(line);
            if (line.front() == '&' && is_webvtt_ && !is_in_ruby_) taken = add_reference(line, plain_);
            if (taken == 0 && !is_in_ruby_) plain_ += line.front();
            line.remove_prefix(std::max<std::size_t>(taken, 1));
        }
        plain_ += ' ';
    }

  private:
    // {\an8} and {Y:i} are commands that SRT has from other formats. Other braces are text.
    static std::size_t take_override(std::string_view text) {
        const std::size_t end = text.substr(0, longest_tag).find('}');
        return end != nowhere && end > 2 && (text[1] == '\\' || (ascii::is_letter(text[1]) && text[2] == ':')) ? end + 1
                                                                                                               : 0;
    }

    std::size_t take_tag(std::string_view text) {
        const std::size_t end = text.substr(0, longest_tag).find('>');
        if (end == nowhere || end == 1) return 0;
        const bool closes = text[1] == '/';
        const std::string_view inside = text.substr(1, end - 1).substr(closes ? 1 : 0);
        if (const auto time = is_webvtt_ ? read_clock(inside) : std::nullopt) {
            block_.draft.anchor_here(*time);
            return end + 1;
        }
        const std::string name = ascii::lower_case(inside.substr(0, inside.find_first_of(" \t./")));
        constexpr std::array<std::string_view, 6> subrip_tags{"b", "i", "u", "s", "font", "br"};
        const bool is_tag =
            is_webvtt_ ? !name.empty() && ascii::is_letter(name[0]) : std::ranges::count(subrip_tags, name) > 0;
        if (!is_tag) return 0;
        if (name == "br") plain_ += ' ';
        // A ruby's reading would run into the word that it explains.
        if (name == "rt" || name == "ruby") is_in_ruby_ = name == "rt" && !closes;
        std::size_t& mark = closes ? block_.marked_end : block_.marked;
        if ((name == "u" || name == "font" || name == "b") && mark == nowhere) mark = plain_.size();
        return end + 1;
    }

    Block& block_;
    std::string& plain_;
    bool is_webvtt_;
    bool is_in_ruby_ = false;
};

// Automatic captions roll: each cue shows the last line again, above the new one or in a flash of its own.
void drop_rolled_lines(std::vector<Block>& blocks) {
    std::string last;
    for (Block& block : blocks) {
        const bool is_flash = block.draft.end - block.draft.start < flash;
        for (std::size_t line = 0; line < block.lines.size(); ++line) {
            Block alone;
            TagReader(alone, true).read(block.lines[line]);
            const std::string_view words = ascii::trimmed(alone.draft.text);
            if (words == last && (is_flash || (line == 0 && block.lines.size() > 1))) block.lines[line] = {};
            if (!words.empty()) last = words;
        }
    }
}

Block with_brackets_as_mark(Block block) {
    std::string& text = block.draft.text;
    const std::size_t open = text.find('[');
    const std::size_t close = text.find(']', open);
    if (block.marked != nowhere || close == nowhere) return block;
    text.erase(close, 1).erase(open, 1);
    block.marked = open;
    block.marked_end = close - 1;
    return block;
}

// Tools that highlight words repeat a line for each of them, with that one marked. Such a run becomes one cue.
Drafts with_highlights_joined(std::vector<Block> blocks) {
    Drafts drafts;
    for (auto first = blocks.begin(); first != blocks.end();) {
        Draft whole = with_brackets_as_mark(*first).draft;
        auto next = first;
        for (; next != blocks.end(); ++next) {
            const Block part = with_brackets_as_mark(*next);
            const bool is_marked = part.marked < part.marked_end && part.marked_end != nowhere;
            if (part.draft.text != whole.text || !part.draft.anchors.empty() || part.draft.end < part.draft.start ||
                (next != first && std::abs(part.draft.start - whole.end) > 1.0) ||
                (is_marked && !whole.anchors.empty() && part.marked < whole.anchors.back().byte))
                break;
            whole.end = part.draft.end;
            if (is_marked)
                whole.anchors.insert(whole.anchors.end(),
                                     {{part.marked, part.draft.start}, {part.marked_end, whole.end}});
        }
        const bool is_run = next != first && whole.anchors.size() > 2;
        if (is_run) drafts.push_back(std::move(whole));
        for (next = std::max(next, first + 1); first != next; ++first) {
            if (!is_run) drafts.push_back(std::move(first->draft));
        }
    }
    return drafts;
}

}  // namespace

Result<Drafts> read_subrip(const Lines& lines, std::string_view name, bool is_webvtt) {
    auto blocks = BlockReader(lines, name, is_webvtt).read();
    if (!blocks) return blocks.error();
    const auto is_flash = [](const Block& block) {
        return block.draft.end > block.draft.start && block.draft.end - block.draft.start < flash;
    };
    const bool is_youtubes =
        is_webvtt && lines.size() > 1 && lines[1].starts_with("Kind: captions") &&
        std::ranges::any_of(lines, [](std::string_view line) { return line.find("><c>") != nowhere; });
    if (is_youtubes || std::ranges::any_of(*blocks, is_flash)) drop_rolled_lines(*blocks);
    for (Block& block : *blocks) {
        TagReader reader(block, is_webvtt);
        for (const std::string_view line : block.lines) reader.read(line);
    }
    return with_highlights_joined(std::move(*blocks));
}

}  // namespace wm::captions
