#include "hosts/common/show.hpp"

#include <filesystem>
#include <mutex>
#include <tuple>

#include "hosts/common/console.hpp"
#include "platform/json.hpp"
#include "platform/logo_file.hpp"
#include "platform/picture_file.hpp"

namespace wm {
namespace {

// Sets `loaded` to what `read` makes of the file, or to nothing where none is named. Each type has a memory of its own.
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

}  // namespace

Status load_files(Show& show) {
    const Scene& scene = show.scene;
    const std::string picture = scene.background.kind == Background::Kind::picture ? scene.background.file : "";
    if (Status loaded = load(show.background, picture, read_picture); !loaded) return loaded;
    if (Status loaded = load(show.image, scene.image, read_logo); !loaded) return loaded;
    return load(show.track, scene.audio, read_rhythm);
}

Error from_file(const std::string& file, const Error& error) {
    return file.empty() || error.kind != Error::Kind::bad_input ? error : bad_input(file + ": " + error.message);
}

Result<std::unique_ptr<Stage>> open_stage(const Show& show, Services services, StageOptions options,
                                          std::optional<int> poster) {
    options.background = show.background;
    options.image = show.image;
    if (show.track) {
        options.beats = show.track->beats;
        options.sound_length = show.track->seconds;
    }
    auto stage = poster ? Stage::open_poster(show.scene, *poster, services, std::move(options))
                        : Stage::open(show.scene, services, std::move(options));
    if (!stage) return from_file(show.source, stage.error());
    return stage;
}

void print_warnings(Stage& stage, Typesetter& typesetter) {
    for (const std::string& warning : typesetter.take_warnings()) warn(warning);
    for (const std::string& warning : stage.take_warnings()) warn(warning);
}

std::string readings_line(std::int64_t frame, Stage& stage) {
    const Value readings = stage.readings();
    Value line = Value::Object{{"frame", static_cast<double>(frame)}};
    for (const auto& [name, value] : *readings.as<Value::Object>()) line[name] = value;
    return to_json(line) + '\n';
}

}  // namespace wm
