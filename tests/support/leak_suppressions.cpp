// What LeakSanitizer passes over. Every test program has this file.

// fontconfig keeps offsets in place of pointers, so the patterns that it still holds look lost.
extern "C" __attribute__((visibility("default"))) const char* __lsan_default_suppressions() {
    return "leak:libfontconfig.so\n";
}
