// For WebAssembly, whose C++ library has no threads. The caller does every job.
#include "device/cpu/workers.hpp"

namespace wm::cpu {

class Workers::Pool {};

Workers::Workers(int /*count*/) {}
Workers::~Workers() = default;

void Workers::run(const Batch& batch) {
    for (int job = 0; job < batch.jobs; ++job) batch.call(batch.work, job, 0);
}

}  // namespace wm::cpu
