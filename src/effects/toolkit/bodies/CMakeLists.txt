wordmatter_library(bodies PORTABLE SOURCES bodies.cpp contacts.cpp PUBLIC wordmatter_strokes)
