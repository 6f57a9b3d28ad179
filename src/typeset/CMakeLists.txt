wordmatter_library(typeset PORTABLE SOURCES line_fit.cpp placement.cpp PUBLIC wordmatter_core)
