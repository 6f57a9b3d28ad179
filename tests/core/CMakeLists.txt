# The platform is here only to turn JSON text into values.
wordmatter_test(
    core UNIT
    SOURCES colour_test.cpp curve_test.cpp layers_test.cpp params_test.cpp scene_test.cpp schema_test.cpp text_test.cpp
    LINKS wordmatter_core wordmatter_platform)
target_compile_definitions(core_tests PRIVATE WORDMATTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
