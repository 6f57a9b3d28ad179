pkg_check_modules(Sdl REQUIRED IMPORTED_TARGET sdl2)
wordmatter_library(
    window
    SOURCES input.cpp play.cpp player.cpp speaker.cpp window.cpp
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_gl PkgConfig::Sdl)
