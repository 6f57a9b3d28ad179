add_subdirectory(toolkit)
wordmatter_library(effects PORTABLE SOURCES registry.cpp PUBLIC wordmatter_toolkit)

# An effect is every .cpp and .glsl file in its folder, and defines `EffectInfo wm::NAME::info()`.
macro(wordmatter_effect name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    file(GLOB kernels CONFIGURE_DEPENDS ${name}/*.glsl)
    wordmatter_library(${name} PORTABLE SOURCES ${sources} PUBLIC wordmatter_toolkit)
    wordmatter_kernels(wordmatter_${name} wm::${name} ${kernels})
    target_link_libraries(wordmatter_effects PUBLIC wordmatter_${name})
    string(APPEND registered "WM_EFFECT(${name})\n")
endmacro()

# The registry, in the order that hosts list it.
wordmatter_effect(dissolution)
wordmatter_effect(vapor)
wordmatter_effect(sidechain)
wordmatter_effect(thermal)
wordmatter_effect(vortex)

file(CONFIGURE OUTPUT registered.inc CONTENT "${registered}")
