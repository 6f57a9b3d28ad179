# Embedded without comments and indentation, which would only add to the web download.
foreach(path ../../kernel/prelude.glsl ../../kernel/marks.glsl inputs.glsl quads.glsl weights.glsl)
    cmake_path(GET path STEM name)
    file(READ ${path} glsl)
    string(REGEX REPLACE " *//[^\n]*" "" glsl "${glsl}")
    string(REGEX REPLACE "\n[ \n]+" "\n" ${name} "${glsl}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
configure_file(shader_text.hpp.in shader_text.hpp @ONLY)

wordmatter_library(gl PORTABLE
    SOURCES driver.cpp gl_device.cpp painter.cpp programs.cpp shaders.cpp texture.cpp
    PUBLIC wordmatter_device
    PRIVATE gles)
