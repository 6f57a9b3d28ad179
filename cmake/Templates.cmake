# Writes each scene file of a folder as an initialiser of wm::Template: cmake -DFOLDER=... -DOUTPUT=FILE -P Templates.cmake
cmake_minimum_required(VERSION 3.25)

file(GLOB files ${FOLDER}/*.json)
foreach(file ${files})
    cmake_path(GET file STEM name)
    file(READ ${file} json)
    string(APPEND text "Template{\"${name}\", R\"json(${json})json\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
