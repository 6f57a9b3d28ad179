// A pool of threads that share out numbered jobs.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace wm::cpu {

class Workers {
  public:
    // The caller is worker 0, so one worker means no thread.
    explicit Workers(int count);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    int count() const { return static_cast<int>(threads_.size()) + 1; }

    // Calls work(job, worker) for each job, and returns when all are done. A worker begins with its own stretch of
    // them, in order, so it finds in its cache what it wrote in the last pass. Then it helps with the others' ends.
    template <typename Work>
    void share(int jobs, const Work& work) {
        run({jobs, &work,
             [](const void* self, int job, int worker) { (*static_cast<const Work*>(self))(job, worker); }});
    }

  private:
    struct Batch {
        int jobs = 0;
        const void* work = nullptr;
        void (*call)(const void*, int, int) = nullptr;
    };

    struct alignas(8) Jobs {
        int first = 0;
        int end = 0;
    };

    // On a cache line of its own.
    struct alignas(64) Stretch {
        std::atomic<Jobs> unclaimed;
    };

    void run(const Batch& batch);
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
};

}  // namespace wm::cpu
