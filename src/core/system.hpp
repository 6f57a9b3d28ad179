// The little that the engine asks of the system. system.cpp has it from the C library, and the web's host from
// JavaScript, which keeps stdio, strtod and long doubles out of the download.
#pragma once

namespace wm {

// The nearest double to a whole number with an exponent, such as "-125e-1".
extern "C" double system_read_number(const char* text);

// Writes as printf's %g does, with a terminator. `size` is the room in `text`.
extern "C" void system_write_number(double number, int significant_digits, char* text, int size);

// An opaque CSS colour as 0xRRGGBBFF, clipped to sRGB, or 0 if it is none. It is a name, or a function of three numbers
// with a space before each, such as "lab( 50 20% -30)" or "color(srgb 1 0 0)". Natively, colour_spaces.cpp has it.
extern "C" unsigned system_read_colour(const char* text);

// Shows both parts as one line, and ends the program.
extern "C" [[noreturn]] void system_stop(const char* opening, const char* rest);

}  // namespace wm
