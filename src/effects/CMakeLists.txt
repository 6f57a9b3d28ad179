add_subdirectory(toolkit)
wordmatter_library(effects PORTABLE SOURCES registry.cpp PUBLIC wordmatter_toolkit)

macro(wordmatter_effect name)
    wordmatter_effect_library(${name} ${PROJECT_SOURCE_DIR}/src)
    if(NOT WORDMATTER_WEB) # where each is a module of its own
        target_link_libraries(wordmatter_effects PUBLIC wordmatter_${name})
    endif()
    set_property(GLOBAL APPEND PROPERTY WORDMATTER_EFFECTS ${name})
endmacro()

# The registry is written once the whole of this file has been read.
cmake_language(DEFER CALL wordmatter_write_registry registered.inc)

# The effects, in the order that hosts list them.
wordmatter_effect(dissolution)
wordmatter_effect(vapor)
wordmatter_effect(sidechain)
wordmatter_effect(thermal)
wordmatter_effect(vortex)
wordmatter_effect(bounce)

