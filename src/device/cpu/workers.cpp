#include "device/cpu/workers.hpp"

#include <chrono>

#include "core/download.hpp"

namespace wm::cpu {
namespace {

// Waking a thread takes as long as a small pass does, so one stays awake through the gaps between a frame's passes.
constexpr std::chrono::microseconds longest_vigil{150};

}  // namespace

// The web module has no threads.
Workers::Workers(int count) {
    if (is_downloaded || count < 2) return;
    stretches_ = std::vector<Stretch>(count);
    for (int worker = 1; worker < count; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
}

Workers::~Workers() {
    if (is_downloaded) return;
    stopping_ = true;
    wake_sleepers();
    for (std::thread& thread : threads_) thread.join();
}

template <typename Condition>
void Workers::wait_until(const Condition& holds) {
    using Clock = std::chrono::steady_clock;
    for (const auto end = Clock::now() + longest_vigil; Clock::now() < end; std::this_thread::yield()) {
        if (holds()) return;
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, holds);
}

void Workers::wake_sleepers() {
    // Whoever has just found its condition false holds this until it sleeps.
    { const std::lock_guard lock(mutex_); }
    changed_.notify_all();
}

void Workers::run(const Batch& batch) {
    if (is_downloaded || threads_.empty() || batch.jobs < 2) {
        for (int job = 0; job < batch.jobs; ++job) batch.call(batch.work, job, 0);
        return;
    }
    batch_ = batch;
    unfinished_ = batch.jobs;
    for (int worker = 0; worker < count(); ++worker) {
        stretches_[worker].unclaimed = Jobs{batch.jobs * worker / count(), batch.jobs * (worker + 1) / count()};
    }
    ++batches_;
    wake_sleepers();
    take_jobs(0);
    wait_until([this] { return unfinished_ == 0; });
}

void Workers::take_jobs(int worker) {
    int done = 0;
    for (std::size_t turn = 0; turn < stretches_.size(); ++turn) {
        std::atomic<Jobs>& unclaimed = stretches_[(worker + turn) % stretches_.size()].unclaimed;
        for (Jobs jobs = unclaimed; jobs.first < jobs.end; jobs = unclaimed) {
            const Jobs rest = turn == 0 ? Jobs{jobs.first + 1, jobs.end} : Jobs{jobs.first, jobs.end - 1};
            if (!unclaimed.compare_exchange_weak(jobs, rest)) continue;
            batch_.call(batch_.work, turn == 0 ? jobs.first : rest.end, worker);
            ++done;
        }
    }
    if (done > 0 && (unfinished_ -= done) == 0 && worker != 0) wake_sleepers();
}

void Workers::serve(int worker) {
    for (std::uint32_t seen = 0;;) {
        wait_until([&] { return stopping_ || batches_ != seen; });
        if (stopping_) return;
        seen = batches_;
        take_jobs(worker);
    }
}

}  // namespace wm::cpu
