# One instruction set builds four times as fast as all of them, and every one gives the same bytes.
set(WORDMATTER_SIMD all CACHE STRING "The instruction sets that kernels are compiled for: all, native or sse4")
set_property(CACHE WORDMATTER_SIMD PROPERTY STRINGS all native sse4)

# The flags are named, and not left to -march=native, so that a compiler's cache cannot serve another machine's code.
function(find_native_flags result)
    include(CheckCXXSymbolExists)
    set(CMAKE_REQUIRED_FLAGS -march=native)
    set(CMAKE_REQUIRED_QUIET ON)
    foreach(feature AES AVX2 AVX512VL)
        unset(has_${feature} CACHE)
        check_cxx_symbol_exists(__${feature}__ "" has_${feature})
    endforeach()
    if(has_AES AND has_AVX512VL)
        set(${result} -march=x86-64-v4 -maes -mpclmul PARENT_SCOPE)
    elseif(has_AES AND has_AVX2)
        set(${result} -march=x86-64-v3 -maes -mpclmul PARENT_SCOPE)
    elseif(has_AES)
        set(${result} -march=westmere -maes PARENT_SCOPE)
    endif()
endfunction()

add_library(wordmatter_lanes INTERFACE)
target_link_libraries(wordmatter_lanes INTERFACE wordmatter_highway)
# SSSE3 and AVX3_DL add build time and no speed. SVE and RVV vectors cannot be members of a class.
target_compile_definitions(wordmatter_lanes INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(NOT WORDMATTER_SIMD MATCHES "^(all|native|sse4)$")
    message(FATAL_ERROR "WORDMATTER_SIMD is \"${WORDMATTER_SIMD}\"; use all, native or sse4")
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    # Every 64-bit ARM processor has NEON, so there is nothing to choose. Highway 1.0 marks its NEON code "+crypto", and
    # GCC inlines it into implicit constructors only if they have that mark too. No kernel uses those instructions.
    target_compile_definitions(wordmatter_lanes INTERFACE HWY_COMPILE_ONLY_STATIC)
    target_compile_options(wordmatter_lanes INTERFACE -march=armv8-a+crypto)
elseif(NOT WORDMATTER_SIMD STREQUAL all)
    target_compile_definitions(wordmatter_lanes INTERFACE HWY_COMPILE_ONLY_STATIC)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND WORDMATTER_SIMD STREQUAL sse4)
        set(simd_flags -march=westmere -maes)
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        find_native_flags(simd_flags)
    endif()
    target_compile_options(wordmatter_lanes INTERFACE ${simd_flags})
endif()
