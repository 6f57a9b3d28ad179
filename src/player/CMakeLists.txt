wordmatter_library(
    player PORTABLE
    SOURCES background.cpp checkpoints.cpp clip.cpp colouring.cpp compositor.cpp grid_painter.cpp input_router.cpp
            label_painter.cpp layer.cpp loop_blend.cpp prepared_scene.cpp recorder.cpp scene_player.cpp
            scene_player_input.cpp schedule.cpp timeline.cpp
    PUBLIC wordmatter_effects)
wordmatter_kernels(wordmatter_player wm::player compositor.glsl)
