wordmatter_library(gl PORTABLE
    SOURCES driver.cpp gl_device.cpp pass_runner.cpp programs.cpp pruning.cpp shaders.cpp texture.cpp
    PUBLIC wordmatter_device
    PRIVATE wordmatter_gles)
# The GLSL that goes round every kernel.
wordmatter_glsl(wordmatter_gl wm::gl::text shader_text.hpp
    ../../kernel/prelude.glsl ../../kernel/marks.glsl fold.glsl inputs.glsl quads.glsl weights.glsl)
