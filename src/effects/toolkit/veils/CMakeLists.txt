wordmatter_library(veils PORTABLE SOURCES drawing.cpp ribbons.cpp roots.cpp veils.cpp PUBLIC wordmatter_fluid)
wordmatter_kernels(wordmatter_veils wm::veils currents.glsl density.glsl ribbons.glsl)
