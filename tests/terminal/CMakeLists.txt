# These run the real program on a pty.
wordmatter_program_tests()
