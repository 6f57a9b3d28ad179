#include "core/passage_reader.hpp"

#include <algorithm>
#include <array>

#include "core/passages.hpp"
#include "core/reading.hpp"
#include "core/scene_format.hpp"

namespace wm {
namespace {

// A passage that can only be words takes just the first three keys.
constexpr std::array<std::string_view, 13> passage_keys{"text",   "spans",  "literal",   "image", "count",
                                                        "at",     "in",     "hold",      "out",   "effect",
                                                        "preset", "params", "out_effect"};
constexpr std::size_t word_keys = 3;
constexpr std::array<std::string_view, 6> span_keys{"text", "font", "weight", "italic", "size", "ink"};

class PassageReader {
  public:
    PassageReader(const Fields& fields, bool only_words) : fields_(&fields), only_words_(only_words) {}

    Status read(std::string_view where, const Value& value) {
        if (value.as<Value::Object>() == nullptr) return add_words(where, value);
        Status done =
            check_keys(where, value, std::span(passage_keys).first(only_words_ ? word_keys : passage_keys.size()), {});
        bool is_literal = false;
        read_member(done, where, value, "literal", is_literal, read_flag);
        if (is_literal) fields_ = &no_fields_;
        if (done) done = store(read_title_times(where, value), passage.times);
        if (done) done = store(read_effect_choice(where, value, *fields_), passage.look);
        read_member(
            done, where, value, "out_effect", passage.out_effect,
            [&](std::string_view place, const Value& given) { return read_out_effect(place, given, *fields_); });
        read_member(done, where, value, "image", passage.image,
                    [](std::string_view place, const Value& given) { return read_name(place, given, any_logo); });
        read_member(done, where, value, "count", passage.count, [&](std::string_view place, const Value& given) {
            const Result<Value> filled = fields_->fill_all(place, given);
            return filled ? Counter::read(place, *filled) : filled.error();
        });
        return done ? read_content(where, value) : done;
    }

    Passage passage;
    bool has_fields = false;

  private:
    Status read_content(std::string_view where, const Value& value) {
        const Value* const words = value.find("text");
        const Value* const spans = value.find("spans");
        // Beside a logo, text is its name.
        const bool has_image = !passage.image.empty();
        const int kinds = static_cast<int>(words != nullptr || has_image) + static_cast<int>(spans != nullptr) +
                          static_cast<int>(passage.count.has_value());
        if (kinds == 0) return error_at(where, std::string(R"("text" is missing; use {"text": "Open late"})"));
        if (kinds > 1) return error_at(where, R"(use only one of "text", "spans", "image" and "count")");
        if (spans != nullptr) return add_spans(member_of(where, "spans"), *spans);
        if (words != nullptr) return add_words(where, *words);
        passage.text = passage.count ? passage.count->text_at(0.0) : "logo";
        return {};
    }

    Status add_words(std::string_view where, const Value& value) {
        const auto* text = value.as<std::string>();
        if (text == nullptr) return is_not(where, value, "text", "words in double quotes");
        const Result<std::string> filled = fields_->fill(where, *text);
        if (!filled) return filled.error();
        has_fields = has_fields || *filled != *text;
        passage.text += *filled;
        return {};
    }

    Status add_spans(std::string_view where, const Value& value) {
        const auto* items = value.as<Value::Array>();
        if (items == nullptr) return is_not(where, value, "a list", R"([{"text": "Open", "weight": 800}, " late"])");
        if (Status counted = check_count(where, items->size(), limits::spans, "spans"); !counted) return counted;
        std::vector<Span> faces;
        for (std::size_t index = 0; index < items->size(); ++index) {
            if (Status added = add_span(item_of(where, index), (*items)[index]); !added) return added;
            const Span& span = passage.spans.back();
            if (std::ranges::none_of(faces, [&](const Span& face) { return face.has_face_of(span); }))
                faces.push_back(span);
            if (faces.size() > limits::faces)
                return error_at(where, "more than the limit of {} different fonts and weights; use fewer",
                                limits::faces);
        }
        return {};
    }

    Status add_span(std::string_view where, const Value& value) {
        Span& span = passage.spans.emplace_back();
        const std::size_t before = passage.text.size();
        const bool is_plain = value.as<std::string>() != nullptr;
        Status done = is_plain ? Status() : check_keys(where, value, span_keys, R"({"text": "Open", "weight": 800})");
        const Value* const words = is_plain ? &value : value.find("text");
        if (done) done = words != nullptr ? add_words(where, *words) : error_at(where, R"("text" is missing)");
        span.bytes = passage.text.size() - before;
        read_member(done, where, value, "font", span.font,
                    [](std::string_view place, const Value& given) { return read_name(place, given, any_font); });
        read_member(done, where, value, "weight", span.weight, [](std::string_view place, const Value& given) {
            return read_whole_number(place, given, scene_format::weight);
        });
        read_member(done, where, value, "italic", span.italic, read_flag);
        read_member(done, where, value, "size", span.size, [](std::string_view place, const Value& given) {
            return read_number(place, given, scene_format::span_size);
        });
        read_member(done, where, value, "ink", span.ink, [&](std::string_view place, const Value& given) {
            const Result<Value> filled = fields_->fill_all(place, given);
            return filled ? read_colour(place, *filled) : filled.error();
        });
        return done;
    }

    const Fields no_fields_;
    const Fields* fields_;
    bool only_words_;
};

Result<std::vector<Passage>> read_all(std::string_view where, const Value& value, const Fields& fields, bool are_timed,
                                      bool only_words) {
    const auto* list = value.as<Value::Array>();
    const std::span<const Value> items = list != nullptr ? std::span(*list) : std::span(&value, 1);
    // Whether they are timed is known only once they have been read.
    const bool may_be_timed = are_timed || (!only_words && std::ranges::any_of(items, &Value::is_object));
    if (Status counted = check_passage_count(where, items.size(), may_be_timed); !counted) return counted.error();
    std::vector<Passage> passages;
    double last_at = 0.0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string place = list != nullptr ? item_of(where, index) : std::string(where);
        PassageReader reader(fields, only_words);
        if (Status read = reader.read(place, items[index]); !read) return read.error();
        Passage& passage = reader.passage;
        if (passage.times.at.value_or(last_at) < last_at) {
            return error_at(member_of(place, "at"), "{} s comes before an earlier passage's {} s; put them in order",
                            passage.times.at.value_or(0.0), last_at);
        }
        last_at = passage.times.at.value_or(last_at);
        are_timed = are_timed || passage.is_timed();
        if (reader.has_fields && passage.image.empty()) {
            if (Status cleaned = clean_passage(place, passage); !cleaned) return cleaned.error();
            if (passage.text.empty()) continue;
        }
        passages.push_back(std::move(passage));
    }
    return clean_passages(std::move(passages), where, are_timed);
}

}  // namespace

Result<std::vector<Passage>> read_passages(std::string_view where, const Value& value, const Fields& fields,
                                           bool are_timed) {
    return read_all(where, value, fields, are_timed, false);
}

Result<std::vector<Passage>> read_words(std::string_view where, const Value& value, const Fields& fields) {
    return read_all(where, value, fields, false, true);
}

Result<TitleTimes> read_title_times(std::string_view where, const Value& object) {
    TitleTimes times;
    Status done;
    for (const auto& [name, seconds] : scene_format::time_keys) {
        read_member(done, where, object, name, times.*seconds, [](std::string_view place, const Value& given) {
            return read_number(place, given, scene_format::time, "s");
        });
    }
    if (!done) return done.error();
    return times;
}

Result<Value::Object> read_params(std::string_view where, const Value& value, const Fields& fields) {
    if (!value.is_object()) return is_not(where, value, "an object", R"({"name": value})");
    const Result<Value> filled = fields.fill_all(where, value);
    if (!filled) return filled.error();
    return *filled->as<Value::Object>();
}

Result<EffectChoice> read_effect_choice(std::string_view where, const Value& object, const Fields& fields) {
    EffectChoice choice;
    Status done;
    read_member(done, where, object, "effect", choice.effect,
                [](std::string_view place, const Value& given) { return read_name(place, given, "an effect's name"); });
    read_member(done, where, object, "preset", choice.preset,
                [](std::string_view place, const Value& given) { return read_name(place, given, "a preset's name"); });
    read_member(done, where, object, "params", choice.params,
                [&](std::string_view place, const Value& given) { return read_params(place, given, fields); });
    if (!done) return done.error();
    return choice;
}

Result<EffectChoice> read_out_effect(std::string_view where, const Value& value, const Fields& fields) {
    if (value.as<std::string>() != nullptr) return EffectChoice{*value.as<std::string>()};
    constexpr std::array<std::string_view, 3> keys{"effect", "preset", "params"};
    const Status known = check_keys(where, value, keys, R"(an effect's name, or {"effect": "NAME", "preset": "NAME"})");
    if (!known) return known.error();
    return read_effect_choice(where, value, fields);
}

}  // namespace wm
