// Reads passages from a scene's document.
#pragma once

#include "core/fields.hpp"
#include "core/passage.hpp"

namespace wm {

// Reads and cleans one passage or a list of them. The limits for timed text apply if `are_timed` is set or any passage
// is timed. A passage that is blank only because its fields are empty is dropped.
Result<std::vector<Passage>> read_passages(std::string_view where, const Value& value, const Fields& fields,
                                           bool are_timed);
// As read_passages, but each passage can only be text, in any styles: no logo, counter, times or effect.
Result<std::vector<Passage>> read_words(std::string_view where, const Value& value, const Fields& fields);

// Reads whichever of "at", "in", "hold" and "out" the object has.
Result<TitleTimes> read_title_times(std::string_view where, const Value& object);
// Reads whichever of "effect", "preset" and "params" the object has.
Result<EffectChoice> read_effect_choice(std::string_view where, const Value& object, const Fields& fields);
// Reads an effect's name, or an object with "effect", "preset" and "params".
Result<EffectChoice> read_out_effect(std::string_view where, const Value& value, const Fields& fields);
Result<Value::Object> read_params(std::string_view where, const Value& value, const Fields& fields);

inline constexpr std::string_view any_logo = "a PNG, JPEG, WebP or SVG file";
inline constexpr std::string_view any_font = "a family or a font file";

}  // namespace wm
