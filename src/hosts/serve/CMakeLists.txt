pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
wordmatter_library(
    serve
    SOURCES ${sources}
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu PkgConfig::Httplib PkgConfig::Glib)
