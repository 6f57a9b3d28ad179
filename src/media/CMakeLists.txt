wordmatter_library(media PORTABLE SOURCES image_shape.cpp onsets.cpp resample.cpp silhouette.cpp PUBLIC wordmatter_core)
