#include "hosts/serve/overlay/backlog.hpp"

#include <algorithm>
#include <utility>

#include "core/reading.hpp"
#include "hosts/common/console.hpp"
#include "hosts/serve/kept_files.hpp"
#include "hosts/serve/token.hpp"
#include "platform/json.hpp"
#include "platform/read_file.hpp"

namespace wm {

Backlog::Backlog() : name_(random_token()) {}

// The file is {"name", "shown": the id before the first that waits, "waiting": [message, ...]}.
Status Backlog::keep_in(const std::filesystem::path& file, const std::function<Value(const Value&)>& revise) {
    const std::lock_guard lock(mutex_);
    file_ = file;
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return {};
    const Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes.error();
    const Error damaged = bad_input(file.native() + ": the waiting messages are damaged; delete the file to go on");
    Result<Value> kept = parse_json(*bytes, file.native());
    if (!kept || kept->as<Value::Object>() == nullptr) return damaged;
    const bool is_whole = store(read_name({}, (*kept)["name"], {}), name_) &&
                          store(read_whole_number({}, (*kept)["shown"], {0.0, 1e15}), last_shown_);
    const auto* const waiting = (*kept)["waiting"].as<Value::Array>();
    if (!is_whole || waiting == nullptr) return damaged;
    last_added_ = last_shown_;
    for (const Value& message : *waiting) {
        if (message.as<Value::Object>() == nullptr) return damaged;
        entries_.push_back({++last_added_, revise(message)});
    }
    return {};
}

bool Backlog::add(const Value& message, std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, patience, [&] { return last_added_ - last_shown_ < most_waiting; })) return false;
    append(message);
    return true;
}

void Backlog::add_past_limit(const Value& message) {
    const std::lock_guard lock(mutex_);
    append(message);
}

std::vector<Backlog::Entry> Backlog::after(std::int64_t id, std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [&] { return last_added_ > id; });
    return {entries_.end() - std::clamp<std::int64_t>(last_added_ - id, 0, std::ssize(entries_)), entries_.end()};
}

void Backlog::mark_shown(std::int64_t id) {
    const std::lock_guard lock(mutex_);
    if (id <= last_shown_) return;
    last_shown_ = std::min(id, last_added_);
    while (!entries_.empty() && entries_.front().id <= last_shown_ - most_waiting) entries_.pop_front();
    save();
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

bool Backlog::is_saved() {
    const std::lock_guard lock(mutex_);
    return is_saved_;
}

void Backlog::append(const Value& message) {
    entries_.push_back({++last_added_, message});
    save();
    changed_.notify_all();
}

// A full or read-only disk must not take the overlay off the air, so a failure is only a warning.
void Backlog::save() {
    Value::Array waiting;
    for (const Entry& entry : entries_) {
        if (entry.id > last_shown_) waiting.push_back(entry.message);
    }
    if (waiting.empty()) {
        std::error_code ignored;
        std::filesystem::remove(file_, ignored);
        return;
    }
    const Value kept =
        Value::Object{{"name", name_}, {"shown", static_cast<double>(last_shown_)}, {"waiting", waiting}};
    const Status written = write_private_file(file_, to_json(kept) + '\n');
    if (std::exchange(is_saved_, static_cast<bool>(written)) && !written) {
        warn(written.error().message + "; waiting messages will not outlast this run");
    }
}

}  // namespace wm
