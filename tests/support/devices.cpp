#include "support/devices.hpp"

#include <memory>
#include <utility>

#include "device/cpu/cpu_device.hpp"
#include "device/gl/gl_device.hpp"
#include "platform/egl_context.hpp"

namespace wm {
namespace {

template <typename T>
T required(Result<T> result) {
    if (!result) fail_check(result.error().message.c_str());
    return std::move(*result);
}

}  // namespace

Device& test_device(DeviceKind kind) {
    if (kind == DeviceKind::cpu) {
        static const std::unique_ptr<Device> cpu = make_cpu_device(2);
        return *cpu;
    }
    static const std::unique_ptr<EglContext> context = required(EglContext::open());
    check(context->make_current(), "the tests' context can be made current");
    static const std::unique_ptr<GlDevice> gl = required(make_gl_device());
    return *gl;
}

std::string OnEachDevice::name(const testing::TestParamInfo<DeviceKind>& info) {
    return info.param == DeviceKind::cpu ? "cpu" : "gl";
}

void OnEachDevice::TearDown() {
    const Status health = device().health();
    EXPECT_TRUE(health) << health.error().message;
}

}  // namespace wm
