#include "support/devices.hpp"

#include <memory>

#include "device/cpu/cpu_device.hpp"
#include "device/gl/gl_device.hpp"
#include "platform/egl_context.hpp"

namespace wm {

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

bool is_gl(const Device& device) { return dynamic_cast<const GlDevice*>(&device) != nullptr; }

std::string OnEachDevice::name(const testing::TestParamInfo<DeviceKind>& info) {
    return info.param == DeviceKind::cpu ? "cpu" : "gl";
}

void OnEachDevice::TearDown() {
    const Status health = device().health();
    EXPECT_TRUE(health) << health.error().message;
}

}  // namespace wm
