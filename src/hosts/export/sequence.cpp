#include "hosts/export/sequence.hpp"

#include <fmt/core.h>

#include <charconv>
#include <mutex>

#include "hosts/common/console.hpp"
#include "hosts/export/encode.hpp"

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

// A folder that it made is removed again if it stays empty.
Result<Undo> make_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> missing;
    for (fs::path path = folder; path.has_relative_path() && !fs::exists(path, error); path = path.parent_path()) {
        missing.push_back(path);
    }
    const auto hold = hold_interrupts();
    Undo remove([missing] {
        for (const fs::path& path : missing) rmdir(path.c_str());
    });
    if (missing.empty()) return remove;
    fs::create_directories(folder, error);
    if (error) return system_failure(folder.string(), "make this folder", error.value());
    return remove;
}

class Sequence final : public Sink {
  public:
    Sequence(Pattern pattern, Undo remove_folder)
        : pattern_(std::move(pattern)), remove_folder_(std::move(remove_folder)) {}

    bool is_parallel() const override { return true; }

    Status write(std::int64_t number, Picture& frame) override {
        auto file =
            OutputFile::open(fmt::format("{}{:0{}}{}", pattern_.before, number, pattern_.digits, pattern_.after));
        if (!file) return file.error();
        if (Status written = write_png(*file, frame, Compression::quick); !written) return written;
        if (Status closed = file->close(); !closed) return closed;
        const std::lock_guard lock(mutex_);
        frames_.push_back(std::move(*file));
        return {};
    }

    Result<std::vector<OutputFile>> finish() override { return std::move(frames_); }

  private:
    Pattern pattern_;
    Undo remove_folder_;  // before the frames, so that their drafts go first
    std::mutex mutex_;
    std::vector<OutputFile> frames_;
};

}  // namespace

bool is_frame_pattern(const std::string& name) { return split(name).numbers > 0; }

Result<std::unique_ptr<Sink>> open_sequence(const std::string& pattern) {
    Pattern parts = split(pattern);
    if (parts.numbers > 1 || parts.digits > most_digits) {
        return bad_input(fmt::format("{}: a pattern takes one number of up to {} digits, as in frames/%04d.png",
                                     pattern, most_digits));
    }
    auto folder = make_folder(fs::path(pattern).parent_path());
    if (!folder) return folder.error();
    return std::unique_ptr<Sink>(std::make_unique<Sequence>(std::move(parts), std::move(*folder)));
}

}  // namespace wm
