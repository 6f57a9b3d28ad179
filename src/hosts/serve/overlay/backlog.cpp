#include "hosts/serve/overlay/backlog.hpp"

#include <algorithm>

namespace wm {

std::optional<std::int64_t> Backlog::add(const Value& message, std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, patience, [&] { return last_added_ - last_shown_ < most_waiting; })) return {};
    entries_.push_back({++last_added_, message});
    if (std::ssize(entries_) > 2 * most_waiting) entries_.pop_front();
    changed_.notify_all();
    return last_added_;
}

std::vector<Backlog::Entry> Backlog::after(std::int64_t id, std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [&] { return last_added_ > id; });
    return {entries_.end() - std::clamp<std::int64_t>(last_added_ - id, 0, std::ssize(entries_)), entries_.end()};
}

void Backlog::mark_shown(std::int64_t id) {
    const std::lock_guard lock(mutex_);
    last_shown_ = std::clamp(id, last_shown_, last_added_);
    changed_.notify_all();
}

std::int64_t Backlog::last_shown() {
    const std::lock_guard lock(mutex_);
    return last_shown_;
}

std::int64_t Backlog::waiting() {
    const std::lock_guard lock(mutex_);
    return last_added_ - last_shown_;
}

}  // namespace wm
