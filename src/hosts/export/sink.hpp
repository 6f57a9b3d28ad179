// Where rendered frames go. A new format is a new sink, or a new row of the video table.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/picture.hpp"
#include "core/scene.hpp"
#include "hosts/common/output_file.hpp"

namespace wm {

class Sink {
  public:
    virtual ~Sink() = default;

    // Whether write may run for several frames at once. Otherwise they come one at a time, in order.
    virtual bool is_parallel() const { return false; }
    // Runs on a worker thread, and may change the frame.
    virtual Status write(std::int64_t number, Picture& frame) = 0;
    // The finished files, for the caller to publish while the sink still exists.
    virtual Result<std::vector<OutputFile>> finish() = 0;
};

enum class OutputKind { still, sequence, raw, video };

// From the name that -o gave.
Result<OutputKind> output_kind(const std::string& name);

// `sound` is a Soundtrack's descriptor, for a video.
Result<std::unique_ptr<Sink>> open_sink(OutputKind kind, const std::string& name, const Scene& scene,
                                        std::optional<int> sound);

}  // namespace wm
