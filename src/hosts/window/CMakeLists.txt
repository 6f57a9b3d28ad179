file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(window SOURCES ${sources} PUBLIC wordmatter_live PRIVATE wordmatter_cpu wordmatter_gl PkgConfig::Sdl)
