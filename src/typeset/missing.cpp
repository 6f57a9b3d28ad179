#include "typeset/missing.hpp"

#include <algorithm>
#include <vector>

#include "core/system.hpp"
#include "core/wording.hpp"
#include "typeset/writing.hpp"

namespace wm::text {
namespace {

constexpr std::size_t most_codes = 4;

// Whatever shows the message probably lacks the font too, so the first few are also given by number.
std::string codes_of(std::span<const std::string_view> characters) {
    std::string list;
    for (const std::string_view bytes : characters.first(std::min(characters.size(), most_codes))) {
        std::string digits;
        for (char32_t rest = first_code(bytes); rest != 0 || digits.size() < 4; rest >>= 4U) {
            digits.insert(digits.begin(), "0123456789ABCDEF"[rest & 15U]);
        }
        list += (list.empty() ? "U+" : " U+") + digits;
    }
    return characters.size() > most_codes ? formatted("{} and {} more", list, characters.size() - most_codes) : list;
}

// The package with a font for this character. It is empty for private-use characters, which belong to icon fonts.
std::string_view package_for(char32_t code) {
    if ((code >= 0xE000 && code <= 0xF8FF) || code >= 0xF0000) return "";
    if (is_east_asian(code)) return "fonts-noto-cjk";
    return is_emoji(code) ? "fonts-noto-color-emoji" : "fonts-noto-core";
}

std::string packages_for(std::span<const std::string_view> characters) {
    std::string list;
    for (const std::string_view bytes : characters) {
        const std::string_view package = package_for(first_code(bytes));
        if (list.find(package) == std::string::npos) list += formatted(list.empty() ? "{}" : " and {}", package);
    }
    return list;
}

}  // namespace

std::string missing_warning(std::string_view characters) {
    const std::string quote = in_quotes(characters);
    if (is_web) return formatted("no font has {}; load one that does", quote);
    const std::vector<std::string_view> each = characters_of(characters);
    const std::string packages = packages_for(each);
    const std::string advice =
        packages.empty() ? "name the icon font that does with --font"
                         : formatted("install one that does (on Debian, try {}), or name it with --font", packages);
    return formatted("no font has {} ({}); {}", quote, codes_of(each), advice);
}

}  // namespace wm::text
