add_executable(module bridge.cpp canvas_typesetter.cpp exports.cpp view.cpp)
target_link_libraries(module PRIVATE wordmatter_stage wordmatter_typeset wordmatter_cpu wordmatter_gl)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set_target_properties(module PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${imports})
# No eval, so that it runs under a strict content security policy.
target_link_options(
    module PRIVATE --no-entry --js-library=${imports} -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -sTEXTDECODER=2
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0
    -sGL_POOL_TEMP_BUFFERS=0 -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sMIN_SAFARI_VERSION=160400 -sMIN_CHROME_VERSION=99 -sMIN_FIREFOX_VERSION=115)
