#include "device/gl/driver.hpp"

#include <algorithm>
#include <array>

#include "core/wording.hpp"

namespace wm::gl {

Driver::Driver() {
    // Each kind of error has one flag, and a lost context may report itself for ever.
    constexpr int most_flags = 8;
    for (int flag = 0; flag < most_flags; ++flag) {
        if (glGetError() == GL_NO_ERROR) break;
    }

    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_side_);
    largest_side_ = std::min({largest_side_, viewport[0], viewport[1]});
}

void Driver::fail(const std::string& message) {
    if (health_) health_ = failure(formatted("gl: {}", message));
}

void Driver::collect_errors() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        fail("out of graphics memory; use a smaller size, or the cpu device");
    } else if (error != GL_NO_ERROR) {
        fail(formatted("the driver reported error {}; use the cpu device", error));
    }
}

void* Driver::staging(std::size_t bytes) {
    if (staging_.size() < bytes) staging_.resize(bytes);
    return staging_.data();
}

}  // namespace wm::gl
