# A core, and a module for each effect. An effect's module holds its folder and the parts that it names, and imports all
# else from the core, whose memory it shares. web/engine/linker.ts joins them in the page.
set(folder ${PROJECT_BINARY_DIR}/modules)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${folder})
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
# Above -O0, Clang runs any wasm-opt on the PATH, and the modules would depend on the machine. lld optimises anyway.
add_link_options(-O0 -Wno-unused-command-line-argument LINKER:--strip-all)

get_property(effects GLOBAL PROPERTY WORDMATTER_EFFECTS)
foreach(effect ${effects})
    set(module wordmatter-${effect})
    add_executable(${module} effect_module.cpp)
    target_compile_definitions(${module} PRIVATE WM_EFFECT=${effect})
    target_link_libraries(${module} PRIVATE wordmatter_options)
    target_compile_options(${module} PRIVATE -fPIC)
    get_property(parts TARGET wordmatter_${effect} PROPERTY WORDMATTER_PARTS)
    foreach(part ${effect} ${parts})
        target_sources(${module} PRIVATE $<TARGET_OBJECTS:wordmatter_${part}>)
        target_compile_options(wordmatter_${part} PRIVATE -fPIC)
    endforeach()
    target_link_options(${module} PRIVATE -nostdlib -shared
                        LINKER:--no-entry,--experimental-pic,-Bsymbolic,--unresolved-symbols=import-dynamic)
    list(APPEND modules ${module})
    list(APPEND module_files $<TARGET_FILE:${module}>)
endforeach()

set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
set(list_exports ${PROJECT_SOURCE_DIR}/cmake/list_exports.mjs)
set(declarations ${PROJECT_SOURCE_DIR}/web/engine/exports.ts)
add_custom_command(
    OUTPUT ${exports}
    COMMAND node ${list_exports} ${declarations} ${module_files} > ${exports}
    DEPENDS ${list_exports} ${declarations} ${modules}
    COMMENT "Listing what the page and the effects need of the core"
    VERBATIM)

add_executable(wordmatter bridge.cpp canvas_typesetter.cpp editing.cpp effect_names.cpp exports.cpp page_layout.cpp
                          page_view.cpp ../common/straight.cpp ${exports})
target_link_libraries(wordmatter PRIVATE wordmatter_player wordmatter_typeset wordmatter_media wordmatter_cpu wordmatter_gl
                                         wordmatter_lanes)
set_target_properties(wordmatter PROPERTIES LINK_DEPENDS ${exports})
# What is undefined comes from web/engine. Addresses stay under 2 GB, since JavaScript takes them as signed numbers.
target_link_options(
    wordmatter PRIVATE -mexec-model=reactor @${exports} LINKER:--export-table,--growable-table
    LINKER:--import-undefined,--stack-first,-z,stack-size=524288,--max-memory=2147483648)

find_program(WORDMATTER_WASM_OPT wasm-opt REQUIRED)
set(tune_vectors ${PROJECT_SOURCE_DIR}/cmake/tune_vectors.py)
foreach(module wordmatter ${modules})
    set_property(TARGET ${module} APPEND PROPERTY LINK_DEPENDS ${tune_vectors})
    add_custom_command(TARGET ${module} POST_BUILD
                       COMMAND Python3::Interpreter -B ${tune_vectors} ${WORDMATTER_WASM_OPT} $<TARGET_FILE:${module}> VERBATIM)
endforeach()
