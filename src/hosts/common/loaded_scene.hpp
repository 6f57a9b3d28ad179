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
    std::shared_ptr<const Picture> background{};  // where the scene's is a file
    std::string source;                           // the scene file that an error on opening must come from, if any
    bool size_given = false;                      // or else the host may choose
    bool fps_given = false;
    Logos logos{};
    std::shared_ptr<const Rhythm> track{};     // of the scene's audio, if any
    std::string file{};                        // the scene file that it began as, if any
    Value document{};                          // that gave the scene, with its fields still to be filled in
    std::shared_ptr<const Footage> footage{};  // where the scene's background is a video
    captions::Transcripts transcripts{};
    std::string encoding{};  // of those, if it is a legacy code page
    // The footage plays to its end after the scene's own duration, which is a template's.
    bool outlasts_duration = false;

    // The file whose sound is heard, if any: the scene's audio, or else its footage.
    std::string sound_file() const;
    // Seconds after which that sound repeats, if it does.
    std::optional<double> sound_lap() const;
    // The scene's, or the footage's where that outlasts it.
    std::optional<double> duration() const { return outlasts_duration ? footage->length() : scene.duration; }
    // With no size given: one that is as large as `usual`, in the shape of any footage.
    Size size_like(Size usual) const;
};

// Reads the files that the scene names. Footage gives it the size, rate and duration that it lacks. Any thread may call
// it. The last file of each kind is remembered until it changes, so scenes that share one decode it once.
Status load_files(LoadedScene& loaded);

enum class DeviceChoice { automatic, cpu, gl };

// What to run on.
struct Machine {
    DeviceChoice device = DeviceChoice::automatic;
    int threads = 1;
};

// Puts the scene file's name, if there is one, before an error in the input.
Error from_file(const std::string& file, const Error& error);

// With `poster`, the player rests where that passage is wholly legible.
Result<std::unique_ptr<ScenePlayer>> open_player(const LoadedScene& loaded, Services services,
                                                 PlayerOptions options = {}, std::optional<int> poster = {});

void print_warnings(ScenePlayer& player, Typesetter& typesetter);

// One line of --readings, with its line break.
std::string readings_line(std::int64_t frame, ScenePlayer& player);

}  // namespace wm
