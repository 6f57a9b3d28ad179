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

    // Calls work(job, worker) for each job, and returns when all are done.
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

    void run(const Batch& batch);
    void take_jobs(const Batch& batch, int worker);
    void serve(int worker);

    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    const Batch* open_ = nullptr;  // null once no job is left, so that nobody waits for a thread that woke late
    std::uint64_t batches_ = 0;
    int busy_ = 0;
    bool stopping_ = false;
    std::atomic<int> next_job_ = 0;
};

}  // namespace wm::cpu
