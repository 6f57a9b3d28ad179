wordmatter_library(strokes PORTABLE SOURCES centre_lines.cpp outlines.cpp skeleton.cpp strokes.cpp PUBLIC wordmatter_toolkit
                   PRIVATE wordmatter_typeset)
