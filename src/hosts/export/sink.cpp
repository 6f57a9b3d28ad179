#include "hosts/export/sink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "hosts/export/encode.hpp"
#include "hosts/export/sequence.hpp"
#include "hosts/export/video.hpp"

namespace wm {
namespace {

// A still, or raw frames one after another.
class FileSink final : public Sink {
  public:
    FileSink(OutputKind kind, OutputFile file) : kind_(kind), file_(std::move(file)) {}

    Status write(std::int64_t /*number*/, Picture& frame) override {
        if (kind_ == OutputKind::still) return write_png(file_, frame, Compression::small);
        straighten(frame);
        return file_.write(bytes_of(frame));
    }

    Result<std::vector<OutputFile>> finish() override {
        std::vector<OutputFile> files;
        files.push_back(std::move(file_));
        return files;
    }

  private:
    OutputKind kind_;
    OutputFile file_;
};

std::string extension_of(const std::string& name) {
    std::string extension = std::filesystem::path(name).extension();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

}  // namespace

Result<OutputKind> output_kind(const std::string& name) {
    const std::string extension = extension_of(name);
    if (extension == ".png") return is_frame_pattern(name) ? OutputKind::sequence : OutputKind::still;
    if (find_video_format(extension) != nullptr) return OutputKind::video;
    if (extension == ".rgba" || (extension.empty() && names_a_stream(name))) return OutputKind::raw;
    return bad_input(fmt::format("{}: {}; use .mp4, .png, frames/%04d.png, or .rgba or - for raw frames", name,
                                 extension.empty() ? "no extension to tell the format" : "unknown format"));
}

Result<std::unique_ptr<Sink>> open_sink(OutputKind kind, const std::string& name, const Scene& scene,
                                        std::optional<int> sound) {
    if (kind == OutputKind::sequence) return open_sequence(name);
    if (kind == OutputKind::video) return open_video(name, *find_video_format(extension_of(name)), scene, sound);

    auto file = OutputFile::open(name);
    if (!file) return file.error();
    if (isatty(file->descriptor()) != 0) {
        return bad_input(file->name() + " is a terminal; pipe the frames into a program, or name a file with -o");
    }
    return std::unique_ptr<Sink>(std::make_unique<FileSink>(kind, std::move(*file)));
}

}  // namespace wm
