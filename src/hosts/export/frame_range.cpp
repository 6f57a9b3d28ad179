#include "hosts/export/frame_range.hpp"

#include "core/limits.hpp"
#include "core/reading.hpp"

namespace wm {

Result<FrameRange> read_frames(const std::string& text) {
    const Error wrong = is_not("--frames", text, "a range of frames", "A:B for frames A to B-1, such as 0:60");
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos) return wrong;
    const auto read_end = [](const std::string& end, auto& target) {
        return end.empty() ||
               store(read_whole_number("--frames", end, {0.0, limits::seconds * limits::highest_fps}), target);
    };
    FrameRange range;
    if (!read_end(text.substr(0, colon), range.first) || !read_end(text.substr(colon + 1), range.end)) return wrong;
    if (range.end && *range.end <= range.first) return wrong;
    return range;
}

Result<Shard> read_shard(const std::string& text) {
    constexpr Range range{1.0, 1e6};
    const Value::Array parts = parts_of(text, 2, "/");
    Shard shard;
    if (parts.empty() || !store(read_whole_number("--shard", parts[0], range), shard.number) ||
        !store(read_whole_number("--shard", parts[1], range), shard.count) || shard.number > shard.count) {
        return is_not("--shard", text, "a part", "I/N for the I-th of N, counting from 1, such as 1/4");
    }
    return shard;
}

}  // namespace wm
