// A scene that is ready to open, and the steps that every native host takes with a player.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "hosts/common/footage.hpp"
#include "hosts/common/sound_file.hpp"
#include "player/scene_player.hpp"

namespace wm {

struct LoadedScene {
    Scene scene;
    std::shared_ptr<const Picture> background{};  // set if the scene's background is a picture file
    std::string source;                           // the scene file to name in an error on opening, if any
    bool size_given = false;                      // if false, the host may choose the size
    bool fps_given = false;
    Logos logos{};
    std::shared_ptr<const Rhythm> track{};     // the beats and levels of the scene's audio, if any
    std::string file{};                        // the scene file that it was loaded from, if any
    Value document{};                          // the scene's JSON, before its fields are filled in
    std::shared_ptr<const Footage> footage{};  // where the scene's background is a video
    captions::Transcripts transcripts{};
    std::string encoding{};  // of the transcripts, if they use a legacy code page
    // If true, the scene's duration is only a template's default, and the footage plays on past it to its own end.
    bool outlasts_duration = false;

    // The file whose sound is heard, if any: the scene's audio, or else its footage.
    std::string sound_file() const;
    // Seconds after which that sound repeats, if it does.
    std::optional<double> sound_lap() const;
    // The scene's duration, or the footage's length if the footage plays on past it.
    std::optional<double> duration() const { return outlasts_duration ? footage->length() : scene.duration; }
    // The size to use when none was given: as large as `usual`, with the aspect ratio of any footage.
    Size size_like(Size usual) const;
};

// Reads the files that the scene names. A scene that has no size, rate or duration takes its footage's. Any thread may
// call this. The last file of each kind is cached until it changes, so scenes that share a file decode it once.
Status load_files(LoadedScene& loaded);

enum class DeviceChoice { automatic, cpu, gl };

// The device and the number of threads to run on.
struct Machine {
    DeviceChoice device = DeviceChoice::automatic;
    int threads = 1;
};

// Puts the scene file's name, if there is one, before an error in the input.
Error from_file(const std::string& file, const Error& error);

// `poster` is the number of a passage. If it is given, the player opens at a time when that passage is wholly legible.
Result<std::unique_ptr<ScenePlayer>> open_player(const LoadedScene& loaded, Services services,
                                                 PlayerOptions options = {}, std::optional<int> poster = {});

void print_warnings(ScenePlayer& player, Typesetter& typesetter);

// One line of --readings, with its line break.
std::string readings_line(std::int64_t frame, ScenePlayer& player);

}  // namespace wm
