find_package(GTest REQUIRED)
include(GoogleTest)
add_custom_target(unit_tests)

foreach(folder support core media device platform stage effects terminal hosts api package)
    add_subdirectory(${folder})
endforeach()

# Never linked. It puts the web's host before g++'s warnings and clang-tidy.
file(GLOB web_host CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/hosts/wasm/*.cpp)
add_library(web_host OBJECT ${web_host})
target_link_libraries(web_host PRIVATE wordmatter_stage)
