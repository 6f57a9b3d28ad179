add_subdirectory(toolkit)
wordmatter_library(effects PORTABLE SOURCES registry.cpp PUBLIC wordmatter_toolkit)

macro(wordmatter_effect name)
    wordmatter_effect_library(${name} ${PROJECT_SOURCE_DIR}/src)
    if(NOT WORDMATTER_WEB) # where each is a module of its own
        target_link_libraries(wordmatter_effects PUBLIC wordmatter_${name})
    endif()
    set_property(GLOBAL APPEND PROPERTY WORDMATTER_EFFECTS ${name})
endmacro()

# The registry, in the order that hosts list it.
wordmatter_effect(dissolution)
wordmatter_effect(vapor)
wordmatter_effect(sidechain)
wordmatter_effect(thermal)
wordmatter_effect(vortex)

wordmatter_write_registry(registered.inc)
