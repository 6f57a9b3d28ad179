set(model_writer ${PROJECT_SOURCE_DIR}/cmake/phrase_model.py)
add_custom_command(
    OUTPUT phrase_model.inc
    COMMAND Python3::Interpreter -B ${model_writer} phrase_model.inc
    DEPENDS ${model_writer}
    COMMENT "Fetching the model of Japanese phrases"
    VERBATIM)
wordmatter_library(
    typeset PORTABLE
    SOURCES line_fit.cpp missing.cpp phrases.cpp placement.cpp spans.cpp ${CMAKE_CURRENT_BINARY_DIR}/phrase_model.inc
    PUBLIC wordmatter_core)
