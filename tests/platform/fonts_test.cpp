// Which font a name or a file gives.
#include "platform/read_file.hpp"
#include "platform/scratch_folder.hpp"
#include "platform/text/collection.hpp"
#include "platform/typesetting.hpp"

namespace wm {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::string font_folder = WORDMATTER_FONT_DIR;
const std::string anton_file = font_folder + "/anton/Anton_400Regular.ttf";
const std::string variable_file = font_folder + "/recursive-variable/recursive-latin-full-normal.woff2";

class Fonts : public Typesetting {
  protected:
    std::vector<std::uint8_t> sample(TextStyle style) { return picture_of(*line("Hamburg", std::move(style))); }
    std::string refusal_of(const std::string& font) { return refusal(typesetter->set({"a", {font}, wide_box})); }

    bool is_monospace(const char* font, const char* narrow_and_wide = "iM") {
        const auto shape = line(narrow_and_wide, {font});
        return std::abs(shape->clusters.at(0).cell.width - shape->clusters.at(1).cell.width) < 1e-3F;
    }

    ScratchFolder folder;
};

TEST_F(Fonts, BundledFamiliesAreTheBundledFiles) {
    EXPECT_EQ(sample({"Anton"}), sample({anton_file}));
    EXPECT_EQ(sample({"Manrope"}), sample({font_folder + "/manrope/Manrope_400Regular.ttf"}));
    EXPECT_EQ(sample({"Recursive"}), sample({font_folder + "/recursive/Recursive_700Bold.ttf"}));
    EXPECT_EQ(sample({"Cinzel Black"}), sample({font_folder + "/cinzel/Cinzel_900Black.ttf"}));
    EXPECT_EQ(sample({"Dancing Script Black"}), sample({font_folder + "/dancing-script/DancingScript_700Bold.ttf"}));
    EXPECT_NE(sample({"Anton"}), sample({"Manrope"}));
    EXPECT_NE(sample({"Recursive"}), sample({"sans-serif Bold"}));
    EXPECT_THAT(typesetter->take_warnings(), IsEmpty());
}

TEST_F(Fonts, EachBundledFontHasItsLicence) {
    for (const char* file : {"anton/LICENSE_FONT", "cinzel/LICENSE_FONT", "dancing-script/LICENSE_FONT",
                             "manrope/LICENSE_FONT", "recursive/LICENSE", "recursive-variable/LICENSE"}) {
        const auto licence = read_file(font_folder + "/" + file);
        ASSERT_TRUE(licence) << file;
        EXPECT_THAT(*licence, HasSubstr("SIL Open Font License"));
    }
}

TEST_F(Fonts, RecursiveMonoIsMonospaceInItsFallbackToo) {
    EXPECT_FALSE(is_monospace("Recursive"));
    EXPECT_TRUE(is_monospace("Recursive Mono"));
    EXPECT_TRUE(is_monospace("Recursive Mono", "łŴ"));
    EXPECT_TRUE(is_monospace("Recursive Mono", "гЖ"));
    EXPECT_NE(sample({"Recursive Mono"}), sample({"monospace"}));
}

TEST_F(Fonts, GenericAndInstalledFamiliesAreFound) {
    EXPECT_TRUE(is_monospace("monospace"));
    EXPECT_TRUE(is_monospace("DejaVu Sans Mono"));
    EXPECT_FALSE(is_monospace("DejaVu Sans"));
    EXPECT_NE(sample({"serif"}), sample({"sans-serif"}));
}

TEST_F(Fonts, AStyleMayBeSpeltInManyWaysAndTheWeightWinsOverIt) {
    const auto semibold = sample({"Manrope", 600});
    EXPECT_NE(semibold, sample({"Manrope"}));
    for (const char* name : {"Manrope SemiBold", "manrope semi bold", "Manrope-Semi-Bold", "Manrope 600"}) {
        EXPECT_EQ(sample({name}), semibold) << name;
    }
    EXPECT_EQ(sample({"Manrope Light", 600}), semibold);
}

TEST_F(Fonts, InkGrowsWithEveryStepOfAVariableWeight) {
    for (const std::string& font : {std::string("Recursive"), std::string("Recursive Mono"), variable_file}) {
        double before = 0.0;
        for (const int weight : {300, 350, 400, 650, 700, 1000}) {
            const double area = inked_area(*line("H", {font, weight}));
            EXPECT_GT(area, 1.01 * before) << font << " " << weight;
            before = area;
        }
    }
}

TEST_F(Fonts, AFamilyWithNoItalicIsShearedByAboutOneInFive) {
    // The letter is a plain rectangle. fontconfig asks for 0.2, which Pango divides by 1 + 0.2^2.
    const Rect upright = line("I", {"Manrope"})->ink;
    EXPECT_NEAR((line("I", {"Manrope Italic"})->ink.width - upright.width) / upright.height, 0.2 / 1.04, 0.005);
}

TEST_F(Fonts, AFileIsUsedWhateverItsName) {
    EXPECT_EQ(sample({folder.write("my, \"Bold\" 12:é", *read_file(anton_file))}), sample({"Anton"}));
}

TEST_F(Fonts, AFileLoadedForOneTextNeverChangesAnother) {
    const auto before = picture_of(*line("Ωж→ a", {"DejaVu Serif"}));
    sample({anton_file});
    sample({variable_file});
    EXPECT_EQ(picture_of(*line("Ωж→ a", {"DejaVu Serif"})), before);
}

TEST_F(Fonts, AGreekWordIsInOneFaceAndAFormulaInTheFirst) {
    // Anton has π and Ω, and no other Greek.
    EXPECT_EQ(picture_of(*line("Ωπα", {"Anton"})), picture_of(*line("Ωπα", {"Noto Sans Bold"})));
    EXPECT_NE(picture_of(*line("π", {"Anton"})), picture_of(*line("π", {"Noto Sans Bold"})));
}

TEST_F(Fonts, ArabicIsNeverMonospaceUnasked) {
    EXPECT_FALSE(is_monospace("Recursive Mono", "اس"));
    EXPECT_TRUE(is_monospace("DejaVu Sans Mono", "اس"));
}

TEST_F(Fonts, ACollectionGivesItsFirstFontAsAFileAndAnyByName) {
    const auto drawn = [&](const std::string& font) { return picture_of(*line("直骨", {font})); };
    const auto chinese = find_font({"Noto Sans CJK SC"}, "");
    ASSERT_TRUE(chinese);
    const std::string collection = chinese->files.at(0);
    ASSERT_THAT(collection, testing::EndsWith(".ttc"));
    EXPECT_EQ(drawn(collection), drawn("Noto Sans CJK JP"));
    EXPECT_NE(drawn(collection), drawn("Noto Sans CJK SC"));

    const std::string alone = text::single_face(*read_file(collection), chinese->face);
    EXPECT_TRUE(alone.starts_with("OTTO"));
    EXPECT_EQ(drawn(folder.write("alone.otf", alone)), drawn("Noto Sans CJK SC"));
}

TEST_F(Fonts, CharactersThatNoFontHasAreNamedOnceAndDrawnAsBoxes) {
    // Unicode has assigned neither.
    const auto shape = line("a\U00050000b\U00050001\U00050000", {"Anton"});
    EXPECT_EQ(shape->missing, "\U00050000\U00050001");
    EXPECT_GT(inked_area(*shape, 1), 0.05);
}

TEST_F(Fonts, AnUnknownFamilyNamesTheNearest) {
    EXPECT_THAT(refusal_of("Mnarope Bold"), StartsWith(R"(no font family "Mnarope"; did you mean "Manrope"?)"));
}

TEST_F(Fonts, AMissingFileIsNamed) {
    EXPECT_EQ(refusal_of("absent.otf"), "absent.otf: cannot be read: No such file or directory");
}

TEST_F(Fonts, ADamagedFileIsRefusedAndTheTypesetterGoesOn) {
    const std::string whole = *read_file(anton_file);
    const std::string packed = *read_file(variable_file);

    // A table's record is its tag, checksum, offset and length, each of four bytes and big-endian.
    const auto field = [&](std::size_t at) {
        const std::string bytes = whole.substr(whole.find("glyf") + at, 4);
        return std::accumulate(bytes.begin(), bytes.end(), 0U,
                               [](unsigned sum, unsigned char byte) { return sum * 256 + byte; });
    };
    const std::string wiped = std::string(whole).replace(field(8), field(12), field(12), '\0');

    int count = 0;
    for (const std::string& bytes : {std::string(), std::string("<html>Not found</html>"),
                                     whole.substr(0, whole.size() / 2), wiped, packed.substr(0, packed.size() / 2)}) {
        const std::string file = folder.write(std::to_string(count++) + ".ttf", bytes);
        EXPECT_THAT(refusal_of(file), StartsWith(file + ": is damaged"));
    }
    EXPECT_THAT(refusal_of(folder.write("old.woff", "wOFF....")), HasSubstr("is WOFF 1"));
    EXPECT_EQ(sample({folder.write("whole.ttf", whole)}), sample({"Anton"}));
}

TEST_F(Fonts, WithoutTheBundledFontsTheSystemsServeWithOneWarningEach) {
    typesetter = make_pango_typesetter({folder.path});
    EXPECT_GT(inked_area(*line("Stay", {"Anton"})), 0.1);
    sample({"Anton"});
    EXPECT_THAT(typesetter->take_warnings(), ElementsAre(AllOf(HasSubstr("\"Anton\""), HasSubstr("system font"))));

    sample({"Anton"});
    EXPECT_TRUE(is_monospace("Recursive Mono"));
    EXPECT_THAT(typesetter->take_warnings(), ElementsAre(HasSubstr("\"Recursive Mono\"")));
}

}  // namespace
}  // namespace wm
