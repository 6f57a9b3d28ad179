find_package(GTest REQUIRED)
include(GoogleTest)
add_custom_target(unit_tests)

foreach(folder support core device platform stage effects hosts)
    add_subdirectory(${folder})
endforeach()
