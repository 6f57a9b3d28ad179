wordmatter_library(test_stages SOURCES any_scene.cpp bare_stage.cpp long_run.cpp PUBLIC wordmatter_test_rig)
target_compile_options(wordmatter_test_stages PRIVATE -O1)

wordmatter_test(stage UNIT SOURCES stage_test.cpp LINKS wordmatter_test_rig)
wordmatter_test(properties UNIT SOURCES properties_test.cpp LINKS wordmatter_test_stages)
wordmatter_test(registry SOURCES flashes_test.cpp looks_test.cpp repeatable_test.cpp weeks_test.cpp
                LINKS wordmatter_test_stages wordmatter_lanes)
wordmatter_test(timing SOURCES colours_test.cpp loops_test.cpp overlays_test.cpp sources_test.cpp titles_test.cpp LINKS wordmatter_test_rig)
target_compile_definitions(stage_tests PRIVATE WORDMATTER_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")

# For scripts/soak, and not for CTest.
add_executable(soak soak.cpp)
target_link_libraries(soak PRIVATE wordmatter_test_stages GTest::gtest_main)
target_compile_options(soak PRIVATE -O1)
