#include "hosts/live/play_files.hpp"

#include <utility>

#include "hosts/common/console.hpp"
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

Status PlayFiles::note(std::int64_t frame, Stage& stage) {
    return readings_ ? readings_->write(readings_line(frame, stage)) : Status();
}

Status PlayFiles::finish(const Stage& stage, Status outcome) {
    if (recording_) {
        if (Status written = recording_->write(scene_file_text(stage.recording(), record_name_)); !written) {
            return written;
        }
        const std::string closing_line = "Saved the recording to " + recording_->name();
        if (Status published = publish(std::move(*recording_)); !published) return published;
        say(closing_line);
    }
    if (!outcome) return outcome;
    return readings_ ? publish(std::move(*readings_)) : Status();
}

}  // namespace wm
