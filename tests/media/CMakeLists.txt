wordmatter_test(media UNIT SOURCES image_test.cpp LINKS wordmatter_media)
wordmatter_test(onsets SOURCES onsets_test.cpp LINKS wordmatter_media)
