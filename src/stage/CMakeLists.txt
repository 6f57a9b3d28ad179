wordmatter_library(
    stage PORTABLE
    SOURCES billing.cpp cast.cpp checkpoints.cpp colouring.cpp director.cpp grid_painter.cpp label_painter.cpp
            opening.cpp painter.cpp recorder.cpp runner.cpp seam.cpp stage.cpp stage_input.cpp
    PUBLIC wordmatter_effects)
wordmatter_kernels(wordmatter_stage wm::stage painter.glsl)
