pkg_check_modules(Subset REQUIRED IMPORTED_TARGET harfbuzz-subset)
wordmatter_library(
    page
    SOURCES font_subset.cpp ograf.cpp packed.cpp packed_fonts.cpp packed_pictures.cpp packed_track.cpp page.cpp
            scripts.cpp
    PUBLIC wordmatter_host_common
    PRIVATE wordmatter_cpu PkgConfig::Glib PkgConfig::Deflate PkgConfig::Pixbuf PkgConfig::Subset)
