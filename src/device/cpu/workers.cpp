#include "device/cpu/workers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace wm::cpu {
namespace {

// Waking a thread takes as long as a small pass does, so one stays awake through the gaps between a frame's passes.
constexpr std::chrono::microseconds longest_vigil{150};

}  // namespace

class Workers::Pool {
  public:
    explicit Pool(int count);
    ~Pool();

    void run(const Batch& batch);

  private:
    struct alignas(8) Jobs {
        int first = 0;
        int end = 0;
    };

    // On a cache line of its own.
    struct alignas(64) Stretch {
        std::atomic<Jobs> unclaimed;
    };

    void take_jobs(int worker);
    void serve(int worker);
    template <typename Condition>
    void wait_until(const Condition& holds);
    void wake_sleepers();

    std::vector<Stretch> stretches_;  // by worker
    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Batch batch_;  // may be read only by a worker that has claimed one of its jobs
    std::atomic<std::uint32_t> batches_ = 0;
    std::atomic<int> unfinished_ = 0;
    std::atomic<bool> stopping_ = false;
    std::exception_ptr failure_;  // such as running out of memory, for the caller once every worker has stopped
};

Workers::Workers(int count) : count_(std::max(count, 1)), pool_(count > 1 ? std::make_unique<Pool>(count) : nullptr) {}
Workers::~Workers() = default;

void Workers::run_in_pool(const Batch& batch) { pool_->run(batch); }

Workers::Pool::Pool(int count) : stretches_(count) {
    for (int worker = 1; worker < count; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
}

Workers::Pool::~Pool() {
    stopping_ = true;
    wake_sleepers();
    for (std::thread& thread : threads_) thread.join();
}

template <typename Condition>
void Workers::Pool::wait_until(const Condition& holds) {
    using Clock = std::chrono::steady_clock;
    for (const auto end = Clock::now() + longest_vigil; Clock::now() < end; std::this_thread::yield()) {
        if (holds()) return;
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, holds);
}

void Workers::Pool::wake_sleepers() {
    // Whoever has just found its condition false holds this until it sleeps.
    { const std::lock_guard lock(mutex_); }
    changed_.notify_all();
}

void Workers::Pool::run(const Batch& batch) {
    const auto count = static_cast<int>(stretches_.size());
    batch_ = batch;
    unfinished_ = batch.jobs;
    for (int worker = 0; worker < count; ++worker) {
        stretches_[worker].unclaimed = Jobs{batch.jobs * worker / count, batch.jobs * (worker + 1) / count};
    }
    ++batches_;
    wake_sleepers();
    take_jobs(0);
    wait_until([this] { return unfinished_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::Pool::take_jobs(int worker) {
    int done = 0;
    for (std::size_t turn = 0; turn < stretches_.size(); ++turn) {
        std::atomic<Jobs>& unclaimed = stretches_[(worker + turn) % stretches_.size()].unclaimed;
        for (Jobs jobs = unclaimed; jobs.first < jobs.end; jobs = unclaimed) {
            const Jobs rest = turn == 0 ? Jobs{jobs.first + 1, jobs.end} : Jobs{jobs.first, jobs.end - 1};
            if (!unclaimed.compare_exchange_weak(jobs, rest)) continue;
            try {
                batch_.call(batch_.work, turn == 0 ? jobs.first : rest.end, worker);
            } catch (...) {
                const std::lock_guard lock(mutex_);
                failure_ = std::current_exception();
            }
            ++done;
        }
    }
    if (done > 0 && (unfinished_ -= done) == 0 && worker != 0) wake_sleepers();
}

void Workers::Pool::serve(int worker) {
    for (std::uint32_t seen = 0;;) {
        wait_until([&] { return stopping_ || batches_ != seen; });
        if (stopping_) return;
        seen = batches_;
        take_jobs(worker);
    }
}

}  // namespace wm::cpu
