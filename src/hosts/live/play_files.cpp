#include "hosts/live/play_files.hpp"

#include <utility>

#include "hosts/common/console.hpp"
#include "hosts/common/spare_name.hpp"
#include "platform/scene_file.hpp"

namespace wm {
namespace {

Status open_if_named(const std::string& name, std::optional<OutputFile>& file) {
    if (name.empty()) return {};
    auto opened = OutputFile::open(name);
    if (!opened) return opened.error();
    file = std::move(*opened);
    return {};
}

}  // namespace

Result<PlayFiles> PlayFiles::open(const PlayJob& job) {
    PlayFiles files;
    files.record_name_ = job.record;
    if (Status opened = open_if_named(job.record, files.recording_); !opened) return opened.error();
    if (Status opened = open_if_named(job.readings, files.readings_); !opened) return opened.error();
    return files;
}

Status PlayFiles::note(std::int64_t frame, ScenePlayer& player) {
    return readings_ ? readings_->write(readings_line(frame, player)) : Status();
}

Status PlayFiles::save(const ScenePlayer& player, OutputFile file, const std::string& name) {
    if (Status written = file.write(scene_file_text(player.recording(), name)); !written) return written;
    const auto hold = hold_interrupts();
    const auto earlier = set_aside(name);
    if (!earlier) return earlier.error();
    if (!earlier->empty()) news_.push_back("Kept the earlier " + name + " as " + *earlier);
    const std::string saved = "Saved the recording to " + file.name();
    if (Status published = publish(std::move(file)); !published) return published;
    news_.push_back(saved);
    return {};
}

Status PlayFiles::save_recording(const ScenePlayer& player) {
    if (!recording_ || player.time() == 0.0) return {};
    // The reader of a pipe expects one scene, so it gets the last recording, and those before it go to files.
    if (recording_->draft().empty()) {
        const std::string name = spare_name("take.json");
        auto file = OutputFile::open(name);
        return file ? save(player, std::move(*file), name) : file.error();
    }
    OutputFile file = *std::exchange(recording_, std::nullopt);
    if (Status saved = save(player, std::move(file), record_name_); !saved) return saved;
    return open_if_named(record_name_, recording_);
}

Status PlayFiles::finish(const ScenePlayer& player, Status outcome) {
    Status saved = recording_ ? save(player, std::move(*recording_), record_name_) : Status();
    for (const std::string& line : news_) say(line);
    if (!saved) return saved;
    if (!outcome) return outcome;
    return readings_ ? publish(std::move(*readings_)) : Status();
}

}  // namespace wm
