# Only a build that holds several instruction sets has anything to compare.
if(WORDMATTER_SIMD STREQUAL all)
    wordmatter_test(sweep SOURCES instruction_sets_test.cpp LINKS wordmatter_test_passes wordmatter_test_rig wordmatter_lanes)
else()
    # Never linked. It puts the file before the compiler's warnings and clang-tidy.
    add_library(sweep_unlinked OBJECT instruction_sets_test.cpp)
    target_link_libraries(sweep_unlinked PRIVATE wordmatter_test_passes wordmatter_test_rig wordmatter_lanes)
endif()

# A build for another processor compares each effect's frames with those of the native build, which is one folder up.
add_executable(print_frames print_frames.cpp)
target_link_libraries(print_frames PRIVATE wordmatter_test_rig)
if(CMAKE_CROSSCOMPILING)
    get_property(effects GLOBAL PROPERTY WORDMATTER_EFFECTS)
    foreach(effect ${effects})
        add_test(NAME same_bytes.${effect}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_bytes.sh ${effect} ${PROJECT_BINARY_DIR}/../tests/sweep/print_frames
                         ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:print_frames>)
        set_tests_properties(same_bytes.${effect} PROPERTIES TIMEOUT 3600)
    endforeach()
endif()
