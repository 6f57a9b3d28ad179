wordmatter_library(
    core PORTABLE
    SOURCES colour.cpp colour_text.cpp decimal.cpp describe.cpp error.cpp events.cpp params.cpp passages.cpp
            picture.cpp reading.cpp scene.cpp scene_reader.cpp scene_timeline.cpp scene_writer.cpp schema.cpp
            sorting.cpp utf8.cpp value.cpp wording.cpp)
if(NOT EMSCRIPTEN)
    target_sources(wordmatter_core PRIVATE colour_spaces.cpp system.cpp)
endif()
