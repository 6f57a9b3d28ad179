find_package(fmt REQUIRED)
pkg_check_modules(Glib REQUIRED IMPORTED_TARGET glib-2.0)

# The hosts only pass frames along, and optimising them would lengthen a first run. Each asks for -O2 on the files that
# touch every value.
add_compile_options(-O0)

add_subdirectory(common)
add_subdirectory(api)
if(NOT WORDMATTER_PROGRAM)
    return()
endif()

find_package(CLI11 REQUIRED)
pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(Sdl REQUIRED IMPORTED_TARGET sdl2)
set(hosts export live page serve studio terminal window)
foreach(folder frei0r ${hosts})
    add_subdirectory(${folder})
endforeach()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(wordmatter ${cli_sources})
file(READ cli/showreel.json showreel)
file(CONFIGURE OUTPUT cli/showreel.inc CONTENT [[R"json(@showreel@)json"]] @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cli/showreel.json)
list(TRANSFORM hosts PREPEND wordmatter_)
target_link_libraries(wordmatter PRIVATE ${hosts} CLI11::CLI11)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS WORDMATTER_VERSION="${PROJECT_VERSION}")
set_target_properties(wordmatter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
