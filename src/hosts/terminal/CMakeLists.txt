file(GLOB sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(
    terminal
    SOURCES ${sources}
    PUBLIC wordmatter_live
    PRIVATE wordmatter_cpu PkgConfig::Glib PkgConfig::Text PkgConfig::Deflate)
set_source_files_properties(blocks.cpp cell_screen.cpp cell_shape.cpp cell_writer.cpp halftone.cpp images.cpp palette.cpp
                            pen.cpp cell_picture.cpp sixel.cpp view.cpp PROPERTIES COMPILE_OPTIONS -O2)
