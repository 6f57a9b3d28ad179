// Values between the engine and JavaScript. web/engine/bridge.ts is the other end.
#pragma once

#include <cstdint>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm::web {

// The next value that JavaScript has offered.
Result<Value> take();
// Leaves a value for JavaScript to collect.
void give(const Value& value);

// An address as JavaScript takes it.
inline Value address_of(const void* data) { return static_cast<double>(reinterpret_cast<std::uintptr_t>(data)); }

// JavaScript provides these functions. Each reads its argument from the last give(), and the first two leave a result
// for take().
extern "C" void host_capitals();
extern "C" void host_measure();
// Adds coverage to `pixels`, which has one byte for each pixel. With `in_colour` it writes straight RGBA instead.
extern "C" void host_paint(std::uint8_t* pixels, bool in_colour);

}  // namespace wm::web
