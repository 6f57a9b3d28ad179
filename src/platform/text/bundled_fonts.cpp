#include "platform/text/bundled_fonts.hpp"

#include <algorithm>

namespace wm::text {
namespace {

std::string fixed_weight_file(std::string_view stem, int weight) {
    static constexpr std::array names{"ExtraLight", "Light", "Regular",   "Medium",
                                      "SemiBold",   "Bold",  "ExtraBold", "Black"};
    return std::string(stem) + std::to_string(weight) + names.at(weight / 100 - 2) + ".ttf";
}

BundledFace variable_recursive(int weight, bool mono, bool italic, std::string_view text) {
    BundledFace face{.files = {}, .weight = weight, .slants_itself = true};
    face.axes = std::string(mono ? "MONO=1" : "MONO=0") + (italic ? ",slnt=-15,CRSV=1" : "");
    if (mono) face.kin = "monospace";
    // Each subset takes about 10 ms to unpack. The first has all of Latin-1, whose UTF-8 has no byte above 0xC3.
    const bool is_latin1 = std::ranges::all_of(text, [](unsigned char byte) { return byte <= 0xC3; });
    for (const std::string subset : {"latin", "latin-ext", "vietnamese", "cyrillic-ext"}) {
        face.files.emplace_back("recursive-variable/recursive-" + subset + "-full-normal.woff2");
        if (is_latin1) break;
    }
    return face;
}

}  // namespace

BundledFace bundled_face(const FontName& name, std::string_view text) {
    if (name.family == "Anton") {
        // It calls itself regular, but only a bold looks right beside it in other scripts.
        return {.files = {"anton/Anton_400Regular.ttf"}, .weight = PANGO_WEIGHT_BOLD};
    }
    const auto nearest_of = [&](std::string_view stem, int lightest, int heaviest) {
        const int weight = (std::clamp(name.weight.value_or(400), lightest, heaviest) + 50) / 100 * 100;
        return BundledFace{.files = {fixed_weight_file(stem, weight)}, .weight = weight};
    };
    if (name.family == "Manrope") return nearest_of("manrope/Manrope_", 200, 800);
    if (name.family == "Cinzel") return nearest_of("cinzel/Cinzel_", 400, 900);
    if (name.family == "Dancing Script") return nearest_of("dancing-script/DancingScript_", 400, 700);
    const bool mono = name.family == "Recursive Mono";
    const bool italic = name.slant != PANGO_STYLE_NORMAL;
    const int weight = std::clamp(name.weight.value_or(mono ? 400 : 700), 300, 1000);
    if (mono || italic || weight % 100 != 0 || weight > 900) return variable_recursive(weight, mono, italic, text);
    return {.files = {fixed_weight_file("recursive/Recursive_", weight)}, .weight = weight};
}

}  // namespace wm::text
