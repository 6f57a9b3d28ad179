// Plays a player's sounds as they come, or the user's track in step with it. Where there is no sound device it does
// nothing, and says nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "core/scene.hpp"
#include "hosts/common/loaded_scene.hpp"
#include "hosts/common/mixer.hpp"
#include "hosts/common/sound_file.hpp"

namespace wm {

class Speaker {
  public:
    Speaker() = default;
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    // Plays the sounds among the events. `since` is the player's time before the step that raised them. The audio
    // device is opened for the first sound.
    void play(std::span<const OutputEvent> events, double since);

    // Decodes the scene's audio, if it has any. Call it before anything is played.
    Status load_track(const LoadedScene& loaded);
    bool has_track() const { return track_ != nullptr; }
    // Keeps the track in step with the picture. Call it often with the picture's time, or with no time while the
    // picture is paused. If `lap` is given, the track restarts every `lap` seconds.
    void follow(std::optional<double> time, std::optional<double> lap);

    bool muted = false;

  private:
    bool has_device();
    std::uint32_t open_device();
    void fill(std::span<float> samples);

    std::optional<std::uint32_t> device_;  // empty until first needed; 0 if there is no sound device
    Owned<std::FILE, std::fclose> track_;

    // Use the members below only while the audio device is locked.
    std::optional<double> own_lap_;  // seconds after which the track repeats, as footage does
    Mixer mixer_;
    std::optional<std::int64_t> position_;  // samples into the scene, while the track is heard
    std::int64_t lap_ = INT64_MAX;
};

}  // namespace wm
