wordmatter_test(media UNIT SOURCES image_test.cpp LINKS wordmatter_media)
