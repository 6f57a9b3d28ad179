wordmatter_library(inflation PORTABLE SOURCES inflation.cpp PUBLIC wordmatter_toolkit)
