wordmatter_library(
    core PORTABLE
    SOURCES colour.cpp colour_spaces.cpp colour_text.cpp counter.cpp curve.cpp curve_reader.cpp decimal.cpp describe.cpp
            easing.cpp error.cpp events.cpp fields.cpp layer_reader.cpp markup.cpp params.cpp passage_reader.cpp passages.cpp
            picture.cpp reading.cpp scene.cpp scene_reader.cpp scene_timeline.cpp scene_writer.cpp schema.cpp
            utf8.cpp value.cpp wording.cpp)
if(NOT WORDMATTER_WEB)
    target_sources(wordmatter_core PRIVATE system.cpp)
endif()
