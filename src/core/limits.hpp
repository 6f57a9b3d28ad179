// The most that the product accepts. Past a limit the answer is a refusal, before any large allocation.
#pragma once

#include <cstddef>

namespace wm::limits {

// The limit for one passage, and for all untimed passages together, since an effect may hold those at once.
inline constexpr std::size_t characters = 20'000;
inline constexpr std::size_t passages = 1'000;
// The limit for all the passages of a scene whose passages are titles.
inline constexpr std::size_t timed_characters = 1'000'000;
inline constexpr std::size_t timed_passages = 20'000;
inline constexpr std::size_t spans = 2'000;  // of one passage
inline constexpr std::size_t faces = 32;     // different fonts, weights and slants among those spans
inline constexpr std::size_t layers = 100;
inline constexpr std::size_t keyframes = 20'000;  // of one parameter
inline constexpr std::size_t fields = 200;
inline constexpr std::size_t logos = 64;              // different files in one scene
inline constexpr std::size_t spoken_words = 400'000;  // of one transcript
inline constexpr std::size_t keywords = 1'000;
inline constexpr int smallest_side = 16;
inline constexpr int largest_side = 8'192;
inline constexpr double lowest_fps = 1.0;
inline constexpr double highest_fps = 240.0;
inline constexpr double seconds = 24.0 * 60.0 * 60.0;
inline constexpr double sound_seconds = 4.0;  // of one sound that an effect makes
inline constexpr int particles = 4'000'000;
inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;  // a scene, font or picture
inline constexpr int nesting = 16;
inline constexpr int picture_side = 16'384;

}  // namespace wm::limits
