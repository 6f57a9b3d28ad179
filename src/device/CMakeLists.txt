wordmatter_library(device PORTABLE SOURCES device.cpp field.cpp PUBLIC wordmatter_core)
add_subdirectory(cpu)
add_subdirectory(gl)
