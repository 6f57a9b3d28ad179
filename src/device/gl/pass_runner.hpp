// Turns passes into draw calls.
#pragma once

#include <array>
#include <optional>

#include "device/gl/programs.hpp"
#include "device/gl/texture.hpp"

namespace wm::gl {

// The caller may share the GL context, so the runner does not rely on GL state that its earlier calls set.
class PassRunner {
  public:
    explicit PassRunner(Driver& driver);
    ~PassRunner();
    PassRunner(const PassRunner&) = delete;
    PassRunner& operator=(const PassRunner&) = delete;

    void run(std::span<const Pass> passes);
    // Draws a frame into the caller's framebuffer, the right way up, and leaves that bound.
    void show(Texture& frame, GLuint framebuffer);

  private:
    void take_context();
    // Sets up attribute 0 as the vertex's index and attribute 1 as the instance's, for at least this many instances.
    void number_vertices(int instances);

    void copy(const Pass& pass);
    void shade(const Pass& pass);
    void scatter(const Pass& pass);
    void probe(const Pass& pass);
    void fold(const Pass& pass);

    void draw_cells(const Pass& pass, GLuint framebuffer);
    std::optional<Program> prepare(const Pass& pass, GLuint framebuffer);
    Texture& pyramid_level(std::size_t level, Size least);

    Driver& driver_;
    Programs programs_;
    GLuint vertex_array_ = 0;
    GLuint numbers_ = 0;  // a buffer of 0, 1, 2 and so on
    int number_count_ = 0;
    GLuint several_targets_ = 0;                     // the framebuffer for a shade with several results
    std::array<std::optional<Texture>, 2> pyramid_;  // a reduction's levels alternate between these, which only grow
};

}  // namespace wm::gl
