wordmatter_library(measuring SOURCES measuring.cpp PUBLIC wordmatter_player wordmatter_cpu wordmatter_platform)
target_include_directories(wordmatter_measuring INTERFACE .)

add_executable(frame_cost frame_cost.cpp gl_traffic.cpp)
target_link_libraries(frame_cost PRIVATE wordmatter_measuring wordmatter_gl wordmatter_egl wordmatter_gles)
foreach(counted glViewport glDrawArrays glDrawArraysInstanced glTexSubImage2D glReadPixels)
    target_link_options(frame_cost PRIVATE LINKER:--wrap=${counted})
endforeach()
add_subdirectory(seek)
