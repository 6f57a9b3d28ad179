#include "support/reader.hpp"

#include <glib.h>
#include <leptonica/allheaders.h>
#include <tesseract/baseapi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <numeric>

#include "core/error.hpp"
#include "core/utf8.hpp"

namespace wm {
namespace {

using Grey = std::unique_ptr<Pix, decltype([](Pix* pix) { pixDestroy(&pix); })>;

constexpr int least_contrast = 12;  // levels; less is not ink that a person would see
constexpr int most_marks = 250;     // more is a page of specks, in which Tesseract takes seconds to imagine letters
constexpr std::size_t most_lines = 4;
constexpr int least_height = 8;          // pixels to a letter
constexpr float widest_stroke = 0.2F;    // of the picture's shorter side
constexpr float softening = 0.018F;      // of a letter's height, which merges dots and drops as the eye does
constexpr float reading_height = 30.0F;  // pixels to a letter, where Tesseract does best

// How the channels become grey. Mixing their levels keeps orange flames fainter than the letters under them, but makes
// red letters nearly black. Mixing them as light, with a gamma of 2, shows red as brightly as a person sees it.
enum class Mixing : std::uint8_t { levels, light };

Grey lightness_of(const Picture& picture, Mixing mixing) {
    Grey grey(pixCreate(picture.size.width, picture.size.height, 8));
    const std::uint8_t* pixel = picture.rgba.data();
    for (int y = 0; y < picture.size.height; ++y) {
        l_uint32* row = pixGetData(grey.get()) + y * pixGetWpl(grey.get());
        for (int x = 0; x < picture.size.width; ++x, pixel += 4) {
            const int light = 54 * pixel[0] * pixel[0] + 183 * pixel[1] * pixel[1] + 19 * pixel[2] * pixel[2];
            const int level = (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256;
            l_setDataByte(row, x, mixing == Mixing::levels ? level : static_cast<int>(std::sqrt(light / 256)));
        }
    }
    return grey;
}

// How much lighter each place is than its ground, which is all that is wider than any stroke of a letter.
Grey above_ground(const Grey& grey) {
    const int side = std::min(pixGetWidth(grey.get()), pixGetHeight(grey.get()));
    const int width = std::max(static_cast<int>(widest_stroke * static_cast<float>(side)), 15) | 1;
    return Grey(pixTophat(Grey(pixBlockconv(grey.get(), side / 300, side / 300)).get(), width, width, L_TOPHAT_WHITE));
}

// Light on black, whichever way the picture has it. Ink is what strays furthest from the ends of its own row.
Grey ink_of(const Picture& picture, Mixing mixing) {
    const Grey grey = lightness_of(picture, mixing);
    const int width = picture.size.width;
    double skew = 0.0;
    for (int y = 0; y < picture.size.height; ++y) {
        const l_uint32* row = pixGetData(grey.get()) + y * pixGetWpl(grey.get());
        const int ground = (l_getDataByte(row, 0) + l_getDataByte(row, width - 1)) / 2;
        for (int x = 0; x < width; ++x) skew += std::pow(l_getDataByte(row, x) - ground, 3);
    }
    if (skew < 0.0) pixInvert(grey.get(), grey.get());
    return above_ground(grey);
}

// Blurred by this many pixels, and dark on white. The faintest fifth is ground, and the strongest is solid ink. A
// picture with less than the least contrast is blank.
Grey softened(const Grey& ink, float reach) {
    const auto pixels = static_cast<int>(std::lround(reach));
    Grey soft(pixBlockconv(ink.get(), pixels, pixels));
    int darkest = 0;
    int lightest = 0;
    pixGetRangeValues(soft.get(), 1, L_SELECT_RED, &darkest, &lightest);
    if (lightest - darkest < least_contrast) darkest = lightest;
    const auto level = [&](float share) {
        return darkest + static_cast<int>(share * static_cast<float>(lightest - darkest));
    };
    pixGammaTRC(soft.get(), soft.get(), 1.0F, level(0.2F), std::max(level(0.8F), darkest + least_contrast));
    pixInvert(soft.get(), soft.get());
    return soft;
}

Grey thresholded(const Grey& page) {
    int threshold = 0;
    pixSplitDistributionFgBg(page.get(), 0.0F, 1, &threshold, nullptr, nullptr, nullptr);
    return Grey(pixThresholdToBinary(page.get(), std::clamp(threshold + 1, 1, 255)));
}

// In pixels: the median height of the marks, in which each counts by its area.
float letter_height(const Grey& ink) {
    const auto shorter_side = static_cast<float>(std::min(pixGetWidth(ink.get()), pixGetHeight(ink.get())));
    Boxa* marks = pixConnCompBB(thresholded(softened(ink, shorter_side / 150.0F)).get(), 8);
    std::vector<int> heights;
    for (int mark = 0; mark < boxaGetCount(marks); ++mark) {
        int width = 0;
        int height = 0;
        boxaGetBoxGeometry(marks, mark, nullptr, nullptr, &width, &height);
        heights.insert(heights.end(), width * height / 16, height);
    }
    boxaDestroy(&marks);
    if (heights.empty()) return reading_height;
    std::ranges::sort(heights);
    return static_cast<float>(heights[heights.size() / 2]);
}

// The rows at which the ink most sharply begins (`sign` 1) or ends (-1), going down, with the sharpest first.
std::vector<int> edges_of_lines(const Grey& ink, int sign) {
    const int height = pixGetHeight(ink.get());
    const int apart = 1 + height / 200;
    Numa* means = pixAverageByRow(ink.get(), nullptr, L_WHITE_IS_MAX);
    const float* mean = numaGetFArray(means, L_NOCOPY);
    std::vector<float> sharpness(height);
    for (int y = apart; y < height - apart; ++y) {
        sharpness[y] = static_cast<float>(sign) * (mean[y + apart] - mean[y - apart]);
    }
    numaDestroy(&means);
    std::vector<int> rows;
    while (rows.size() < most_lines) {
        const auto row = static_cast<int>(std::ranges::max_element(sharpness) - sharpness.begin());
        if (sharpness[row] <= 0.0F) break;
        rows.push_back(row);
        std::fill(sharpness.begin() + std::max(row - 2 * apart, 0),
                  sharpness.begin() + std::min(row + 2 * apart + 1, height), 0.0F);
    }
    return rows;
}

Grey rows_of(const Grey& ink, int top, int bottom) {
    Box* rows = boxCreate(0, top, pixGetWidth(ink.get()), bottom - top + 1);
    const Grey band(pixClipRectangle(ink.get(), rows, nullptr));
    boxDestroy(&rows);
    return Grey(pixAddBorder(band.get(), (bottom - top) / 3, 0));
}

// `height` is a letter's, in pixels.
Grey prepared(const Grey& ink, float height) {
    const float scale = std::min(reading_height / height, 3.0F);
    return Grey(pixScale(softened(ink, softening * height).get(), scale, scale));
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

// In capitals, with their marks. Of English it takes ASCII alone, and L as I, since many faces draw l and I alike.
std::string letters_of(std::string_view text, std::string_view language) {
    std::string letters;
    for (const std::string_view bytes : characters_of(text)) {
        const gunichar code = g_utf8_get_char(bytes.data());
        if (!(g_unichar_isalnum(code) || g_unichar_ismark(code)) || (language == english && bytes.size() > 1)) continue;
        std::array<char, 6> capital{};
        letters.append(capital.data(), g_unichar_to_utf8(g_unichar_toupper(code), capital.data()));
    }
    std::ranges::replace(letters, 'L', 'I');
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
    const Grey black = thresholded(page);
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

// Reads the whole picture, and then each band of rows that may be a line, until `is_enough`. Flames or smoke that
// touch the letters pass for a part of them with Tesseract, whereas a person goes by the line. Gives all that was read.
std::string read_until(const Grey& ink, std::string_view language,
                       const std::function<bool(const std::string&)>& is_enough) {
    std::string read = letters_in(prepared(ink, letter_height(ink)), language);
    for (const int bottom : edges_of_lines(ink, -1)) {
        for (const int top : edges_of_lines(ink, 1)) {
            if (is_enough(read)) return read;
            if (bottom - top < least_height) continue;
            read += " " + letters_in(prepared(rows_of(ink, top, bottom), static_cast<float>(bottom - top)), language);
        }
    }
    return read;
}

}  // namespace

testing::AssertionResult can_read(const Picture& picture, std::string_view text) {
    const std::string_view language = language_of(text);
    const std::string wanted = letters_of(text, language);
    const auto has_all = [&](const std::string& read) { return read.find(wanted) != std::string::npos; };
    std::string read = read_until(ink_of(picture, Mixing::levels), language, has_all);
    if (!has_all(read)) read += " " + read_until(ink_of(picture, Mixing::light), language, has_all);
    return testing::AssertionResult(has_all(read)) << "read \"" << read << '"';
}

testing::AssertionResult shows_nothing_of(const Picture& picture, std::string_view text) {
    const std::string_view language = language_of(text);
    const std::string wanted = letters_of(text, language);
    const std::vector<std::string_view> letters = characters_of(wanted);
    check(letters.size() >= 3, "the text has three letters to look for");
    const auto has_three = [&](const std::string& read) {
        for (std::size_t at = 0; at + 3 <= letters.size(); ++at) {
            if (read.find(std::string_view(letters[at].begin(), letters[at + 2].end())) != std::string::npos)
                return true;
        }
        return false;
    };
    const std::string read = read_until(ink_of(picture, Mixing::levels), language, has_three);
    return testing::AssertionResult(!has_three(read)) << "read \"" << read << '"';
}

}  // namespace wm
