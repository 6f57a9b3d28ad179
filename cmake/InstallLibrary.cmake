# The library, its fonts, and what lets a build find it. No installed file names the prefix, so that it can be moved.
# src/platform/data_folders.hpp finds share/wordmatter.
include(CMakePackageConfigHelpers)

install(TARGETS wordmatter_shared EXPORT wordmatter INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/wordmatter TYPE INCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/fonts DESTINATION share/wordmatter OPTIONAL PATTERN ".*" EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wordmatter)
install(EXPORT wordmatter NAMESPACE wordmatter:: FILE wordmatterConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(wordmatterConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/wordmatterConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH way_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT wordmatter.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@way_to_headers@

Name: wordmatter
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Libs: -L${libdir} -lwordmatter
Cflags: -I${includedir}
]])
install(FILES ${PROJECT_BINARY_DIR}/wordmatter.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Ours, and those of the libraries whose headers are compiled in, where the system keeps them as Debian does.
install(FILES LICENSE DESTINATION share/doc/wordmatter RENAME copyright)
install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION share/doc/wordmatter/licences RENAME budoux OPTIONAL)
foreach(package libcli11-dev libfmt-dev libhwy-dev nlohmann-json3-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/wordmatter/licences RENAME ${package} OPTIONAL)
endforeach()
