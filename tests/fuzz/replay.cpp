// Stands in for libFuzzer in the ordinary tests: tries each file of a folder, and each of its beginnings.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

#include "fuzz/fuzz.hpp"

int main(int argc, char** argv) {
    wm::check(argc == 2 && !std::filesystem::is_empty(argv[1]), "the argument is a folder of inputs");
    for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
        std::fprintf(stderr, "%s\n", entry.path().c_str());
        std::ifstream file(entry.path(), std::ios::binary);
        const std::vector<char> whole{std::istreambuf_iterator<char>(file), {}};
        for (auto end = whole.end(); end != whole.begin(); --end) {
            const std::vector<char> bytes(whole.begin(), end);  // a copy, so that ASan sees a read past its end
            wm::try_input({bytes.data(), bytes.size()});
        }
    }
}
