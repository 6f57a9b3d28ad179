option(WORDMATTER_ONE_SIMD_TARGET "Compile kernels for SSE4 alone, which builds four times as fast" OFF)

add_library(wordmatter_lanes INTERFACE)
target_link_libraries(wordmatter_lanes INTERFACE wordmatter_highway)
# SSSE3 and AVX3_DL add build time and no speed. SVE and RVV vectors cannot be members of a class.
target_compile_definitions(wordmatter_lanes INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(WORDMATTER_ONE_SIMD_TARGET)
    target_compile_definitions(wordmatter_lanes INTERFACE HWY_COMPILE_ONLY_STATIC)
    if(NOT EMSCRIPTEN AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_options(wordmatter_lanes INTERFACE -march=westmere -maes)
    endif()
endif()
