# These run the real program, as a user would.
wordmatter_program_tests()
