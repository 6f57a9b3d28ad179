wordmatter_test(platform UNIT SOURCES files_test.cpp flash_meter_test.cpp fonts_test.cpp json_test.cpp layout_test.cpp spans_test.cpp
                LINKS wordmatter_platform PkgConfig::Pixbuf)
set_source_files_properties(fonts_test.cpp PROPERTIES COMPILE_DEFINITIONS WORDMATTER_FONT_DIR="${PROJECT_BINARY_DIR}/fonts")
