add_subdirectory(toolkit)
wordmatter_library(effects PORTABLE SOURCES registry.cpp PUBLIC wordmatter_toolkit)

# wordmatter_effect(NAME [PART...]) takes the names of any folders in toolkit/ that the effect uses.
macro(wordmatter_effect name)
    wordmatter_effect_library(${name} ${PROJECT_SOURCE_DIR}/src)
    foreach(part ${ARGN})
        target_link_libraries(wordmatter_${name} PUBLIC wordmatter_${part})
    endforeach()
    set_property(TARGET wordmatter_${name} PROPERTY WORDMATTER_PARTS ${ARGN})
    if(NOT WORDMATTER_WEB) # where each is a module of its own
        target_link_libraries(wordmatter_effects PUBLIC wordmatter_${name})
    endif()
    set_property(GLOBAL APPEND PROPERTY WORDMATTER_EFFECTS ${name})
endmacro()

# The registry is written once the whole of this file has been read.
cmake_language(DEFER CALL wordmatter_write_registry registered.inc)

# The effects, in the order that hosts list them.
wordmatter_effect(dissolution)
wordmatter_effect(vapor inflation)
wordmatter_effect(sidechain strokes)
wordmatter_effect(thermal fluid)
wordmatter_effect(vortex)
wordmatter_effect(bounce)
wordmatter_effect(fire fluid)
wordmatter_effect(smoke fluid veils)
wordmatter_effect(ink fluid veils)
wordmatter_effect(frost)
wordmatter_effect(neon strokes)

wordmatter_effect(lightning strokes)
wordmatter_effect(chrome inflation)
wordmatter_effect(handwriting strokes)
wordmatter_effect(sand solids)
wordmatter_effect(shatter inflation solids)
wordmatter_effect(balloon bodies inflation solids strokes)
wordmatter_effect(topple bodies inflation solids strokes)
