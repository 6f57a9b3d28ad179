wordmatter_library(typeset PORTABLE SOURCES line_fit.cpp missing.cpp placement.cpp PUBLIC wordmatter_core)
