#include "typeset/phrases.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace wm::text {
namespace {

// Features of one length at one distance before a possible break, in order, and what each adds to its score.
struct FeatureGroup {
    int offset;
    std::size_t length;
    std::u16string_view keys;
    const std::int16_t* weights;
};

// Defines `feature_groups`, and `threshold`, which a break's score passes.
#include "typeset/phrase_model.inc"

int weight_of(const FeatureGroup& group, std::u16string_view text, std::ptrdiff_t at) {
    if (at + group.offset < 0) return 0;
    const std::u16string_view key = text.substr(std::min<std::size_t>(at + group.offset, text.size()), group.length);
    for (std::size_t low = 0, high = group.keys.size() / group.length; low < high;) {
        const std::size_t middle = (low + high) / 2;
        const int order = key.compare(group.keys.substr(middle * group.length, group.length));
        if (order == 0) return group.weights[middle];
        (order < 0 ? high : low) = order < 0 ? middle : middle + 1;
    }
    return 0;
}

}  // namespace

std::vector<bool> phrase_starts(std::span<const char32_t> characters) {
    // The model knows no character beyond 16 bits.
    std::u16string text;
    for (const char32_t code : characters) text += static_cast<char16_t>(std::min<char32_t>(code, 0xFFFF));
    std::vector<bool> starts;
    for (std::ptrdiff_t at = 0; at < std::ssize(text); ++at) {
        int score = 0;
        for (const FeatureGroup& group : feature_groups) score += weight_of(group, text, at);
        starts.push_back(score > threshold);
    }
    return starts;
}

}  // namespace wm::text
