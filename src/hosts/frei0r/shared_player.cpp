#include "hosts/frei0r/shared_player.hpp"

#include <map>
#include <tuple>

#include "core/limits.hpp"
#include "hosts/common/cores.hpp"

namespace wm::frei0r {
namespace {

constexpr std::size_t checkpoint_bytes = 256'000'000;
// A project may hold many clips, each with threads of its own.
constexpr int most_player_threads = 8;

wordmatter::Desc sized(wordmatter::Desc desc, int width, int height) {
    desc.width = width;
    desc.height = height;
    desc.threads = cores_up_to(most_player_threads);
    desc.checkpoint_bytes = checkpoint_bytes;
    return desc;
}

}  // namespace

std::shared_ptr<SharedPlayer> SharedPlayer::shared(const Controls& controls, const Values& values, int width,
                                                   int height) {
    static std::mutex mutex;
    static std::map<std::tuple<Values, int, int>, std::weak_ptr<SharedPlayer>> players;
    const std::scoped_lock lock(mutex);
    std::erase_if(players, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<SharedPlayer>& known = players[{values, width, height}];
    std::shared_ptr<SharedPlayer> player = known.lock();
    if (!player) known = player = std::make_shared<SharedPlayer>(controls, values, width, height);
    return player;
}

SharedPlayer::SharedPlayer(const Controls& controls, const Values& values, int width, int height)
    : player_(sized(controls.desc(values), width, height)),
      end_(limits::seconds),
      is_preview_(!controls.value(values, preview_control).empty()) {
    if (!controls.value(values, "duration").empty() && controls.value(values, "loop").empty()) {
        end_ = player_.state().length;
    }
    if (is_preview_) player_.seek_poster();
}

bool SharedPlayer::draw(double seconds, std::span<std::uint8_t> frame) {
    if (!(seconds >= 0.0 && seconds < end_)) return false;
    const std::scoped_lock lock(mutex_);
    if (!is_preview_) player_.seek(seconds);
    player_.draw(frame.data(), frame.size());
    return true;
}

// Seeking raises no other events.
std::vector<std::string> SharedPlayer::take_warnings() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> warnings;
    while (const auto event = player_.next_event()) warnings.push_back(event->detail.text);
    return warnings;
}

}  // namespace wm::frei0r
