wordmatter_library(test_devices SOURCES devices.cpp PUBLIC wordmatter_cpu wordmatter_gl wordmatter_egl GTest::gtest)
target_include_directories(wordmatter_test_devices PUBLIC ${PROJECT_SOURCE_DIR}/tests)

pkg_check_modules(Tesseract REQUIRED IMPORTED_TARGET GLOBAL tesseract lept glib-2.0)
wordmatter_library(
    test_rig
    SOURCES legibility.cpp pictures.cpp reader.cpp rig.cpp
    PUBLIC wordmatter_test_devices wordmatter_player wordmatter_platform
    PRIVATE PkgConfig::Tesseract)
add_executable(read_words read_words.cpp)
target_link_libraries(read_words PRIVATE wordmatter_test_rig)
