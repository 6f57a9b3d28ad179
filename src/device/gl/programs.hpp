// Compiles each variant of a kernel when it is first drawn, and keeps it.
#pragma once

#include <optional>
#include <vector>

#include "device/gl/driver.hpp"
#include "device/gl/shaders.hpp"

namespace wm::gl {

// Input N is on texture unit N, and a sprite's atlas follows the inputs. The rest are uniforms' locations.
struct Program {
    GLuint name = 0;
    GLint words = -1;
    GLint grid = -1;
    GLint target = -1;
    GLint scale = -1;
};

class Programs {
  public:
    explicit Programs(Driver& driver) : driver_(driver) {}
    ~Programs();
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;

    // Makes it the current program. If it does not compile, the driver fails.
    std::optional<Program> use(const Kernel& kernel, const Variant& variant);

  private:
    struct Built {
        const Kernel* kernel;
        Variant variant;
        Program program;
    };

    Driver& driver_;
    std::vector<Built> built_;  // a few dozen
};

}  // namespace wm::gl
