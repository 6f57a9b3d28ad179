#include "hosts/export/sequence.hpp"

#include <fmt/core.h>

#include <charconv>
#include <mutex>

#include "hosts/export/png.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

constexpr int most_digits = 20;

// A name split at its numbers. As in ffmpeg's patterns, %% is a per cent sign and %4d pads with zeros too.
struct Pattern {
    std::string before;
    std::string after;
    int digits = 0;
    int numbers = 0;

    std::string name_of(std::int64_t number) const { return fmt::format("{}{:0{}}{}", before, number, digits, after); }
};

Pattern split(std::string_view name) {
    const std::size_t file_start = name.rfind('/') + 1;  // 0 where there is no folder
    Pattern pattern{std::string(name.substr(0, file_start)), ""};
    for (std::string_view rest = name.substr(file_start); !rest.empty();) {
        const std::size_t letter = rest.find_first_not_of("0123456789", 1);
        if (rest[0] == '%' && letter != std::string_view::npos && rest[letter] == 'd') {
            pattern.digits = letter == 1 ? 1 : most_digits + 1;  // kept if the width overflows
            std::from_chars(&rest[1], &rest[letter], pattern.digits);
            ++pattern.numbers;
            rest.remove_prefix(letter + 1);
        } else {
            (pattern.numbers == 0 ? pattern.before : pattern.after) += rest[0];
            rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
        }
    }
    return pattern;
}

class Sequence final : public Sink {
  public:
    Sequence(Pattern pattern, Quality quality, Undo remove_folder)
        : pattern_(std::move(pattern)), quality_(quality), remove_folder_(std::move(remove_folder)) {}

    bool is_parallel() const override { return true; }

    Status write(std::int64_t number, Picture& frame) override {
        auto file = OutputFile::open(pattern_.name_of(number));
        if (!file) return file.error();
        if (Status written = write_png(*file, frame, quality_); !written) return written;
        if (Status closed = file->close(); !closed) return closed;
        const std::lock_guard lock(mutex_);
        frames_.push_back(std::move(*file));
        return {};
    }

    Result<std::vector<OutputFile>> finish() override { return std::move(frames_); }

  private:
    Pattern pattern_;
    Quality quality_;
    Undo remove_folder_;  // before the frames, so that their drafts go first
    std::mutex mutex_;
    std::vector<OutputFile> frames_;
};

}  // namespace

bool is_frame_pattern(const std::string& name) { return split(name).numbers > 0; }

std::string frame_name(const std::string& pattern, std::int64_t number) { return split(pattern).name_of(number); }

Status check_frame_pattern(const std::string& pattern) {
    const Pattern parts = split(pattern);
    if (parts.numbers > 1 || parts.digits > most_digits) {
        return bad_input(fmt::format("{}: a pattern takes one number of up to {} digits, as in frames/%04d.png",
                                     pattern, most_digits));
    }
    return {};
}

Result<std::unique_ptr<Sink>> open_sequence(const std::string& pattern, Quality quality) {
    auto folder = make_folder(fs::path(pattern).parent_path());
    if (!folder) return folder.error();
    return std::unique_ptr<Sink>(std::make_unique<Sequence>(split(pattern), quality, std::move(*folder)));
}

}  // namespace wm
