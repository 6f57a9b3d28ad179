foreach(name prefix deb fetch)
    add_test(NAME package.${name} COMMAND ${WORDMATTER_TEST_PYTHON} -B -m unittest -v test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    # Both kinds of installation write their list of files to the build folder.
    set_tests_properties(package.${name} PROPERTIES LABELS whole TIMEOUT 900 RESOURCE_LOCK install ENVIRONMENT
                         "WORDMATTER=$<TARGET_FILE:wordmatter>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/hosts")
endforeach()
