wordmatter_library(
    cpu PORTABLE
    SOURCES bins.cpp cell_buffer.cpp cpu_device.cpp inputs.cpp reduce.cpp row_ops.cpp shade.cpp splat.cpp
            $<IF:$<BOOL:${WORDMATTER_WEB}>,workers_without_threads.cpp,workers.cpp>
    PUBLIC wordmatter_device
    PRIVATE wordmatter_lanes wordmatter_threads)
# It passes on what a worker thread throws, which would otherwise end the program that uses the library.
set_source_files_properties(workers.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)
