add_executable(frame_cost frame_cost.cpp gl_traffic.cpp measuring.cpp)
target_link_libraries(frame_cost PRIVATE wordmatter_stage wordmatter_cpu wordmatter_platform wordmatter_gl wordmatter_egl
                                         wordmatter_gles)
foreach(counted glViewport glDrawArrays glDrawArraysInstanced glTexSubImage2D glReadPixels)
    target_link_options(frame_cost PRIVATE LINKER:--wrap=${counted})
endforeach()
add_subdirectory(seek)
