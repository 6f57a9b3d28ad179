set(headers ${PROJECT_SOURCE_DIR}/include)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

add_library(wordmatter_shared SHARED borrowed_context.cpp boundary.cpp calls.cpp frame_converter.cpp catalogue.cpp description.cpp
                                     outbox.cpp api_player.cpp)
add_library(wordmatter::wordmatter ALIAS wordmatter_shared)
target_include_directories(wordmatter_shared PUBLIC $<BUILD_INTERFACE:${headers}>)
target_compile_definitions(wordmatter_shared PRIVATE WORDMATTER_VERSION="${PROJECT_VERSION}")
target_link_libraries(wordmatter_shared PRIVATE wordmatter_host_common wordmatter_cpu wordmatter_gl wordmatter_gles
                                                PkgConfig::Egl)
set_source_files_properties(frame_converter.cpp PROPERTIES COMPILE_OPTIONS -O2)
# It is never unloaded, since GLib and Pango cannot be. boundary.cpp has the stand-in for system_stop.
target_link_options(wordmatter_shared PRIVATE
                    LINKER:--version-script=${exports},--no-undefined,--as-needed,-z,nodelete,--wrap=system_stop)
# It goes beside the build's fonts. Releases only add to the API, so its SOVERSION stays.
set_target_properties(
    wordmatter_shared PROPERTIES OUTPUT_NAME wordmatter EXPORT_NAME wordmatter VERSION ${PROJECT_VERSION} SOVERSION 0
                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports})
add_dependencies(wordmatter_installable wordmatter_shared)
