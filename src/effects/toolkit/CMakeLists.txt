wordmatter_library(
    toolkit PORTABLE
    SOURCES atlas.cpp autoplay.cpp canvas.cpp common_params.cpp composed_shape.cpp context.cpp distance.cpp frame.cpp glyph_sprites.cpp grid.cpp
            ground.cpp hairlines.cpp instances.cpp particles.cpp progress.cpp ramp.cpp readout.cpp shades.cpp spring.cpp stipple.cpp
            surroundings.cpp text.cpp timing.cpp tints.cpp typesetting.cpp workspace.cpp
    PUBLIC wordmatter_device wordmatter_media
    PRIVATE wordmatter_typeset)
wordmatter_kernels(wordmatter_toolkit wm::toolkit workspace.glsl drawing.glsl surroundings.glsl)

# Only some effects use these, so on the web they are part of those effects' modules.
add_subdirectory(bodies)
add_subdirectory(fluid)
add_subdirectory(inflation)
add_subdirectory(solids)
add_subdirectory(strokes)
add_subdirectory(veils)
