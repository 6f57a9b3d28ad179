// For WebAssembly, whose C++ library has no threads. The caller does every job.
#include "device/cpu/workers.hpp"

namespace wm::cpu {

class Workers::Pool {};

Workers::Workers(int /*count*/) {}
Workers::~Workers() = default;

// There is never a pool.
void Workers::run_in_pool(const Batch& /*batch*/) {}

}  // namespace wm::cpu
