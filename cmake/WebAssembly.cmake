# The toolchain of the web build: Clang and lld, with the WASI builds of libc and libc++.
set(WORDMATTER_WEB TRUE)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)

find_program(CMAKE_CXX_COMPILER NAMES clang++-19 clang++ REQUIRED)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# The features are those of the oldest browsers that the element supports, whatever this Clang takes for granted.
string(JOIN " " CMAKE_CXX_FLAGS_INIT -stdlib=libc++ -mcpu=mvp -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
       -mmutable-globals -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors)
# The system's ar cannot index WebAssembly, and lld needs no index.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcS <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
