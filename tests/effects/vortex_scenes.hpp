// What the tests of Vortex share.
#pragma once

#include "support/rig.hpp"

namespace wm::vortex {

inline constexpr Vec2 middle{8.0F / 9.0F, 0.5F};

inline Device& cpu() { return test_device(DeviceKind::cpu); }

// Few cells, for the sanitizers' sake.
inline Scene small_scene(Value::Object params = {}, std::vector<std::string> text = {"a line"}) {
    params.insert(params.begin(), {"cells", 2000});
    Scene scene = with_track(scene_of("vortex", std::move(text), std::move(params)), {});
    scene.size = thumbnail;
    return scene;
}

}  // namespace wm::vortex
