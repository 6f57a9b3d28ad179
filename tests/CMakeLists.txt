add_custom_target(unit_tests)

option(WORDMATTER_FUZZ "Build libFuzzer's targets in place of the tests" OFF)
if(WORDMATTER_PROGRAM)
    add_subdirectory(fuzz)
endif()
if(WORDMATTER_FUZZ)
    return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

# The first Python on the PATH may not be the one that has the tests' packages.
function(has_packages result candidate)
    execute_process(COMMAND ${candidate} -c "import av, jsonschema, numpy" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
unset(WORDMATTER_TEST_PYTHON CACHE)
find_program(WORDMATTER_TEST_PYTHON python3 VALIDATOR has_packages NO_CACHE REQUIRED)

# wordmatter_program_tests([PROPERTY VALUE...]) makes the test FOLDER.NAME of each test_NAME.py in the folder.
function(wordmatter_program_tests)
    if(NOT WORDMATTER_PROGRAM)
        return()
    endif()
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
    list(TRANSFORM files REPLACE "^test_|\\.py$" "" OUTPUT_VARIABLE names)
    # The threads of Tesseract and of NumPy would only spin.
    set(environment WORDMATTER=$<TARGET_FILE:wordmatter> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/hosts OMP_THREAD_LIMIT=1
                    OPENBLAS_NUM_THREADS=1)
    foreach(name ${names})
        add_test(NAME ${folder}.${name} COMMAND ${WORDMATTER_TEST_PYTHON} -B -m unittest -v test_${name}
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        set_tests_properties(${folder}.${name} PROPERTIES LABELS whole TIMEOUT 600 ENVIRONMENT "${environment}" ${ARGN})
    endforeach()
endfunction()

foreach(folder support core captions media device platform player effects sweep)
    add_subdirectory(${folder})
endforeach()
if(NOT WORDMATTER_PROGRAM)
    return()
endif()
foreach(folder terminal hosts api package manual)
    add_subdirectory(${folder})
endforeach()

# Never linked. It puts the web's host before g++'s warnings and clang-tidy.
file(GLOB web_host CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/hosts/wasm/*.cpp)
add_library(web_host OBJECT ${web_host} ${PROJECT_SOURCE_DIR}/src/device/cpu/workers_without_threads.cpp)
target_link_libraries(web_host PRIVATE wordmatter_player)
# Only a compiler for WebAssembly knows export_name.
target_compile_options(web_host PRIVATE -Wno-attributes)
