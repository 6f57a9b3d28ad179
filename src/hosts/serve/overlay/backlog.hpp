// An overlay's messages, from when they are taken until a page has shown them. Any thread may call it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "core/value.hpp"

namespace wm {

class Backlog {
  public:
    static constexpr std::int64_t most_waiting = 100;

    struct Entry {
        std::int64_t id = 0;  // from 1
        Value message;
    };

    // Gives its id, or none where no room came in that time.
    std::optional<std::int64_t> add(const Value& message, std::chrono::milliseconds patience);

    // Those after this id, or none where none came in that time.
    std::vector<Entry> after(std::int64_t id, std::chrono::milliseconds patience);

    // It and all before it.
    void mark_shown(std::int64_t id);

    std::int64_t last_shown();
    std::int64_t waiting();

  private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Entry> entries_;  // with some that were shown, for a second page that is behind the first
    std::int64_t last_added_ = 0;
    std::int64_t last_shown_ = 0;
};

}  // namespace wm
