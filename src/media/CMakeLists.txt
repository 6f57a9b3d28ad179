wordmatter_library(media PORTABLE SOURCES artwork.cpp image_shape.cpp level_meter.cpp marks.cpp onsets.cpp resample.cpp silhouette.cpp
                   PUBLIC wordmatter_core)
