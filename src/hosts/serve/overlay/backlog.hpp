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

    // Loads the messages that an earlier run left in the file, passing each through `revise`. From then on the file
    // holds the waiting messages, and is removed while there are none. Call this before any message is added.
    Status keep_in(const std::filesystem::path& file, const std::function<Value(const Value&)>& revise);

    // A name that distinguishes this backlog's ids from any other's. A run that loads a file keeps that file's name and
    // ids.
    const std::string& name() const { return name_; }

    // Returns false if the queue stayed full for all of `patience`.
    bool add(const Value& message, std::chrono::milliseconds patience);
    void add_past_limit(const Value& message);

    // Gives the messages after this id. If there are none, it waits up to `patience` for one.
    std::vector<Entry> after(std::int64_t id, std::chrono::milliseconds patience);

    // Marks this message and all earlier ones as shown.
    void mark_shown(std::int64_t id);

    std::int64_t last_shown();
    std::int64_t waiting();
    // Whether the file holds all the waiting messages.
    bool is_saved();

  private:
    // Call these only while the mutex is locked.
    void append(const Value& message);
    void save();

    std::string name_;
    std::filesystem::path file_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Entry> entries_;  // includes some shown ones, for a second page that is behind the first
    std::int64_t last_added_ = 0;
    std::int64_t last_shown_ = 0;
    bool is_saved_ = true;
};

}  // namespace wm
