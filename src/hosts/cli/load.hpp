// From what was typed to a show: an effect or a scene file, with the text and the flags laid over it.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/common/show.hpp"

namespace wm {

// The flags that load_show reads.
FlagGroup scene_flags();

// The call's first word is an effect or a scene file, and the rest are passages.
Result<Show> load_show(const Call& call);

// `no effect is named; use dissolution or thermal`, with `more` as the last choices.
Error effect_missing(std::vector<std::string_view> more = {});

}  // namespace wm
