pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(
    terminal
    SOURCES ${sources}
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_window PkgConfig::Glib PkgConfig::Text PkgConfig::Deflate)
set_source_files_properties(blocks.cpp cell_screen.cpp cell_shape.cpp cell_writer.cpp halftone.cpp images.cpp palette.cpp
                            pen.cpp sheet.cpp sixel.cpp view.cpp PROPERTIES COMPILE_OPTIONS -O2)
