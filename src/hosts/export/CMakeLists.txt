pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)
find_library(csv_library csv REQUIRED)
wordmatter_library(
    export
    SOURCES batch.cpp conveyor.cpp ffmpeg.cpp formats.cpp name_pattern.cpp pixels.cpp png.cpp progress.cpp render.cpp
            sequence.cpp sink.cpp soundtrack.cpp table.cpp take.cpp video.cpp
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu wordmatter_gl wordmatter_egl PkgConfig::Deflate PkgConfig::Glib ${csv_library})
set_source_files_properties(pixels.cpp png.cpp soundtrack.cpp PROPERTIES COMPILE_OPTIONS -O3)
