file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(live SOURCES ${sources} PUBLIC wordmatter_host_common PRIVATE PkgConfig::Sdl)
