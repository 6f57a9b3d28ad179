// Runs one suite of tests on both devices.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "device/device.hpp"

namespace wm {

template <typename T>
T required(Result<T> result) {
    if (!result) fail_check(result.error().message.c_str());
    return std::move(*result);
}

enum class DeviceKind { cpu, gl };

// One of each for the process, made on first use. The gl one's context is current on return.
Device& test_device(DeviceKind kind);
bool is_gl(const Device& device);

class OnEachDevice : public testing::TestWithParam<DeviceKind> {
  public:
    static Device& device() { return test_device(GetParam()); }
    static std::string name(const testing::TestParamInfo<DeviceKind>& info);

  protected:
    // Fails the test if the device has, since a kernel that GLSL rejects shows only there.
    void TearDown() override;
};

}  // namespace wm

// After `class Suite : public OnEachDevice {};`, this gives each TEST_P the names Suite.Test/cpu and Suite.Test/gl.
#define WM_ON_EACH_DEVICE(Suite)                                                                    \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(::wm::DeviceKind::cpu, ::wm::DeviceKind::gl), \
                             ::wm::OnEachDevice::name)
