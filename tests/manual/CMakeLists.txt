# An installation writes its list of files to the build folder.
wordmatter_program_tests(RESOURCE_LOCK install
                         ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/terminal)
