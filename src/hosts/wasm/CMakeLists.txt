add_executable(module bridge.cpp canvas_typesetter.cpp exports.cpp maths.cpp view.cpp ../common/straight.cpp)
# Calls to these arise as late as code generation, so the linker must see them as finished code.
set_source_files_properties(maths.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
target_link_libraries(module PRIVATE wordmatter_stage wordmatter_typeset wordmatter_media wordmatter_cpu wordmatter_gl
                                     wordmatter_lanes)
# With no script of Emscripten's: web/engine gives all that it imports.
set_target_properties(module PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(
    module PRIVATE --no-entry -sSTANDALONE_WASM -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sFILESYSTEM=0
    -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -sWASM_BIGINT)

# For the packed size. Packing the data, and inlining what is called once, make the module shorter but less regular.
# So does copying code into branches. Hints of alignment go too, since browsers do without them.
target_link_options(
    module PRIVATE -Wl,-mllvm,-inline-threshold=-10,-mllvm,-enable-pre=false,-mllvm,-enable-load-pre=false
    -Wl,-mllvm,-jump-threading-threshold=0
    -sBINARYEN_EXTRA_PASSES=--skip-pass=memory-packing,--one-caller-inline-max-function-size=0,-Oz,--dealign)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
foreach(step tune_vectors arrange_functions)
    set(script ${PROJECT_SOURCE_DIR}/cmake/${step}.py)
    set_property(TARGET module APPEND PROPERTY LINK_DEPENDS ${script})
    add_custom_command(
        TARGET module POST_BUILD
        COMMAND Python3::Interpreter ${script} ${PROJECT_BINARY_DIR}/module.wasm ${binaryen}/bin/wasm-opt --enable-simd
                --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-mutable-globals
        VERBATIM)
endforeach()
