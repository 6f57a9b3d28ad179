# These run the real program, as a user would.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM files REPLACE "^test_|\\.py$" "" OUTPUT_VARIABLE names)
foreach(name ${names})
    add_test(NAME hosts.${name} COMMAND ${WORDMATTER_TEST_PYTHON} -B -m unittest -v test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(hosts.${name} PROPERTIES LABELS whole TIMEOUT 600
                                                  ENVIRONMENT WORDMATTER=$<TARGET_FILE:wordmatter>)
endforeach()
