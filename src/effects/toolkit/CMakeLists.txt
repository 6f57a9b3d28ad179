wordmatter_library(
    toolkit PORTABLE
    SOURCES atlas.cpp bloom.cpp context.cpp distance.cpp frame.cpp ground.cpp hairlines.cpp hand.cpp layers.cpp notices.cpp
            shades.cpp stipple.cpp timing.cpp title.cpp
    PUBLIC wordmatter_device wordmatter_media
    PRIVATE wordmatter_typeset)
wordmatter_kernels(wordmatter_toolkit wm::toolkit bloom.glsl layers.glsl)
