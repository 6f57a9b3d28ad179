wordmatter_library(test_devices SOURCES devices.cpp PUBLIC wordmatter_cpu wordmatter_gl wordmatter_egl GTest::gtest)
target_include_directories(wordmatter_test_devices PUBLIC ${PROJECT_SOURCE_DIR}/tests)
