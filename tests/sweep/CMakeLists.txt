# Only a build that holds several instruction sets has anything to compare.
if(WORDMATTER_SIMD STREQUAL all)
    wordmatter_test(sweep SOURCES instruction_sets_test.cpp LINKS wordmatter_test_passes wordmatter_test_rig wordmatter_lanes)
else()
    # Never linked. It puts the file before the compiler's warnings and clang-tidy.
    add_library(sweep_unlinked OBJECT instruction_sets_test.cpp)
    target_link_libraries(sweep_unlinked PRIVATE wordmatter_test_passes wordmatter_test_rig wordmatter_lanes)
endif()
