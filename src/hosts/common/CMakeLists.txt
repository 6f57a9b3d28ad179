file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(host_common SOURCES ${sources} PUBLIC wordmatter_media wordmatter_player wordmatter_platform fmt::fmt Threads::Threads
                   PRIVATE wordmatter_lanes PkgConfig::Glib)
set_source_files_properties(mixer.cpp straight.cpp PROPERTIES COMPILE_OPTIONS -O2)
