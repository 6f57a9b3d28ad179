wordmatter_library(page SOURCES packed.cpp page.cpp scripts.cpp PUBLIC wordmatter_host_common PRIVATE wordmatter_cpu PkgConfig::Glib PkgConfig::Deflate)
