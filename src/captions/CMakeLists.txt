wordmatter_library(
    captions PORTABLE
    SOURCES draft.cpp json_formats.cpp keywords.cpp lrc.cpp paging.cpp subrip.cpp substation.cpp transcript.cpp words.cpp
    PUBLIC wordmatter_typeset)
