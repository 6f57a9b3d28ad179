#include "hosts/common/drafts.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <glib.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <random>
#include <vector>

namespace wm {
namespace {

namespace fs = std::filesystem;

constexpr const char* locks_folder = ".wordmatter-locks";

// Some network drives show a lock only to the machine that took it. So another machine's drafts count as abandoned only
// once they are this old. A run that is still writing keeps its drafts newer than that.
constexpr std::chrono::hours age_of_abandoned_drafts{1};

// Each run's name begins with this hash of the host name.
std::string this_machine() { return fmt::format("{:08x}", g_str_hash(g_get_host_name())); }

std::string prefix_of(const std::string& run) { return ".wordmatter-" + run + "-"; }

std::vector<fs::path> files_in(const fs::path& folder, const std::string& prefix) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (entry->path().filename().native().starts_with(prefix)) files.push_back(entry->path());
    }
    return files;
}

bool is_recent(const fs::path& file) {
    std::error_code gone;
    const fs::file_time_type written = fs::last_write_time(file, gone);
    return gone || fs::file_time_type::clock::now() - written < age_of_abandoned_drafts;
}

void remove_abandoned_drafts(const fs::path& folder) {
    for (const fs::path& lock_file : files_in(folder / locks_folder, "")) {
        const Descriptor lock(open(lock_file.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC));
        if (!lock || flock(lock.number(), LOCK_EX | LOCK_NB) != 0) continue;
        const std::string run = lock_file.filename();
        std::vector<fs::path> files = files_in(folder, prefix_of(run));
        files.push_back(lock_file);
        if (!run.starts_with(this_machine()) && std::ranges::any_of(files, is_recent)) continue;
        for (const fs::path& file : files) unlink(file.c_str());
    }
}

}  // namespace

std::shared_ptr<Drafts> Drafts::in(const fs::path& folder) {
    const auto hold = hold_interrupts();
    static std::map<fs::path, std::weak_ptr<Drafts>> folders;
    std::erase_if(folders, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<Drafts> drafts = folders[folder].lock();
    if (!drafts) folders[folder] = drafts = std::make_shared<Drafts>(folder);
    return drafts;
}

// If no lock can be taken, the drafts are still written, and no other run will remove them.
Drafts::Drafts(fs::path folder) : folder_(std::move(folder)) {
    std::random_device random;
    run_ = fmt::format("{}{:08x}{:08x}", this_machine(), random(), random());
    remove_abandoned_drafts(folder_);

    const fs::path locks = folder_ / locks_folder;
    const fs::path lock_file = locks / run_;
    remove_lock_ = Undo([locks, lock_file] {
        unlink(lock_file.c_str());
        rmdir(locks.c_str());
    });
    // Another run that is ending may remove the empty folder between mkdir and open, so this tries again.
    for (int tries = 0; tries < 3 && !lock_; ++tries) {
        mkdir(locks.c_str(), 0777);
        lock_ = Descriptor(open(lock_file.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    }
    if (lock_ && flock(lock_.number(), LOCK_EX) != 0) unlink(lock_file.c_str());
}

std::string Drafts::next_name() { return folder_ / fmt::format("{}{}.part", prefix_of(run_), count_++); }

}  // namespace wm
