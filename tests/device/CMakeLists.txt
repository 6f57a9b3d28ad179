wordmatter_library(test_passes SOURCES cells.cpp random_drawing.cpp PUBLIC wordmatter_device GTest::gtest)
target_include_directories(wordmatter_test_passes PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_BINARY_DIR}/tests)
wordmatter_kernels(wordmatter_test_passes wm::device_test dialect.glsl passes.glsl)

wordmatter_test(
    device UNIT
    SOURCES area_test.cpp cpu_test.cpp dialect_test.cpp gl_test.cpp noise_test.cpp reduce_test.cpp scatter_test.cpp
            schedule_test.cpp shade_test.cpp tables_test.cpp
    LINKS wordmatter_test_passes wordmatter_test_devices wordmatter_lanes wordmatter_gles)
wordmatter_test(allocation UNIT SOURCES allocation_test.cpp heap.cpp LINKS wordmatter_test_passes wordmatter_cpu)
wordmatter_test(steady SOURCES steady_test.cpp heap.cpp LINKS wordmatter_test_rig)

find_program(WORDMATTER_GLSLANG glslangValidator REQUIRED)
wordmatter_program_tests(ENVIRONMENT_MODIFICATION WORDMATTER_GLSLANG=set:${WORDMATTER_GLSLANG})
