file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(studio SOURCES ${sources} PUBLIC wordmatter_serve PRIVATE wordmatter_typeset PkgConfig::Text)
