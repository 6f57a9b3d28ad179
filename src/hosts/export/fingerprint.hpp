// A short text that changes whenever any input of a render does. A batch keeps one beside each finished output.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "core/shape.hpp"
#include "hosts/common/loaded_scene.hpp"

namespace wm {

struct Fingerprint {
    std::string text;
    // The input files that the fingerprint covers, with their modification times.
    std::vector<std::pair<std::string, std::filesystem::file_time_type>> files{};

    // Whether none of those files has changed since. If one has, a render may not match the fingerprint.
    bool still_holds() const;
};

// It reads each file once, and any thread may call it.
class Fingerprinter {
  public:
    // The fingerprint covers the scene, the contents of its files, the look of its letters, `flags` and this program.
    // It leaves out their paths, so that machines that share a folder agree.
    Result<Fingerprint> take(const LoadedScene& loaded, const std::string& flags, Typesetter& typesetter);

  private:
    std::string checksum_of_file(const std::string& file);

    std::mutex mutex_;
    std::map<std::pair<std::string, std::filesystem::file_time_type>, std::string> checksums_;
};

// Each output's fingerprint is in its own file, under .wordmatter-batch in the output's folder. So parallel shards and
// killed runs cannot damage other outputs' fingerprints. `output` may be a pattern of numbered frames.
bool has_fingerprint(const std::string& output, const Fingerprint& fingerprint);
Status save_fingerprint(const std::string& output, const Fingerprint& fingerprint);
// Call it before the output is replaced.
void forget_fingerprint(const std::string& output);

}  // namespace wm
