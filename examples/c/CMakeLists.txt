cmake_minimum_required(VERSION 3.25)
project(poster LANGUAGES C)

find_package(wordmatter 0.1 REQUIRED)
find_package(PNG REQUIRED)
add_executable(poster poster.c)
target_link_libraries(poster PRIVATE wordmatter::wordmatter PNG::PNG)
