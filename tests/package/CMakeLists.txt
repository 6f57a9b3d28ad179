# Both kinds of installation write their list of files to the build folder.
wordmatter_program_tests(TIMEOUT 900 RESOURCE_LOCK install)
