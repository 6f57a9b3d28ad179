// What LeakSanitizer passes over. Every test program has this file.

// fontconfig keeps offsets in place of pointers, so the patterns that it still holds look lost.
extern "C" __attribute__((visibility("default"))) const char* __lsan_default_suppressions() {
    return "leak:libfontconfig.so\n";
}

// GCC 12's leak checker guesses the bounds of a loaded library's thread-local storage, such as Mesa's, and now and then
// crashes on a wrong guess. It finds that storage through the loader's allocations anyway.
extern "C" __attribute__((visibility("default"))) const char* __asan_default_options() {
    return "intercept_tls_get_addr=0";
}
