cmake_minimum_required(VERSION 3.25)
project(wordmatter VERSION 0.1.0 LANGUAGES CXX)

option(WORDMATTER_TESTS "Build the tests" OFF)
option(WORDMATTER_WERROR "Treat warnings as errors" OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_package(PkgConfig REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)
include(cmake/Targets.cmake)

# In the order that data flows: each links only what stands before it.
foreach(folder core typeset kernel device effects stage platform hosts)
    add_subdirectory(src/${folder})
endforeach()
add_subdirectory(bench)

if(WORDMATTER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
