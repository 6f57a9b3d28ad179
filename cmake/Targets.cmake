# The kinds of target that the folders declare.

add_library(wordmatter_options INTERFACE)
target_compile_features(wordmatter_options INTERFACE cxx_std_20)
target_include_directories(wordmatter_options INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/src)
# Contraction would let AVX2 and SSE4 round differently, and frames must not depend on the instruction set.
target_compile_options(wordmatter_options INTERFACE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                                                    $<$<BOOL:${WORDMATTER_WERROR}>:-Werror>)
# g++ 12 sees uninitialised members in every std::variant that it moves.
target_compile_options(wordmatter_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# wordmatter_library(NAME [PORTABLE] SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes wordmatter_NAME.
# A PORTABLE one must also compile to WebAssembly, so it gets no exceptions.
function(wordmatter_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "PORTABLE" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(wordmatter_${name} STATIC ${arg_SOURCES})
    target_link_libraries(wordmatter_${name} PUBLIC wordmatter_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(arg_PORTABLE)
        target_compile_options(wordmatter_${name} PRIVATE -fno-exceptions)
    endif()
endfunction()

set(glsl_text ${PROJECT_SOURCE_DIR}/cmake/glsl_text.py)

# wordmatter_glsl(TARGET NAMESPACE HEADER FILE.glsl...) makes a header with each file as a string of the same name.
function(wordmatter_glsl target namespace header)
    set(generator ${PROJECT_SOURCE_DIR}/cmake/embed_glsl.py)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE files)
    add_custom_command(
        OUTPUT ${header}
        COMMAND Python3::Interpreter -B ${generator} --namespace ${namespace} --output ${header} ${files}
        DEPENDS ${generator} ${glsl_text} ${files}
        COMMENT "Embedding GLSL for ${namespace}"
        VERBATIM COMMAND_EXPAND_LISTS)
    target_sources(${target} PRIVATE ${header})
endfunction()

# wordmatter_kernels(TARGET NAMESPACE FILE.glsl...) compiles kernels into a target. Code beside the files includes
# "FOLDER/kernels.hpp". They are also checked as GLSL where glslangValidator is installed.
function(wordmatter_kernels target namespace)
    set(generator ${PROJECT_SOURCE_DIR}/cmake/generate_kernels.py)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]" OUTPUT_VARIABLE files)
    list(GET files 0 first)
    cmake_path(RELATIVE_PATH first BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET first PARENT_PATH folder)
    set(output ${PROJECT_BINARY_DIR}/${folder}/kernels)
    find_program(WORDMATTER_GLSLANG glslangValidator)
    if(WORDMATTER_GLSLANG)
        set(validation --validator ${WORDMATTER_GLSLANG})
    endif()
    add_custom_command(
        OUTPUT ${output}.cpp ${output}.hpp
        COMMAND Python3::Interpreter -B ${generator} --namespace ${namespace} --output ${output}
                --root ${PROJECT_SOURCE_DIR}/src ${validation} ${files}
        DEPENDS ${generator} ${glsl_text} ${PROJECT_SOURCE_DIR}/cmake/check_glsl.py ${files}
                ${PROJECT_SOURCE_DIR}/src/kernel/prelude.glsl ${PROJECT_SOURCE_DIR}/src/kernel/marks.glsl
        DEPFILE ${output}.d
        COMMENT "Generating kernels for ${namespace}"
        VERBATIM COMMAND_EXPAND_LISTS)
    target_sources(${target} PRIVATE ${output}.cpp ${output}.hpp)
    target_link_libraries(${target} PRIVATE wordmatter_lanes)
    # Kernels hold no references, and watching the scope of each temporary would keep them all out of registers.
    if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize=address)
        set_source_files_properties(${output}.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)
    endif()
endfunction()

# wordmatter_effect_library(NAME ROOT) makes wordmatter_NAME from every .cpp and .glsl file in ROOT/effects/NAME, which
# defines `EffectInfo wm::NAME::info()`.
function(wordmatter_effect_library name root)
    file(GLOB sources CONFIGURE_DEPENDS ${root}/effects/${name}/*.cpp)
    file(GLOB kernels CONFIGURE_DEPENDS ${root}/effects/${name}/*.glsl)
    if(NOT name MATCHES "^[a-z][a-z0-9_]*$" OR NOT sources)
        message(FATAL_ERROR "The effect ${name} needs a lower-case name, and a .cpp file in ${root}/effects/${name}")
    endif()
    wordmatter_library(${name} PORTABLE SOURCES ${sources} PUBLIC wordmatter_toolkit)
    if(kernels)
        wordmatter_kernels(wordmatter_${name} wm::${name} ${kernels})
    endif()
endfunction()

# wordmatter_write_registry(FILE [NAME...]) lists the registered effects, and any more, for effects/registry.cpp.
function(wordmatter_write_registry file)
    get_property(names GLOBAL PROPERTY WORDMATTER_EFFECTS)
    list(APPEND names ${ARGN})
    list(REMOVE_DUPLICATES names)
    list(JOIN names ")\nWM_EFFECT(" lines)
    file(CONFIGURE OUTPUT ${file} CONTENT "WM_EFFECT(${lines})\n")
endfunction()

# wordmatter_test(NAME [UNIT] SOURCES ... LINKS ...) makes the GoogleTest program NAME_tests.
# UNIT ones are quick enough to run under the sanitizers as well.
function(wordmatter_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "UNIT" "" "SOURCES;LINKS")
    add_executable(${name}_tests ${arg_SOURCES} ${PROJECT_SOURCE_DIR}/tests/support/leak_suppressions.cpp)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE wordmatter_options ${arg_LINKS} GTest::gmock_main)
    # Tests spend their time in the engine, and optimising them would double the build.
    target_compile_options(${name}_tests PRIVATE -O1)
    set(label whole)
    if(arg_UNIT)
        set(label unit)
        add_dependencies(unit_tests ${name}_tests)
    endif()
    set(properties LABELS ${label} ENVIRONMENT OMP_THREAD_LIMIT=1)
    if(CMAKE_CROSSCOMPILING)
        # An emulator is slow to start a program, so all of a program's tests run in one process.
        add_test(NAME ${name} COMMAND ${name}_tests)
        set_tests_properties(${name} PROPERTIES ${properties} TIMEOUT 3600)
    else()
        gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                             PROPERTIES ${properties} TIMEOUT 600)
    endif()
endfunction()
