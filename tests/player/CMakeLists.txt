wordmatter_library(test_players SOURCES any_scene.cpp bare_player.cpp long_run.cpp PUBLIC wordmatter_test_rig)
target_compile_options(wordmatter_test_players PRIVATE -O1)

# A linker that has this object never takes the library's own registry.
wordmatter_effect_library(plain ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(wordmatter_plain PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
wordmatter_write_registry(effects/registered.inc plain)
add_library(plain_registry OBJECT ${PROJECT_SOURCE_DIR}/src/effects/registry.cpp)
target_include_directories(plain_registry PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(plain_registry PUBLIC wordmatter_plain wordmatter_effects)
set_target_properties(plain_registry PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

wordmatter_test(player UNIT SOURCES scene_player_test.cpp LINKS wordmatter_test_rig)
wordmatter_test(properties UNIT SOURCES properties_test.cpp LINKS plain_registry wordmatter_test_players)
wordmatter_test(registry SOURCES clips_test.cpp flashes_test.cpp layers_test.cpp looks_test.cpp repeatable_test.cpp styles_test.cpp
                                 weeks_test.cpp LINKS wordmatter_test_players)
wordmatter_test(timing SOURCES colours_test.cpp legibility_test.cpp loops_test.cpp overlays_test.cpp sources_test.cpp timing_test.cpp titles_test.cpp
                LINKS plain_registry wordmatter_test_rig)
target_compile_definitions(player_tests PRIVATE WORDMATTER_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")

# For scripts/soak, and not for CTest.
add_executable(soak soak.cpp)
target_link_libraries(soak PRIVATE wordmatter_test_players GTest::gtest_main)
target_compile_options(soak PRIVATE -O1)
