wordmatter_library(page SOURCES packed.cpp page.cpp PUBLIC wordmatter_host_common PRIVATE wordmatter_cpu PkgConfig::Glib)
