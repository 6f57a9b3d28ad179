# The program, what it prints of itself, the manual and the web files. The plug-ins' folder installs those.
install(TARGETS wordmatter)
add_dependencies(wordmatter_installable wordmatter)

# Installs what `wordmatter ARGUMENTS...` prints.
function(install_printed destination)
    cmake_path(GET destination PARENT_PATH folder)
    cmake_path(GET destination FILENAME name)
    set(file ${PROJECT_BINARY_DIR}/printed/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
    add_custom_command(OUTPUT ${file} COMMAND wordmatter ${ARGN} > ${file} DEPENDS wordmatter VERBATIM)
    target_sources(wordmatter_installable PRIVATE ${file})
    install(FILES ${file} DESTINATION ${folder})
endfunction()

install_printed(share/wordmatter/scene.schema.json schema)
install_printed(share/man/man1/wordmatter.1 manual)
install_printed(share/bash-completion/completions/wordmatter completions bash)
install_printed(share/zsh/vendor-completions/_wordmatter completions zsh)
install_printed(share/fish/vendor_completions.d/wordmatter.fish completions fish)

install(FILES CHANGELOG.md DESTINATION share/doc/wordmatter)
install(DIRECTORY docs examples DESTINATION share/doc/wordmatter PATTERN node_modules EXCLUDE PATTERN build EXCLUDE)

set(WORDMATTER_WEB_FILES ${PROJECT_SOURCE_DIR}/web/dist CACHE PATH "What `scripts/build web` has written")
install(DIRECTORY ${WORDMATTER_WEB_FILES}/ DESTINATION share/wordmatter/web OPTIONAL)
install(FILES node_modules/tweakpane/LICENSE.txt DESTINATION share/doc/wordmatter/licences RENAME tweakpane OPTIONAL)
install(CODE "if(NOT EXISTS [[${WORDMATTER_WEB_FILES}/wordmatter.js]])
    message(NOTICE [[The web module is not built, so page, gallery, studio and overlay will not work. Run `scripts/build web` first.]])
endif()")
