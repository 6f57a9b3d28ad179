# These run the real program, as a user would. The first Python on the PATH may not be the one that has jsonschema.
function(has_jsonschema result candidate)
    execute_process(COMMAND ${candidate} -c "import jsonschema" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(WORDMATTER_TEST_PYTHON python3 VALIDATOR has_jsonschema REQUIRED)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM files REPLACE "^test_|\\.py$" "" OUTPUT_VARIABLE names)
foreach(name ${names})
    add_test(NAME hosts.${name} COMMAND ${WORDMATTER_TEST_PYTHON} -B -m unittest -v test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(hosts.${name} PROPERTIES LABELS whole TIMEOUT 600
                                                  ENVIRONMENT WORDMATTER=$<TARGET_FILE:wordmatter>)
endforeach()
