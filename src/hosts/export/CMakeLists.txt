pkg_check_modules(Spng REQUIRED IMPORTED_TARGET spng)
wordmatter_library(
    export
    SOURCES encode.cpp ffmpeg.cpp progress.cpp render.cpp sequence.cpp sink.cpp soundtrack.cpp video.cpp
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_gl wordmatter_egl PkgConfig::Spng)
set_source_files_properties(encode.cpp PROPERTIES COMPILE_OPTIONS -O2)
