// A pool of threads that share out numbered jobs.
#pragma once

#include <memory>

namespace wm::cpu {

class Workers {
  public:
    // The caller is worker 0, so one worker means no thread. A web page always has one.
    explicit Workers(int count);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    int count() const { return count_; }

    // Calls work(job, worker) for each job, and returns when all are done. Each worker first takes its own range of the
    // jobs, in order, so its cache still holds what it wrote in the last pass. It then steals jobs from the ends of the
    // other workers' ranges.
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

    class Pool;

    void run(const Batch& batch) {
        if (pool_ && batch.jobs > 1) return run_in_pool(batch);
        for (int job = 0; job < batch.jobs; ++job) batch.call(batch.work, job, 0);
    }
    void run_in_pool(const Batch& batch);

    int count_ = 1;
    std::unique_ptr<Pool> pool_;  // none for one worker
};

}  // namespace wm::cpu
