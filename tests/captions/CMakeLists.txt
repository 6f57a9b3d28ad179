wordmatter_test(captions UNIT SOURCES paging_test.cpp LINKS wordmatter_captions)
