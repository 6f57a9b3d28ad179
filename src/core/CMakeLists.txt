wordmatter_library(core PORTABLE SOURCES error.cpp)
