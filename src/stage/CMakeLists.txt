wordmatter_library(
    stage PORTABLE
    SOURCES cast.cpp checkpoints.cpp director.cpp grid_painter.cpp label_painter.cpp painter.cpp recorder.cpp stage.cpp
    PUBLIC wordmatter_effects)
wordmatter_kernels(wordmatter_stage wm::stage painter.glsl)
