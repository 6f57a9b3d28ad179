#include "hosts/frei0r/instance.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace wm::frei0r {

Instance::Instance(const Controls& controls, int width, int height)
    : values(controls.initial_values()), controls_(controls), width_(width), height_(height), good_(values) {}

void Instance::draw(double time, const void* caller, std::uint8_t* frame) noexcept {
    const std::span<std::uint8_t> pixels(frame, std::size_t{4} * width_ * height_);
    bool drawn = false;
    try {
        if (tried_ != values) adopt_values();
        if (player_ && !lacks_words_) {
            drawn = player_->draw(clock_.seconds(time, controls_.value(good_, "time_unit"), caller), pixels);
            for (const std::string& warning : player_->take_warnings()) say(("warning: " + warning).c_str());
        }
    } catch (const std::exception& error) {
        say(error.what());
        player_.reset();  // until the values change
    }
    if (!drawn) std::ranges::fill(pixels, 0);
}

// One bad value must not cost the good ones that came with it, so after an error each changed value is tried alone.
// Some are valid only after others, such as a field after its template, so this repeats until no more are accepted.
void Instance::adopt_values() {
    tried_ = values;
    lacks_words_ = false;
    const std::optional<std::string> error = try_values(values);
    if (!error) return;
    say((*error + "; keeping the last good value").c_str());

    if (!player_) try_values(good_);
    for (bool has_taken = true; has_taken;) {
        has_taken = false;
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (good_[index] == values[index]) continue;
            Values candidate = good_;
            candidate[index] = values[index];
            has_taken = !try_values(candidate) || has_taken;
        }
    }
    lacks_words_ = would_show_sample();
}

// Sample words in the place of the user's could go unnoticed into a finished video.
bool Instance::would_show_sample() const {
    const auto is_good = [&](const char* name) { return !controls_.value(good_, name).empty(); };
    const auto is_refused = [&](const char* name) { return !is_good(name) && !controls_.value(values, name).empty(); };
    constexpr std::array sources{"text", "captions", "image"};
    return std::ranges::none_of(sources, is_good) && (std::ranges::any_of(sources, is_refused) || is_refused("scene"));
}

std::optional<std::string> Instance::try_values(const Values& candidate) {
    const std::string unit = controls_.value(candidate, "time_unit");
    if (!unit.empty() && unit != "s" && unit != "ms") return "time_unit: use s, ms or auto";
    if (controls_.effect() == nullptr && controls_.value(candidate, "scene").empty()) {
        return "scene: name a template, such as lower-third, or a scene file";
    }
    try {
        player_ = SharedPlayer::shared(controls_, candidate, width_, height_);
    } catch (const wordmatter::Error& error) {
        return error.what();
    }
    good_ = candidate;
    return std::nullopt;
}

// frei0r has no other way to tell of an error.
void Instance::say(const char* message) const noexcept {
    std::fprintf(stderr, "%s: %s\n", controls_.plugin_name().c_str(), message);
}

}  // namespace wm::frei0r
