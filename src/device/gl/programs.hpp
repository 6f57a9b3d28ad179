// Compiles each variant of a kernel when it is first drawn, and keeps it.
#pragma once

#include <optional>
#include <vector>

#include "device/gl/driver.hpp"
#include "device/gl/shaders.hpp"

namespace wm::gl {

// A linked program's name, and the locations of its uniforms. Input N is on texture unit N, and a sprite's atlas
// follows the inputs.
struct Program {
    GLuint name = 0;
    GLint words = -1;
    GLint grid = -1;
    GLint area = -1;
    GLint views = -1;
    GLint target = -1;
    GLint scale = -1;
};

class Programs {
  public:
    explicit Programs(Driver& driver) : driver_(driver) {}
    ~Programs();
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;

    // Starts compiling the program, and does not wait. A driver may then build several at once.
    void start(const Kernel& kernel, const Variant& variant) { entry_for(kernel, variant); }
    // Makes the program current. If it does not compile, the result is empty and the Driver records the failure.
    std::optional<Program> use(const Kernel& kernel, const Variant& variant);

  private:
    struct CachedProgram {
        const Kernel* kernel;
        Variant variant;
        Program program;
        GLuint vertex;  // the shaders are kept until the program is first used, and are 0 after that
        GLuint fragment;
    };

    CachedProgram& entry_for(const Kernel& kernel, const Variant& variant);
    void finish(CachedProgram& entry);

    Driver& driver_;
    std::vector<CachedProgram> entries_;  // a few dozen
};

}  // namespace wm::gl
