// Where rendered frames go. A new format is a new sink, or a new row in formats.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/picture.hpp"
#include "core/scene.hpp"
#include "hosts/common/footage_reader.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/export/formats.hpp"
#include "hosts/export/soundtrack.hpp"

namespace wm {

// Memory in which one frame after another is drawn, and from which each is written.
class FrameBuffer {
  public:
    virtual ~FrameBuffer() = default;

    // The pixels to draw into. Their contents are undefined.
    virtual Pixels canvas() = 0;
    virtual Status write(std::int64_t number) = 0;
};

class Sink {
  public:
    virtual ~Sink() = default;

    // Whether write may run for several frames at once. Otherwise they come one at a time, in order.
    virtual bool is_parallel() const { return false; }
    // Runs on a worker thread, and may change the frame.
    virtual Status write(std::int64_t number, Picture& frame) = 0;
    // By default this makes a buffer that holds a Picture and passes it to write().
    virtual std::unique_ptr<FrameBuffer> make_buffer(Size size);
    virtual std::vector<std::string> warnings() const { return {}; }
    // The finished files, for the caller to publish while the sink still exists.
    virtual Result<std::vector<OutputFile>> finish() = 0;
};

// A sink that makes a single file.
class FileSink : public Sink {
  public:
    explicit FileSink(OutputFile file) : file_(std::move(file)) {}

    Result<std::vector<OutputFile>> finish() override;

  protected:
    OutputFile& file() { return file_; }

  private:
    OutputFile file_;
};

// What the name after -o asks for.
struct Output {
    enum class Kind { still, sequence, raw, video };

    std::string name;
    Kind kind = Kind::raw;
    const VideoFormat* video = nullptr;
    bool is_jpeg = false;  // for a still: JPEG instead of PNG
};

Result<Output> read_output(const std::string& name);

using FrameReader = std::function<Status(Picture&)>;

// What a sink will be given.
struct OutputInfo {
    const Scene& scene;
    std::int64_t frames = 1;
    Quality quality = Quality::normal;
    std::span<const Soundtrack> sounds{};
    // Draws up to `count` sample frames, spread over the whole render, for a sink that must look ahead.
    std::function<Status(int count, const FrameReader&)> survey{};
    std::shared_ptr<const Footage> sound_source{};  // if set, its sound tracks are used, and `sounds` is empty

    // The members below are set if the frames match the footage's one for one. `times` says when each frame begins in
    // the output, and then when the last ends.
    std::shared_ptr<const Footage> footage{};
    std::int64_t first = 0;
    std::vector<double> times{};
    bool lacks_footage = false;  // the frames are drawn without the footage, and the sink adds it
};

Result<std::unique_ptr<Sink>> open_sink(const Output& output, const OutputInfo& info);

}  // namespace wm
