pkg_check_modules(Isal REQUIRED IMPORTED_TARGET libisal)
find_library(csv_library csv REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(
    export
    SOURCES ${sources}
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_gl wordmatter_egl PkgConfig::Deflate PkgConfig::Isal PkgConfig::Glib ${csv_library})
set_source_files_properties(pixels.cpp PROPERTIES COMPILE_OPTIONS -O3)
set_source_files_properties(png.cpp soundtrack.cpp PROPERTIES COMPILE_OPTIONS -O2)
