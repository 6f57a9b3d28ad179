#include "device/cpu/workers.hpp"

namespace wm::cpu {

Workers::Workers(int count) {
    for (int worker = 1; worker < count; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
}

Workers::~Workers() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::run(const Batch& batch) {
    next_job_ = 0;
    if (threads_.empty() || batch.jobs < 2) return take_jobs(batch, 0);

    std::unique_lock lock(mutex_);
    open_ = &batch;
    ++batches_;
    lock.unlock();
    posted_.notify_all();

    take_jobs(batch, 0);

    lock.lock();
    open_ = nullptr;
    finished_.wait(lock, [this] { return busy_ == 0; });
}

void Workers::take_jobs(const Batch& batch, int worker) {
    for (int job = next_job_++; job < batch.jobs; job = next_job_++) batch.call(batch.work, job, worker);
}

void Workers::serve(int worker) {
    std::uint64_t seen = 0;
    std::unique_lock lock(mutex_);
    while (true) {
        posted_.wait(lock, [&] { return stopping_ || (open_ != nullptr && batches_ != seen); });
        if (stopping_) return;
        seen = batches_;
        const Batch& batch = *open_;
        ++busy_;
        lock.unlock();
        take_jobs(batch, worker);
        lock.lock();
        if (--busy_ == 0) finished_.notify_one();
    }
}

}  // namespace wm::cpu
