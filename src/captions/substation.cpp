// SubStation Alpha: SSA and ASS. Only the words, their times and the names of their styles are taken.
#include <algorithm>

#include "captions/draft.hpp"
#include "core/ascii.hpp"
#include "core/decimal.hpp"

namespace wm::captions {
namespace {

constexpr auto nowhere = std::string_view::npos;

class DialogueReader {
  public:
    explicit DialogueReader(Draft& draft) : draft_(draft), sung_(draft.start) {}

    void read(std::string_view text) {
        const std::size_t last_brace = text.rfind('}');
        for (std::size_t at = 0; at < text.size(); ++at) {
            const char next = at + 1 < text.size() ? text[at + 1] : ' ';
            if (text[at] == '{' && last_brace != nowhere && at < last_brace) {
                const std::size_t end = text.find('}', at);
                obey(text.substr(at, end - at));
                at = end;
            } else if (text[at] == '\\' && std::string_view("Nnh{}").find(next) != nowhere) {
                draft_.text += ascii::is_letter(next) ? ' ' : next;
                ++at;
            } else if (!is_drawing_) {
                draft_.text += text[at];
            }
        }
        if (!draft_.anchors.empty()) draft_.anchor_here(sung_);
    }

  private:
    // \k28 gives the next syllable 28 hundredths of a second, and \p1 begins a drawing.
    void obey(std::string_view block) {
        for (std::size_t at = 0; (at = block.find('\\', at)) != nowhere;) {
            const std::string_view tag = block.substr(at + 1, block.find('\\', at + 1) - at - 1);
            at += tag.size() + 1;
            const std::size_t digits = std::min(tag.find_first_of("0123456789"), tag.size());
            const std::string_view name = tag.substr(0, digits);
            const double number = std::min(parse_number(tag.substr(digits)).value_or(0.0), 100.0 * limits::seconds);
            if (name == "p") is_drawing_ = number > 0.0;
            if (name == "kt") sung_ = draft_.start + number / 100.0;
            if (name != "k" && name != "K" && name != "kf" && name != "ko") continue;
            draft_.anchor_here(sung_);
            sung_ += number / 100.0;
        }
    }

    Draft& draft_;
    double sung_;  // the time at which the karaoke syllables so far end
    bool is_drawing_ = false;
};

}  // namespace

Result<Drafts> read_substation(const Lines& lines, std::string_view name) {
    constexpr std::size_t most_columns = 32;
    std::string format = "layer,start,end,style,name,marginl,marginr,marginv,effect,text";
    bool is_in_events = false;
    Drafts drafts;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const std::vector<std::string_view> halves = ascii::split(lines[at], ":", 2);
        const std::string kind = ascii::lower_case(halves[0]);
        if (kind.starts_with('[')) is_in_events = kind == "[events]";
        if (kind == "format" && is_in_events) format = ascii::lower_case(halves.back().substr(0, 500));
        if (kind != "dialogue") continue;

        const std::vector<std::string_view> columns = ascii::split(format, ",", most_columns);
        const std::vector<std::string_view> cells = ascii::split(halves.back(), ",", columns.size());
        const auto cell = [&](std::string_view column) {
            const std::size_t place = std::ranges::find(columns, column) - columns.begin();
            return place < cells.size() ? cells[place] : std::string_view();
        };
        const std::string where = line_in(name, at);
        if (cells.size() < columns.size())
            return error_at(where, "it has {} of the {} fields that the Format line names", cells.size(),
                            columns.size());
        for (const std::string_view time : {cell("start"), cell("end")}) {
            if (!read_clock(time)) return is_not(where, time, "a time", "the form 0:01:02.50");
        }
        Draft& draft = drafts.emplace_back(Draft{where, *read_clock(cell("start")), *read_clock(cell("end"))});
        draft.track = cell("style");
        DialogueReader(draft).read(cell("text"));
    }
    return drafts;
}

}  // namespace wm::captions
