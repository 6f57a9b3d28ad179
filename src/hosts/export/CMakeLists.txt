pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)
wordmatter_library(
    export
    SOURCES conveyor.cpp ffmpeg.cpp formats.cpp pixels.cpp png.cpp progress.cpp render.cpp sequence.cpp sink.cpp
            soundtrack.cpp take.cpp video.cpp
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_gl wordmatter_egl PkgConfig::Deflate)
set_source_files_properties(pixels.cpp png.cpp PROPERTIES COMPILE_OPTIONS -O3)
