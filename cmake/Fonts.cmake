# Fetches the bundled fonts and their licences from npm: cmake -DFONT_DIR=FOLDER -DSTAMP=FILE -P Fonts.cmake
# A failure is only a warning, since the system's fonts can serve. STAMP is then left out, so the next build tries again.
cmake_minimum_required(VERSION 3.25)

# Puts the files of NAME@VERSION that match the globs in FOLDER, whole or not at all.
function(fetch package sha256 folder)
    if(EXISTS ${FONT_DIR}/${folder})
        return()
    endif()
    set(scratch ${FONT_DIR}/.download)
    file(REMOVE_RECURSE ${scratch})
    file(MAKE_DIRECTORY ${scratch})
    execute_process(COMMAND npm pack --loglevel=error --ignore-scripts --prefer-offline --fetch-retries=0 ${package}
                    WORKING_DIRECTORY ${scratch} TIMEOUT 120 OUTPUT_QUIET ERROR_VARIABLE complaint RESULT_VARIABLE status)
    string(REGEX MATCH "[^\n]+" complaint "${complaint}${status}")
    set(complaint "npm pack failed (${complaint})")
    file(GLOB archive ${scratch}/*.tgz)
    if(archive)
        file(SHA256 ${archive} found)
        set(complaint "its SHA-256 is ${found}, not ${sha256}")
    endif()

    if(archive AND found STREQUAL sha256)
        file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${scratch})
        list(TRANSFORM ARGN PREPEND ${scratch}/package/ OUTPUT_VARIABLE patterns)
        file(GLOB files ${patterns})
        file(COPY ${files} DESTINATION ${scratch}/${folder})
        file(RENAME ${scratch}/${folder} ${FONT_DIR}/${folder})
    else()
        message(NOTICE "warning: the system's fonts will stand in for ${package}: ${complaint}")
        set(is_complete FALSE PARENT_SCOPE)
    endif()
    file(REMOVE_RECURSE ${scratch})
endfunction()

set(is_complete TRUE)
fetch(@expo-google-fonts/anton@0.4.2 ea9320152f74c151575a49d8712011ec49681e5008db71df5a8cad94ae88133b
      anton */*.ttf LICENSE_FONT)
fetch(@expo-google-fonts/cinzel@0.4.2 c01fd783d36a3df887d78bba982691dfea1f96c23aad2df03fbc9dfc17e1c44d
      cinzel */*.ttf LICENSE_FONT)
fetch(@expo-google-fonts/dancing-script@0.4.2 b0468b3ab5c79df6ef599349a283ffd342d3caf5d7ead9a41520767499627130
      dancing-script */*.ttf LICENSE_FONT)
fetch(@expo-google-fonts/manrope@0.4.2 78d86e382a576bdbcf5103118c70e51883fe338575a89a2a048bd2509d0ee553
      manrope */*.ttf LICENSE_FONT)
fetch(@fontsource-variable/recursive@5.3.0 88822854c20645271cb62dc51460a6ac3b64bf8243fee9098f9ac2f049120f2b
      recursive-variable files/*-full-normal.woff2 LICENSE)
# These fixed weights load faster than the variable font. Their package has no licence file, so they are taken only
# along with the variable font's.
if(EXISTS ${FONT_DIR}/recursive-variable)
    fetch(@expo-google-fonts/recursive@0.2.3 90ce128f52e0ce278c444d2cec05e6521ac349ea33e65620290207c221279417
          recursive *.ttf)
endif()
if(EXISTS ${FONT_DIR}/recursive)
    file(COPY ${FONT_DIR}/recursive-variable/LICENSE DESTINATION ${FONT_DIR}/recursive)
endif()
if(is_complete)
    file(TOUCH ${STAMP})
endif()
