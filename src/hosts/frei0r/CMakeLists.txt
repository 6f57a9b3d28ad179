find_path(WORDMATTER_FREI0R_HEADERS frei0r.h)
if(NOT WORDMATTER_FREI0R_HEADERS)
    message(NOTICE "frei0r.h is missing, so the plug-ins for video editors will not be built")
    return()
endif()

add_compile_definitions(WORDMATTER_MAJOR_VERSION=${PROJECT_VERSION_MAJOR} WORDMATTER_MINOR_VERSION=${PROJECT_VERSION_MINOR})
wordmatter_library(frei0r_controls SOURCES controls.cpp PUBLIC wordmatter::wordmatter)
wordmatter_library(frei0r_templates SOURCES template_forms.cpp PUBLIC wordmatter_frei0r_controls PRIVATE wordmatter_platform)
add_library(wordmatter_frei0r OBJECT host_clock.cpp instance.cpp plugin.cpp shared_player.cpp)
target_link_libraries(wordmatter_frei0r PUBLIC wordmatter_frei0r_controls)
target_include_directories(wordmatter_frei0r SYSTEM PRIVATE ${WORDMATTER_FREI0R_HEADERS})

# Hosts look in lib/ or lib64/, never in an architecture's own folder.
string(REGEX MATCH "^lib(64)?" plugin_folder ${CMAKE_INSTALL_LIBDIR})
string(APPEND plugin_folder /frei0r-1)
file(RELATIVE_PATH way_to_library /${plugin_folder} /${CMAKE_INSTALL_LIBDIR})

# wordmatter_plugin(TARGET NAME FOLDER) makes FOLDER/wordmatter_NAME.so. NAME is an effect's, or "template".
function(wordmatter_plugin plugin name folder)
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    if(name STREQUAL template)
        set(controls "template_controls()")
    else()
        set(controls "Controls(wordmatter::find_effect(\"${name}\"))")
    endif()
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT [[
#include "hosts/frei0r/template_forms.hpp"
namespace wm::frei0r { Controls plugin_controls() { return @controls@; } }
]] @ONLY)
    add_library(${plugin} MODULE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${plugin} PRIVATE wordmatter_frei0r)
    target_link_options(${plugin} PRIVATE LINKER:--version-script=${exports},--no-undefined,-z,nodelete)
    set_target_properties(${plugin} PROPERTIES PREFIX "" OUTPUT_NAME wordmatter_${name} LINK_DEPENDS ${exports}
                                               EXPORT_COMPILE_COMMANDS OFF LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()

get_property(effects GLOBAL PROPERTY WORDMATTER_EFFECTS)
foreach(name ${effects} template)
    set(plugin wordmatter_frei0r_${name})
    wordmatter_plugin(${plugin} ${name} ${PROJECT_BINARY_DIR}/frei0r-1)
    set_target_properties(${plugin} PROPERTIES INSTALL_RPATH $ORIGIN/${way_to_library})
    install(TARGETS ${plugin} DESTINATION ${plugin_folder})
    add_dependencies(wordmatter_installable ${plugin})
endforeach()
target_link_libraries(wordmatter_frei0r_template PRIVATE wordmatter_frei0r_templates)

add_executable(describe_plugins describe.cpp)
target_link_libraries(describe_plugins PRIVATE wordmatter_frei0r_templates fmt::fmt)
set(descriptions ${PROJECT_BINARY_DIR}/editors)
add_custom_command(
    OUTPUT ${descriptions}.complete
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${descriptions}
    COMMAND describe_plugins ${descriptions}
    COMMAND ${CMAKE_COMMAND} -E touch ${descriptions}.complete
    DEPENDS describe_plugins wordmatter_shared
    COMMENT "Describing the plug-ins for Kdenlive and MLT"
    VERBATIM)
add_custom_target(wordmatter_plugin_descriptions DEPENDS ${descriptions}.complete)
add_dependencies(wordmatter_installable wordmatter_plugin_descriptions)
install(DIRECTORY ${descriptions}/ DESTINATION share)
