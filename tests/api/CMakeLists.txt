wordmatter_test(api UNIT SOURCES api_test.cpp gl_test.cpp LINKS wordmatter::wordmatter wordmatter_egl wordmatter_gles)
# The rest have sanitizers or allocators of their own to ask.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
    return()
endif()

add_executable(api_leaks leaks.cpp)
target_link_libraries(api_leaks PRIVATE wordmatter_options wordmatter::wordmatter)
target_compile_options(api_leaks PRIVATE -O0)
add_test(NAME api.leaks COMMAND api_leaks)
# Most of a player's start goes on listing the system's fonts. The allocators' own caches would count as memory in use.
file(CONFIGURE OUTPUT no-fonts.conf CONTENT "<fontconfig><cachedir>${CMAKE_CURRENT_BINARY_DIR}</cachedir></fontconfig>\n")
set_tests_properties(api.leaks PROPERTIES ENVIRONMENT
    "FONTCONFIG_FILE=${CMAKE_CURRENT_BINARY_DIR}/no-fonts.conf;GLIBC_TUNABLES=glibc.malloc.tcache_count=0;G_SLICE=always-malloc")

# ThreadSanitizer sees only what is compiled for it. These files hold all that lives outside a player, and all that
# starts a thread; the rest comes from the ordinary libraries, unless the option asks for it too.
option(WORDMATTER_WATCH_ALL_THREADS "Compile the whole engine but its kernels for ThreadSanitizer's test" OFF)
set(watched hosts/api/*.cpp hosts/frei0r/shared_player.cpp hosts/frei0r/controls.cpp
            hosts/common/loaded_scene.cpp platform/text/*.cpp
            effects/registry.cpp device/cpu/workers.cpp)
if(WORDMATTER_WATCH_ALL_THREADS)
    list(APPEND watched core/*.cpp typeset/*.cpp device/*.cpp device/cpu/*.cpp effects/*/*.cpp player/*.cpp)
endif()
list(TRANSFORM watched PREPEND ${PROJECT_SOURCE_DIR}/src/)
file(GLOB watched CONFIGURE_DEPENDS ${watched})
add_executable(api_threads threads.cpp ${watched})
get_target_property(engine wordmatter_shared LINK_LIBRARIES)
target_link_libraries(api_threads PRIVATE ${engine} wordmatter_lanes PkgConfig::Text)
target_include_directories(api_threads PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(api_threads PRIVATE WORDMATTER_VERSION="${PROJECT_VERSION}")
target_compile_options(api_threads PRIVATE -fsanitize=thread -O0 -g1)
target_link_options(api_threads PRIVATE -fsanitize=thread)
set_target_properties(api_threads PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
# GCC 12's sanitizer cannot start where addresses are as random as recent kernels make them.
add_test(NAME api.threads COMMAND setarch -R $<TARGET_FILE:api_threads>)
set_tests_properties(api.leaks api.threads PROPERTIES LABELS whole TIMEOUT 600)

wordmatter_program_tests()
