cmake_minimum_required(VERSION 3.25)
project(title LANGUAGES CXX)

find_package(wordmatter 0.1 REQUIRED)
find_package(SDL2 REQUIRED)
add_executable(title title.cpp)
target_compile_features(title PRIVATE cxx_std_17)
target_link_libraries(title PRIVATE wordmatter::wordmatter SDL2::SDL2)
