#include "hosts/common/loaded_scene.hpp"

#include <filesystem>
#include <mutex>
#include <tuple>

#include "hosts/common/console.hpp"
#include "hosts/common/footage_reader.hpp"
#include "platform/json.hpp"
#include "platform/logo_file.hpp"
#include "platform/picture_file.hpp"
#include "platform/transcript_file.hpp"

namespace wm {
namespace {

// Sets `loaded` to what `read` makes of the file, or to null if the name is empty. The last file of each type T is
// cached.
template <typename T, typename Read>
Status load(std::shared_ptr<const T>& loaded, const std::string& file, Read read) {
    loaded.reset();
    if (file.empty()) return {};
    std::error_code unknown;
    const std::tuple version{file, std::filesystem::last_write_time(file, unknown),
                             std::filesystem::file_size(file, unknown)};

    static std::mutex mutex;
    static std::remove_const_t<decltype(version)> last_version;
    static std::shared_ptr<const T> last;
    const std::scoped_lock lock(mutex);
    if (unknown || version != last_version) {
        Result<T> made = read(file);
        if (!made) return made.error();
        last = std::make_shared<const T>(std::move(*made));
        last_version = version;
    }
    loaded = last;
    return {};
}

Status load_footage(LoadedScene& loaded) {
    Scene& scene = loaded.scene;
    const bool is_footage = scene.background.kind == Background::Kind::footage;
    if (Status read = load(loaded.footage, is_footage ? scene.background.file : "", read_footage); !read) return read;
    loaded.outlasts_duration = loaded.outlasts_duration && is_footage && !scene.loop;
    if (!is_footage) return {};
    const Footage& footage = *loaded.footage;
    if (!loaded.size_given) scene.size = footage.padded_size();
    if (!loaded.fps_given) scene.fps = footage.fps;
    if (loaded.outlasts_duration) scene.duration = std::min(scene.duration.value_or(HUGE_VAL), footage.length());
    if (!scene.duration) scene.duration = footage.length();
    return {};
}

}  // namespace

std::string LoadedScene::sound_file() const {
    return scene.audio.empty() && footage && !footage->sounds.empty() ? footage->file : scene.audio;
}

std::optional<double> LoadedScene::sound_lap() const {
    return scene.audio.empty() && footage ? std::optional(footage->length()) : std::nullopt;
}

Size LoadedScene::size_like(Size usual) const {
    if (!footage) return usual;
    const Size own = footage->padded_size();
    const float scale = static_cast<float>(usual.width) / static_cast<float>(std::max(own.width, own.height));
    const auto side = [&](int pixels) {
        return std::max(2 * static_cast<int>(std::lround(0.5F * scale * static_cast<float>(pixels))), 16);
    };
    return {side(own.width), side(own.height)};
}

Status load_files(LoadedScene& loaded) {
    const Scene& scene = loaded.scene;
    if (Status read = load_footage(loaded); !read) return read;
    loaded.transcripts.clear();
    for (const std::string& file : scene.caption_files()) {
        Result<captions::Transcript> read = read_transcript_file(file, loaded.encoding);
        if (!read) return read.error();
        loaded.transcripts[file] = std::make_shared<const captions::Transcript>(std::move(*read));
    }
    const std::string picture = scene.background.kind == Background::Kind::picture ? scene.background.file : "";
    if (Status read = load(loaded.background, picture, read_picture); !read) return read;
    loaded.logos.clear();
    for (const std::string& file : scene.logo_files()) {
        if (Status read = load(loaded.logos[file], file, read_logo); !read) return read;
    }
    return load(loaded.track, scene.audio, read_rhythm);
}

Error from_file(const std::string& file, const Error& error) {
    return file.empty() || error.kind != Error::Kind::bad_input ? error : bad_input(file + ": " + error.message);
}

Result<std::unique_ptr<ScenePlayer>> open_player(const LoadedScene& loaded, Services services, PlayerOptions options,
                                                 std::optional<int> poster) {
    options.background = loaded.background;
    options.logos = loaded.logos;
    options.transcripts = loaded.transcripts;
    if (loaded.footage) {
        using Layout = FootageReader::Layout;
        options.footage =
            std::make_shared<FootageReader>(loaded.footage, options.live ? Layout::quick_rgba : Layout::rgba);
    }
    if (loaded.track) {
        options.beats = loaded.track->beats;
        options.sound_length = loaded.track->seconds;
        options.levels = {loaded.track, &loaded.track->levels};
    }
    auto player = poster ? ScenePlayer::open_poster(loaded.scene, *poster, services, std::move(options))
                         : ScenePlayer::open(loaded.scene, services, std::move(options));
    if (!player) return from_file(loaded.source, player.error());
    return player;
}

void print_warnings(ScenePlayer& player, Typesetter& typesetter) {
    for (const std::string& warning : typesetter.take_warnings()) warn(warning);
    for (const std::string& warning : player.take_warnings()) warn(warning);
}

std::string readings_line(std::int64_t frame, ScenePlayer& player) {
    const Value readings = player.readings();
    Value line = Value::Object{{"frame", static_cast<double>(frame)}};
    for (const auto& [name, value] : *readings.as<Value::Object>()) line[name] = value;
    return to_json(line) + '\n';
}

}  // namespace wm
