wordmatter_library(fluid PORTABLE SOURCES fluid.cpp PUBLIC wordmatter_toolkit)
wordmatter_kernels(wordmatter_fluid wm::fluid advection.glsl projection.glsl)
