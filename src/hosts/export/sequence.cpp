#include "hosts/export/sequence.hpp"

#include <mutex>

#include "hosts/common/console.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/png.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

class SequenceSink final : public Sink {
  public:
    SequenceSink(std::string pattern, Quality quality, Undo remove_folder)
        : pattern_(std::move(pattern)), quality_(quality), remove_folder_(std::move(remove_folder)) {}

    bool is_parallel() const override { return true; }

    Status write(std::int64_t number, Picture& frame) override {
        auto file = OutputFile::open_frame(frame_name(pattern_, number));
        if (!file) return file.error();
        if (Status written = write_png(*file, frame, quality_); !written) return written;
        if (Status closed = file->close(); !closed) return closed;
        const std::lock_guard lock(mutex_);
        frames_.push_back(std::move(*file));
        return {};
    }

    Result<std::vector<OutputFile>> finish() override { return std::move(frames_); }

  private:
    std::string pattern_;
    Quality quality_;
    Undo remove_folder_;  // declared before the frames, so that their drafts are removed first
    std::mutex mutex_;
    std::vector<OutputFile> frames_;
};

}  // namespace

Result<std::unique_ptr<Sink>> open_sequence(const std::string& pattern, Quality quality) {
    if (Status free = check_sequence(pattern); !free) return free.error();
    auto folder = make_folder(fs::path(pattern).parent_path());
    if (!folder) return folder.error();
    return std::unique_ptr<Sink>(std::make_unique<SequenceSink>(pattern, quality, std::move(*folder)));
}

Status check_sequence(const std::string& pattern) {
    for (const std::int64_t number : existing_frames(pattern)) {
        if (Status free = check_output(frame_name(pattern, number)); !free) return free;
    }
    return {};
}

Status remove_frames_past(const std::string& pattern, std::int64_t end) {
    for (const std::int64_t number : frames_past(pattern, end)) {
        const std::string name = frame_name(pattern, number);
        if (std::error_code ignored; !fs::is_regular_file(name, ignored) || !check_output(name)) continue;
        // Unlinking a write-protected file would succeed, so the protection is checked first.
        if (access(name.c_str(), W_OK) != 0 || unlink(name.c_str()) != 0) {
            return system_failure(name, "remove this frame of an earlier, longer sequence", errno);
        }
    }
    return {};
}

}  // namespace wm
