// Flags and help that several commands share.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "hosts/cli/arguments.hpp"
#include "hosts/common/loaded_scene.hpp"

namespace wm {

inline constexpr std::size_t any_number = SIZE_MAX;

inline constexpr Flag readings_flag{"readings", "FILE", "What the simulation measures, one JSON line a frame"};

FlagGroup machine_flags();
Result<Machine> read_machine(const Call& call);

FlagGroup scene_flags_without(std::initializer_list<std::string_view> names);

// Replaces EFFECT in a help text with a real effect's name, since a host may not name an effect itself.
std::string with_an_effect(std::string text);

// The help of a command that takes WHAT and TEXT: what those mean, and then `more`.
std::string notes_on_words(std::string_view more);

}  // namespace wm
