wordmatter_library(page SOURCES page.cpp PUBLIC wordmatter_host_common PRIVATE wordmatter_cpu wordmatter_serve PkgConfig::Glib)
