#include "platform/text/font_library.hpp"

#include <pango/pangofc-font.h>

#include <algorithm>
#include <utility>

#include "core/wording.hpp"
#include "platform/text/bundled_fonts.hpp"

namespace wm::text {
namespace {

using Description = Owned<PangoFontDescription, pango_font_description_free>;

constexpr std::array<std::string_view, 7> generic_families{"serif", "sans-serif", "sans",     "monospace",
                                                           "mono",  "cursive",    "system-ui"};

using Scripts = std::set<GUnicodeScript>;

Scripts scripts_in(const std::string& text) {
    Scripts scripts;
    for (const char* at = text.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
        scripts.insert(g_unichar_get_script(g_utf8_get_char(at)));
    }
    return scripts;
}

// Noto's sans for each script in the text. Left to itself, fontconfig takes the first font that has the character,
// which may be a serif or cover only half of a word.
std::string fallback_families(const Scripts& scripts) {
    std::string families = "Noto Sans,";
    if (scripts.contains(G_UNICODE_SCRIPT_HIRAGANA) || scripts.contains(G_UNICODE_SCRIPT_KATAKANA)) {
        families += "Noto Sans CJK JP,";
    } else if (scripts.contains(G_UNICODE_SCRIPT_HANGUL)) {
        families += "Noto Sans CJK KR,";
    } else if (scripts.contains(G_UNICODE_SCRIPT_HAN)) {
        families += "Noto Sans CJK SC,";
    }

    const Owned<void, g_type_class_unref> names(g_type_class_ref(G_TYPE_UNICODE_SCRIPT));
    for (const GUnicodeScript script : scripts) {
        const GEnumValue* name = g_enum_get_value(static_cast<GEnumClass*>(names.get()), script);
        if (name == nullptr || script <= G_UNICODE_SCRIPT_INHERITED || script == G_UNICODE_SCRIPT_LATIN) continue;
        families += std::string("Noto Sans ") + name->value_nick + ",";  // fontconfig ignores case
    }
    return families + "sans-serif";
}

std::string property_of(PangoFont* font, const char* property) {
    FcChar8* value = nullptr;
    if (font != nullptr) FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), property, 0, &value);
    return value != nullptr ? reinterpret_cast<const char*>(value) : "";
}

// With the family that they stand for on this system, since fontconfig ranks any real name above "serif".
std::string spelt_out(const std::string& families, PangoContext* context) {
    if (families.empty()) return "";
    const Description description(pango_font_description_new());
    pango_font_description_set_family(description.get(), families.c_str());
    pango_font_description_set_absolute_size(description.get(), units_per_em);
    const Owned<PangoFont, g_object_unref> font(pango_context_load_font(context, description.get()));
    return families + "," + property_of(font.get(), FC_FAMILY) + ",";
}

}  // namespace

bool Font::includes(PangoFont* used) const {
    if (is_generic) return true;
    if (files.empty()) return property_of(used, FC_FAMILY) == property_of(primary.get(), FC_FAMILY);
    const std::string file = property_of(used, FC_FILE);
    return std::ranges::any_of(files, [&](const FontFile& own) { return own.copy == file; });
}

FontLibrary::FontLibrary(std::vector<std::filesystem::path> bundled_folders)
    : bundled_folders_(std::move(bundled_folders)) {}

Result<Font> FontLibrary::open(const TextStyle& style, const std::string& text) {
    const Result<Choice> choice = choose(style, text);
    if (!choice) return choice.error();
    const Result<const FontMap*> loaded = map_with(choice->files);
    if (!loaded) return loaded.error();
    const FontMap& map = **loaded;
    const FontName& name = choice->name;

    const Scripts scripts = scripts_in(text);
    std::string families = map.file_families;
    // Ahead of a bundled font's monospace kin, in which Arabic is hard to read.
    if (!map.files.empty() && scripts.contains(G_UNICODE_SCRIPT_ARABIC)) families += "Noto Sans Arabic,";
    families += spelt_out(name.family, map.context.get()) + fallback_families(scripts);
    const int weight =
        std::clamp<int>(name.weight.value_or(map.file_weight), PANGO_WEIGHT_THIN, PANGO_WEIGHT_ULTRAHEAVY);
    std::string axes = "wght=" + std::to_string(weight);
    if (!choice->axes.empty()) axes += "," + choice->axes;

    const Description description(pango_font_description_new());
    pango_font_description_set_family(description.get(), families.c_str());
    pango_font_description_set_absolute_size(description.get(), units_per_em);
    pango_font_description_set_weight(description.get(), static_cast<PangoWeight>(weight));
    pango_font_description_set_style(description.get(), name.slant);
    pango_font_description_set_stretch(description.get(), name.stretch);
    pango_font_description_set_variations(description.get(), axes.c_str());
    pango_context_set_font_description(map.context.get(), description.get());

    Font font{.context = map.context.get(), .primary = nullptr, .files = map.files};
    font.is_generic = std::ranges::count(generic_families, name.family) > 0;
    font.primary.reset(pango_context_load_font(font.context, description.get()));
    // Pango passes over a file that it cannot use without a word.
    if (!map.files.empty() && property_of(font.primary.get(), FC_FILE) != map.files.front().copy) {
        return damaged_font(map.files.front().original);
    }
    if (!font.primary) return failure("no installed font can be used; install one, or give a font file");
    return font;
}

Result<FontSource> FontLibrary::source_of(const TextStyle& style, const std::string& text) {
    const Result<Font> font = open(style, text);
    if (!font) return font.error();
    const Choice choice = *choose(style, text);
    const std::string file = property_of(font->primary.get(), FC_FILE);
    FontSource source{choice.files.empty() ? Files{file} : choice.files,
                      pango_font_description_get_weight(pango_context_get_font_description(font->context))};
    const FcPattern* pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font->primary.get()));
    FcMatrix* slant = nullptr;
    source.needs_slant = FcPatternGetMatrix(pattern, FC_MATRIX, 0, &slant) == FcResultMatch && slant->xy != 0.0;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &source.face);
    source.face %= 0x10000;  // above that is a variable font's named instance
    // From "MONO=1,slnt=-15". A tag has four letters.
    for (std::string_view rest = choice.axes; !rest.empty();) {
        const std::string_view axis = rest.substr(0, rest.find(','));
        source.css_axes += (source.css_axes.empty() ? "'" : ", '") + std::string(axis.substr(0, 4)) + "' " +
                           std::string(axis.substr(5));
        rest.remove_prefix(std::min(axis.size() + 1, rest.size()));
    }
    return source;
}

std::vector<std::string> FontLibrary::take_warnings() { return std::exchange(warnings_, {}); }

Result<FontLibrary::Choice> FontLibrary::choose(const TextStyle& style, std::string_view text) {
    const PangoStyle slant = style.italic == true ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL;
    if (is_font_file(style.font)) return Choice{{style.font}, {.family = "", .weight = style.weight, .slant = slant}};

    const std::string_view asked = style.font.empty() ? bundled_families.front() : style.font;
    Result<FontName> name = parse_font_name(asked, bundled_families);
    const bool is_bundled = static_cast<bool>(name);
    if (!is_bundled) {
        const Result<const FontMap*> system = map_with({});
        if (!system) return system.error();
        std::vector<std::string_view> families(bundled_families.begin(), bundled_families.end());
        families.insert(families.end(), generic_families.begin(), generic_families.end());
        families.insert(families.end(), (*system)->system_families.begin(), (*system)->system_families.end());
        name = parse_font_name(asked, families);
        if (!name) {
            return bad_input(name.error().message + " Use a font file, a family that fc-list shows, " +
                             one_of(bundled_families));
        }
    }
    if (style.weight) name->weight = style.weight;
    if (style.italic) name->slant = slant;
    return is_bundled ? choose_bundled(*name, text) : Choice{{}, *name};
}

FontLibrary::Choice FontLibrary::choose_bundled(FontName name, std::string_view text) {
    const BundledFace face = bundled_face(name, text);
    name.weight = face.weight;
    for (const std::filesystem::path& folder : bundled_folders_) {
        std::error_code ignored;
        if (!std::filesystem::exists(folder / face.files.front(), ignored)) continue;
        Files files;
        for (const std::filesystem::path& file : face.files) files.push_back(folder / file);
        if (face.slants_itself) name.slant = PANGO_STYLE_NORMAL;
        name.family = face.kin;
        return {files, name, face.axes};
    }

    if (warned_of_.insert(name.family).second) {
        warnings_.push_back("the bundled font " + in_quotes(name.family) +
                            " is missing, so a system font stands in; install npm and build again");
    }
    name.family += "," + std::string(face.kin.empty() ? "sans-serif" : face.kin);
    return {{}, name};
}

Result<const FontMap*> FontLibrary::map_with(const Files& files) {
    if (const auto known = maps_.find(files); known != maps_.end()) return &known->second;
    Result<FontMap> map = load_font_map(files);
    if (!map) return map.error();
    return &maps_.emplace(files, std::move(*map)).first->second;
}

}  // namespace wm::text
