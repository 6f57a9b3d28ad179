find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(Glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(Sdl REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(Spng REQUIRED IMPORTED_TARGET spng)

# The hosts only pass frames along, and optimising them would lengthen a first run. These two touch every value.
add_compile_options(-O0)
set_source_files_properties(common/mixer.cpp export/encode.cpp PROPERTIES COMPILE_OPTIONS -O2)

wordmatter_library(
    host_common
    SOURCES common/console.cpp common/interrupt.cpp common/mixer.cpp common/output_file.cpp common/show.cpp
    PUBLIC wordmatter_stage wordmatter_platform fmt::fmt Threads::Threads)

wordmatter_library(
    export
    SOURCES export/encode.cpp export/ffmpeg.cpp export/progress.cpp export/render.cpp export/sequence.cpp
            export/sink.cpp export/soundtrack.cpp export/video.cpp
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_gl wordmatter_egl PkgConfig::Spng)

wordmatter_library(
    window
    SOURCES window/input.cpp window/play.cpp window/player.cpp window/speaker.cpp window/window.cpp
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_gl PkgConfig::Sdl)

wordmatter_library(page SOURCES page/page.cpp PUBLIC wordmatter_host_common PRIVATE wordmatter_cpu PkgConfig::Glib)

add_executable(wordmatter cli/arguments.cpp cli/commands.cpp cli/demo.cpp cli/load.cpp cli/main.cpp
                          cli/piped_text.cpp cli/reference.cpp)
target_link_libraries(wordmatter PRIVATE wordmatter_export wordmatter_page wordmatter_window CLI11::CLI11)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS WORDMATTER_VERSION="${PROJECT_VERSION}")
set_target_properties(wordmatter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
