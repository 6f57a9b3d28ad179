# The manual's worked example, in hosts that are linked again with one more line in their registry. No host is compiled
# again, and nothing here is installed.
set(folder ${PROJECT_BINARY_DIR}/example)
if(NOT TARGET wordmatter_pool) # as it is for a reader who has registered a copy
    wordmatter_effect_library(pool ${PROJECT_SOURCE_DIR}/examples)
    target_include_directories(wordmatter_pool PRIVATE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)
endif()

# A linker that has this object never takes the library's own registry.
wordmatter_write_registry(effects/registered.inc pool)
add_library(example_registry OBJECT ${PROJECT_SOURCE_DIR}/src/effects/registry.cpp)
target_include_directories(example_registry PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(example_registry PUBLIC wordmatter_pool wordmatter_effects)
set_target_properties(example_registry PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

function(link_again target original)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} LIBRARY_OUTPUT_DIRECTORY ${folder})
    get_target_property(libraries ${original} LINK_LIBRARIES)
    list(REMOVE_ITEM libraries plain_registry)
    target_sources(${target} PRIVATE $<FILTER:$<TARGET_OBJECTS:${original}>,EXCLUDE,leak_suppressions>)
    target_link_libraries(${target} PRIVATE example_registry ${libraries})
    target_link_options(${target} PRIVATE $<TARGET_PROPERTY:${original},LINK_OPTIONS>)
endfunction()

find_package(CLI11 REQUIRED)
add_executable(example_program)
link_again(example_program wordmatter)
add_library(example_library SHARED)
link_again(example_library wordmatter_shared)
set_target_properties(example_program example_library PROPERTIES OUTPUT_NAME wordmatter)
set_target_properties(example_library PROPERTIES SOVERSION 0)
wordmatter_plugin(example_plugin pool ${folder}/frei0r-1)
file(MAKE_DIRECTORY ${folder})
file(CREATE_LINK ../tests ${folder}/tests SYMBOLIC) # the tests look for their tools beside the program

add_executable(example_tests pool_test.cpp)
link_again(example_tests registry_tests)
link_again(example_tests timing_tests)
target_compile_options(example_tests PRIVATE -O1)

# The cheaper half of what every effect must pass. For all of it: example_tests --gtest_filter=*/pool
set(suites Looks.Presets Looks.ATransparent Slow/Timing.AFrame Slow/Timing.ARecording Slow/Loops. Overlays. Sources. Titles.)
list(JOIN suites "*/pool:" filter)
add_test(NAME example.laws COMMAND example_tests --gtest_filter=Pool.*:${filter}*/pool)
set_tests_properties(example.laws PROPERTIES LABELS whole TIMEOUT 600 ENVIRONMENT OMP_THREAD_LIMIT=1)
wordmatter_program_tests(ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/terminal)
set_property(TEST example.hosts APPEND PROPERTY ENVIRONMENT_MODIFICATION WORDMATTER=set:$<TARGET_FILE:example_program>)
