wordmatter_library(solids PORTABLE SOURCES cutouts.cpp solids.cpp PUBLIC wordmatter_toolkit PRIVATE wordmatter_typeset)
wordmatter_kernels(wordmatter_solids wm::solids solids.glsl)
