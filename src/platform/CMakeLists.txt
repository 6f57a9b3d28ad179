set(font_dir ${PROJECT_BINARY_DIR}/fonts)
set(fetch_fonts ${PROJECT_SOURCE_DIR}/cmake/Fonts.cmake)
add_custom_command(
    OUTPUT ${font_dir}/.complete
    COMMAND ${CMAKE_COMMAND} -DFONT_DIR=${font_dir} -DSTAMP=${font_dir}/.complete -P ${fetch_fonts}
    DEPENDS ${fetch_fonts}
    COMMENT "Fetching the bundled fonts"
    VERBATIM)
add_custom_target(wordmatter_fonts DEPENDS ${font_dir}/.complete)

file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/*.json)
set(embed_templates ${PROJECT_SOURCE_DIR}/cmake/Templates.cmake)
add_custom_command(
    OUTPUT templates.inc
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/templates -DOUTPUT=templates.inc -P ${embed_templates}
    DEPENDS ${embed_templates} ${templates}
    COMMENT "Embedding the templates"
    VERBATIM)

pkg_check_modules(Text REQUIRED IMPORTED_TARGET GLOBAL pangocairo>=1.50 pangofc harfbuzz freetype2 fontconfig libwoff2dec)
pkg_check_modules(Pixbuf REQUIRED IMPORTED_TARGET GLOBAL gdk-pixbuf-2.0)
pkg_check_modules(Pictures REQUIRED IMPORTED_TARGET GLOBAL libpng zlib libjpeg libwebpdemux libwebp lcms2 libexif)
pkg_check_modules(Svg REQUIRED IMPORTED_TARGET GLOBAL librsvg-2.0>=2.52 libxml-2.0)
find_package(nlohmann_json REQUIRED)
wordmatter_library(
    platform
    SOURCES flash_meter.cpp gradient.cpp json.cpp logo_file.cpp pango_typesetter.cpp picture_file.cpp plain_text.cpp read_file.cpp scene_file.cpp
            templates.cpp transcript_file.cpp ${CMAKE_CURRENT_BINARY_DIR}/templates.inc
            picture/hdr.cpp picture/jpeg.cpp picture/png.cpp picture/to_srgb.cpp picture/webp.cpp
            svg/css.cpp svg/rewrite.cpp
            text/bundled_fonts.cpp text/colour_glyph.cpp text/font_file.cpp text/font_library.cpp text/font_map.cpp
            text/font_name.cpp text/glyph_shape.cpp text/glyphs.cpp text/shaping.cpp
            text/collection.cpp text/ligatures.cpp text/marks.cpp text/one_face.cpp text/paint_graph.cpp
    PUBLIC wordmatter_captions wordmatter_media
    PRIVATE wordmatter_typeset PkgConfig::Text PkgConfig::Pictures PkgConfig::Svg nlohmann_json::nlohmann_json)
set_source_files_properties(pango_typesetter.cpp PROPERTIES COMPILE_DEFINITIONS WORDMATTER_FONT_DIR="${font_dir}")
add_dependencies(wordmatter_platform wordmatter_fonts)

pkg_check_modules(Egl REQUIRED IMPORTED_TARGET GLOBAL egl)
wordmatter_library(egl SOURCES egl_context.cpp PUBLIC wordmatter_core PRIVATE PkgConfig::Egl)
