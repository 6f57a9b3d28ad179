#include "support/reader.hpp"

#include <glib.h>
#include <leptonica/allheaders.h>
#include <tesseract/baseapi.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <memory>

#include "core/error.hpp"
#include "core/utf8.hpp"

namespace wm {
namespace {

using Grey = std::unique_ptr<Pix, decltype([](Pix* pix) { pixDestroy(&pix); })>;

// Lengths are pixels of a picture whose shorter side is 720.
struct Preparation {
    int blur;
    int neighbourhood;  // ink must stand out from the mean within this reach; at zero, from the whole picture
    float scale;
    float floor = 0.0F;     // the share of the whole picture's range that counts as ground
    float widening = 1.0F;  // Tesseract knows few faces as narrow as Anton
    float ceiling = 1.0F;   // the share above which all is solid ink, whatever its texture
};

constexpr std::array preparations{Preparation{2, 0, 0.4F},
                                  Preparation{1, 0, 0.2F, 0.55F, 1.6F},
                                  Preparation{1, 30, 0.4F},
                                  Preparation{5, 0, 0.25F},
                                  Preparation{1, 60, 0.15F},
                                  Preparation{1, 0, 1.0F},
                                  Preparation{1, 14, 1.0F},
                                  Preparation{2, 0, 0.7F, 0.7F},
                                  Preparation{3, 70, 0.25F, 0.25F, 1.0F, 0.5F},
                                  Preparation{1, 30, 0.7F, 0.35F, 1.0F, 0.7F}};
constexpr int most_marks = 250;     // more is a page of specks, in which Tesseract takes seconds to imagine letters
constexpr int least_contrast = 12;  // levels; less is not ink that a person would see

Grey grey_of(const Picture& picture, bool ink_is_light) {
    Grey grey(pixCreate(picture.size.width, picture.size.height, 8));
    const std::uint8_t* pixel = picture.rgba.data();
    for (int y = 0; y < picture.size.height; ++y) {
        l_uint32* row = pixGetData(grey.get()) + y * pixGetWpl(grey.get());
        for (int x = 0; x < picture.size.width; ++x, pixel += 4) {
            const int level = (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256;
            l_setDataByte(row, x, ink_is_light ? level : 255 - level);
        }
    }
    return grey;
}

// `ink` is light on dark, and the result dark on light.
Grey prepared(const Grey& ink, const Preparation& how) {
    const float size = static_cast<float>(std::min(pixGetWidth(ink.get()), pixGetHeight(ink.get()))) / 720.0F;
    const auto blurred = [&](int reach) {
        const int pixels = std::max(1, static_cast<int>(std::lround(static_cast<float>(reach) * size)));
        return Grey(pixBlockconv(ink.get(), pixels, pixels));
    };
    Grey soft = blurred(how.blur);
    if (how.neighbourhood > 0) pixSubtractGray(soft.get(), soft.get(), blurred(how.neighbourhood).get());
    if (how.neighbourhood > 0 && how.floor == 0.0F) {
        pixGammaTRC(soft.get(), soft.get(), 1.0F, least_contrast / 3, least_contrast);
    } else {
        int darkest = 0;
        int lightest = 0;
        pixGetRangeValues(soft.get(), 1, L_SELECT_RED, &darkest, &lightest);
        pixGammaTRC(soft.get(), soft.get(), 1.0F,
                    darkest + static_cast<int>(how.floor * static_cast<float>(lightest - darkest)),
                    darkest + std::max(static_cast<int>(how.ceiling * static_cast<float>(lightest - darkest)),
                                       2 * least_contrast));
    }
    pixInvert(soft.get(), soft.get());
    return Grey(pixScale(soft.get(), how.widening * how.scale / size, how.scale / size));
}

constexpr std::string_view english = "eng";

// Tesseract's name for it.
std::string_view language_of(std::string_view text) {
    static const std::map<GUnicodeScript, std::string_view> languages{
        {G_UNICODE_SCRIPT_CYRILLIC, "rus"}, {G_UNICODE_SCRIPT_GREEK, "ell"},      {G_UNICODE_SCRIPT_ARABIC, "ara"},
        {G_UNICODE_SCRIPT_HEBREW, "heb"},   {G_UNICODE_SCRIPT_DEVANAGARI, "hin"}, {G_UNICODE_SCRIPT_THAI, "tha"},
        {G_UNICODE_SCRIPT_HIRAGANA, "jpn"}, {G_UNICODE_SCRIPT_KATAKANA, "jpn"}};
    std::string_view otherwise = english;
    for (const std::string_view bytes : characters_of(text)) {
        const gunichar code = g_utf8_get_char(bytes.data());
        const GUnicodeScript script = g_unichar_get_script(code);
        if (languages.contains(script)) return languages.at(script);
        if (script == G_UNICODE_SCRIPT_HAN) otherwise = "chi_sim";
        if (code >= U'Ạ' && code <= U'ỹ') otherwise = "vie";
    }
    return otherwise;
}

// In capitals, with their marks. Of English it takes ASCII alone.
std::string letters_of(std::string_view text, std::string_view language) {
    std::string letters;
    for (const std::string_view bytes : characters_of(text)) {
        const gunichar code = g_utf8_get_char(bytes.data());
        if (!(g_unichar_isalnum(code) || g_unichar_ismark(code)) || (language == english && bytes.size() > 1)) continue;
        std::array<char, 6> capital{};
        letters.append(capital.data(), g_unichar_to_utf8(g_unichar_toupper(code), capital.data()));
    }
    return letters;
}

std::string letters_in(const Grey& page, std::string_view language, tesseract::PageSegMode mode) {
    static std::map<std::string_view, std::unique_ptr<tesseract::TessBaseAPI>> readers;
    auto& tesseract = readers[language];
    if (!tesseract) {
        tesseract = std::make_unique<tesseract::TessBaseAPI>();
        check(tesseract->Init(nullptr, std::string(language).c_str()) == 0, "Tesseract has the language's data");
        tesseract->SetVariable("debug_file", "/dev/null");
        tesseract->SetVariable("tessedit_do_invert", "0");
    }
    tesseract->SetPageSegMode(mode);
    tesseract->SetImage(page.get());
    tesseract->SetSourceResolution(150);
    return letters_of(std::unique_ptr<char[]>(tesseract->GetUTF8Text()).get(), language);
}

// Tesseract may take one heavy word for an illustration and find no line in it, so it is then handed the line.
std::string letters_in(const Grey& page, std::string_view language) {
    int threshold = 0;
    pixSplitDistributionFgBg(page.get(), 0.0F, 1, &threshold, nullptr, nullptr, nullptr);
    const Grey black(pixThresholdToBinary(page.get(), std::clamp(threshold + 1, 1, 255)));
    int marks = 0;
    int holes = 0;
    pixCountConnComp(black.get(), 8, &marks);
    pixCountConnComp(Grey(pixInvert(nullptr, black.get())).get(), 8, &holes);
    if (marks + holes > most_marks) return "";

    std::string letters = letters_in(page, language, tesseract::PSM_SINGLE_BLOCK);
    Box* bounds = nullptr;
    if (count_characters(letters) < 4) pixClipToForeground(black.get(), nullptr, &bounds);
    if (bounds == nullptr) return letters;
    const Grey ink(pixClipRectangle(page.get(), bounds, nullptr));
    boxDestroy(&bounds);
    return letters + " " + letters_in(Grey(pixAddBorder(ink.get(), 10, 255)), language, tesseract::PSM_RAW_LINE);
}

testing::AssertionResult any_attempt(const Picture& picture, std::string_view language,
                                     const std::function<bool(const std::string&)>& suits) {
    const std::array greys{grey_of(picture, true), grey_of(picture, false)};
    std::string attempts;
    for (const Preparation& how : preparations) {
        for (const Grey& grey : greys) {
            const std::string letters = letters_in(prepared(grey, how), language);
            if (suits(letters)) return testing::AssertionSuccess() << "read " << letters;
            attempts += " \"" + letters + '"';
        }
    }
    return testing::AssertionFailure() << "read" << attempts;
}

}  // namespace

testing::AssertionResult can_read(const Picture& picture, std::string_view text) {
    const std::string_view language = language_of(text);
    const std::string wanted = letters_of(text, language);
    return any_attempt(picture, language,
                       [&](const std::string& read) { return read.find(wanted) != std::string::npos; });
}

testing::AssertionResult shows_nothing_of(const Picture& picture, std::string_view text) {
    const std::string_view language = language_of(text);
    const std::string wanted = letters_of(text, language);
    const std::vector<std::string_view> letters = characters_of(wanted);
    check(letters.size() >= 3, "the text has three letters to look for");
    return !any_attempt(picture, language, [&](const std::string& read) {
        for (std::size_t at = 0; at + 3 <= letters.size(); ++at) {
            if (read.find(std::string_view(letters[at].begin(), letters[at + 2].end())) != std::string::npos)
                return true;
        }
        return false;
    });
}

}  // namespace wm
