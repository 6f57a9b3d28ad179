wordmatter_library(
    player PORTABLE
    SOURCES background.cpp caption_painter.cpp caption_track.cpp checkpoints.cpp clip.cpp clip_plan.cpp colouring.cpp compositor.cpp counter_face.cpp
            effect_setup.cpp finishing.cpp grid_painter.cpp input_router.cpp label_painter.cpp layer.cpp layer_painter.cpp
            layer_setups.cpp layer_texts.cpp layer_times.cpp loop_blend.cpp offscreens.cpp prepared_scene.cpp recorder.cpp
            scene_layers.cpp scene_player.cpp scene_player_input.cpp schedule.cpp timeline.cpp
    PUBLIC wordmatter_captions wordmatter_effects)
wordmatter_kernels(wordmatter_player wm::player compositor.glsl finishing.glsl)
