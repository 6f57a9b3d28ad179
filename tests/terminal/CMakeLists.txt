# These run the real program on a pty. The first Python on the PATH may not be the one that has numpy.
function(has_numpy result candidate)
    execute_process(COMMAND ${candidate} -c "import numpy" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(WORDMATTER_TERMINAL_PYTHON python3 VALIDATOR has_numpy REQUIRED)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM files REPLACE "^test_|\\.py$" "" OUTPUT_VARIABLE names)
foreach(name ${names})
    add_test(NAME terminal.${name} COMMAND ${WORDMATTER_TERMINAL_PYTHON} -B -m unittest -v test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(
        terminal.${name} PROPERTIES LABELS whole TIMEOUT 600
        ENVIRONMENT "WORDMATTER=$<TARGET_FILE:wordmatter>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/hosts;OMP_THREAD_LIMIT=1")
endforeach()
