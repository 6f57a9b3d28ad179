// Small players and their frames, for the tests of the C API.
#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include <wordmatter/wordmatter.hpp>

using Frame = std::vector<std::uint8_t>;

inline wordmatter::Desc small_scene(const std::string& effect) {
    return {.effect = effect, .text = {"Warm"}, .background = "transparent", .width = 96, .height = 54, .threads = 1};
}

inline Frame frame_of(wordmatter::Player& player, wordmatter_format format = WORDMATTER_FORMAT_RGBA) {
    const wordmatter_state state = player.state();
    Frame frame(std::size_t{4} * state.width * state.height);
    player.draw(frame.data(), frame.size(), 0, format);
    return frame;
}

inline Frame frame_at(double seconds, const wordmatter::Desc& desc) {
    wordmatter::Player player(desc);
    player.seek(seconds);
    return frame_of(player);
}
