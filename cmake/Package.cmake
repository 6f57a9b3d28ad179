# The .deb, which scripts/package makes.
set(WORDMATTER_MAINTAINER "The wordmatter authors" CACHE STRING "Who the .deb says has packaged it")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${WORDMATTER_MAINTAINER})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Plays text effects in a window, a terminal or a web page, and renders them to
video. With a C library and its headers, and frei0r plug-ins for video editors.")

# dpkg-shlibdeps finds the libraries. The rest are programs that it starts, and fonts for other scripts.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-color-emoji, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS fonts-noto-cjk)
set(CPACK_DEBIAN_PACKAGE_ENHANCES "kdenlive, melt, shotcut")

# For packages that link the library. CPack's own list would warn of each plug-in.
file(CONFIGURE OUTPUT debian/shlibs CONTENT "libwordmatter 0 wordmatter (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/shlibs)
include(CPack)
