
pkg_check_modules(Egl REQUIRED IMPORTED_TARGET GLOBAL egl)
wordmatter_library(egl SOURCES egl_context.cpp PUBLIC wordmatter_core PRIVATE PkgConfig::Egl)
