wordmatter_test(stage UNIT SOURCES stage_test.cpp LINKS wordmatter_test_rig)
wordmatter_test(registry SOURCES looks_test.cpp repeatable_test.cpp LINKS wordmatter_test_rig wordmatter_lanes)
wordmatter_test(timing SOURCES loops_test.cpp overlays_test.cpp sources_test.cpp titles_test.cpp LINKS wordmatter_test_rig)
target_compile_definitions(stage_tests PRIVATE WORDMATTER_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
