// Plain files, scene files and pictures.
#include <gdk-pixbuf/gdk-pixbuf.h>

#include "core/limits.hpp"
#include "platform/owned.hpp"
#include "platform/picture_file.hpp"
#include "platform/read_file.hpp"
#include "platform/scene_file.hpp"
#include "platform/scratch_folder.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Files : public testing::Test {
  protected:
    Scene scene_in(const std::string& name, std::string_view text) const {
        const Result<Value> document = read_scene_document(folder.write(name, text));
        const Result<Scene> scene = document ? parse_scene(*document) : document.error();
        if (!scene) throw std::runtime_error(scene.error().message);
        return *scene;
    }

    ScratchFolder folder;
};

TEST_F(Files, AreReadByteForByte) {
    const std::string bytes = std::string("a\0\r\n\xFF", 5) + std::string(200'000, 'x');
    EXPECT_TRUE(*read_file(folder.write("a", bytes)) == bytes);
}

TEST_F(Files, AnErrorNamesTheFileAndTheCause) {
    EXPECT_EQ(refusal(read_file("no\nsuch\x1B")), "no?such?: cannot be read: No such file or directory");
    EXPECT_EQ(refusal(read_file(folder.path)), folder.path.native() + ": cannot be read: Is a directory");
}

TEST_F(Files, PastTheLimitAreRefusedEvenIfEndless) {
    const std::string file = folder.write("large", "");
    fs::resize_file(file, limits::file_bytes + 1);
    EXPECT_EQ(refusal(read_file(file)), file + ": is larger than the limit of 64 MB");
    EXPECT_THAT(refusal(read_file("/dev/zero")), HasSubstr("limit of 64 MB"));
}

using SceneFiles = Files;

TEST_F(SceneFiles, FileNamesAreRelativeToTheScene) {
    const Scene scene = scene_in("show/a.json", R"({"effect": "x", "font": "Face.OTF", "background": "art/sky.png"})");
    EXPECT_EQ(scene.font, folder.path / "show/Face.OTF");
    EXPECT_EQ(scene.background.file, folder.path / "show/art/sky.png");
}

TEST_F(SceneFiles, FamiliesColoursAndAbsoluteNamesAreLeftAlone) {
    const Scene named =
        scene_in("a.json", R"json({"effect": "x", "font": "Manrope Bold", "background": "#0a0b0c"})json");
    EXPECT_EQ(named.font, "Manrope Bold");
    EXPECT_EQ(named.background.kind, Background::Kind::colour);
    EXPECT_EQ(scene_in("b.json", R"({"effect": "x", "font": "/fonts/a.ttf"})").font, "/fonts/a.ttf");
}

TEST_F(SceneFiles, ASavedSceneFindsItsFilesFromItsNewFolder) {
    folder.write("show/red", "");
    const Scene scene =
        scene_in("show/a.json", R"({"effect": "x", "text": "Hi", "font": "./face", "background": "./red"})");
    EXPECT_TRUE(scene_in("show/b.json", scene_file_text(scene, folder.path / "show/b.json")) == scene);

    const std::string moved = scene_file_text(scene, folder.path / "takes/one/c.json");
    EXPECT_THAT(moved, HasSubstr(R"("font": "../../show/face")"));
    EXPECT_TRUE(fs::equivalent(scene_in("takes/one/c.json", moved).background.file, folder.path / "show/red"));
}

TEST_F(SceneFiles, MustHoldAnObject) {
    const std::string file = folder.write("a.json", "[]");
    EXPECT_THAT(refusal(read_scene_document(file)), StartsWith(file + ": a scene must be a JSON object"));
}

// Each colour is 0xRRGGBBAA with straight alpha.
std::string encoded(const char* format, Size size, guint32 left, guint32 right) {
    using Pixbuf = Owned<GdkPixbuf, g_object_unref>;
    const bool has_alpha = std::string_view(format) == "png";
    const Pixbuf whole(
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, static_cast<gboolean>(has_alpha), 8, size.width, size.height));
    gdk_pixbuf_fill(whole.get(), right);
    gdk_pixbuf_fill(Pixbuf(gdk_pixbuf_new_subpixbuf(whole.get(), 0, 0, size.width / 2, size.height)).get(), left);
    char* bytes = nullptr;
    gsize count = 0;
    check(gdk_pixbuf_save_to_buffer(whole.get(), &bytes, &count, format, nullptr, nullptr) != 0, "cannot encode");
    const Owned<char, g_free> owner(bytes);
    return {bytes, count};
}

using Pictures = Files;

TEST_F(Pictures, APngIsPremultipliedWhateverItsName) {
    const auto picture = read_picture(folder.write("a.jpg", encoded("png", {2, 1}, 0x102030FF, 0xFF640033)));
    ASSERT_TRUE(picture);
    EXPECT_THAT(picture->rgba, ElementsAre(0x10, 0x20, 0x30, 255, 51, 20, 0, 51));
}

TEST_F(Pictures, AJpegIsTurnedUpright) {
    // EXIF orientation 6 asks for a quarter turn clockwise, which brings the left side to the top.
    using namespace std::string_literals;
    const std::string exif =
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
    const auto picture =
        read_picture(folder.write("a.jpg", encoded("jpeg", {32, 15}, 0xFFFFFFFF, 0x000000FF).insert(2, exif)));
    ASSERT_TRUE(picture);
    EXPECT_TRUE(picture->size == (Size{15, 32}));
    EXPECT_GT(picture->rgba.front(), 250);
    EXPECT_LT(picture->rgba.end()[-2], 5);
    EXPECT_EQ(picture->rgba.back(), 255);
}

TEST_F(Pictures, OneThatIsCutShortOrTooLargeIsRefused) {
    for (const char* format : {"png", "jpeg"}) {
        SCOPED_TRACE(format);
        const std::string whole = encoded(format, {500, 500}, 0xFF0000FF, 0x0000FFFF);
        for (const std::size_t kept : {std::size_t{20}, whole.size() * 3 / 4}) {
            EXPECT_THAT(refusal(read_picture(folder.write("a", whole.substr(0, kept)))),
                        HasSubstr("damaged or cut short"))
                << kept;
        }
        EXPECT_TRUE(read_picture(folder.write("b", encoded(format, {limits::picture_side, 2}, 0, 0))));
        EXPECT_THAT(refusal(read_picture(folder.write("c", encoded(format, {limits::picture_side + 1, 2}, 0, 0)))),
                    HasSubstr("16385x2 is past the limit of 16384"));
    }
    EXPECT_THAT(refusal(read_picture(folder.write("d.png", "GIF89a"))), HasSubstr("is not a PNG, JPEG or WebP"));
}

}  // namespace
}  // namespace wm
