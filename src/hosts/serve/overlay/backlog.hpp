// An overlay's messages, from when they are taken until a page has shown them. Any thread may call it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm {

class Backlog {
  public:
    static constexpr std::int64_t most_waiting = 100;

    struct Entry {
        std::int64_t id = 0;  // from 1
        Value message;
    };

    Backlog();

    // Takes up the messages that an earlier run left in the file, each through `revise`. From then on the file holds
    // those that wait, and is removed while there are none. Call it before any message is added.
    Status keep_in(const std::filesystem::path& file, const std::function<Value(const Value&)>& revise);

    // Tells this numbering of the messages from any other. A run that takes up a file goes on with its name and ids.
    const std::string& name() const { return name_; }

    // It is false where no room came in that time.
    bool add(const Value& message, std::chrono::milliseconds patience);
    void add_past_limit(const Value& message);

    // Those after this id, or none where none came in that time.
    std::vector<Entry> after(std::int64_t id, std::chrono::milliseconds patience);

    // It and all before it.
    void mark_shown(std::int64_t id);

    std::int64_t last_shown();
    std::int64_t waiting();
    // Whether the file holds all that wait.
    bool is_saved();

  private:
    // These need the lock.
    void append(const Value& message);
    void save();

    std::string name_;
    std::filesystem::path file_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Entry> entries_;  // with some that were shown, for a second page that is behind the first
    std::int64_t last_added_ = 0;
    std::int64_t last_shown_ = 0;
    bool is_saved_ = true;
};

}  // namespace wm
