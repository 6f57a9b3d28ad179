// Files for a test, and checks on errors about them.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm {

class ScratchFolder {
  public:
    ScratchFolder() {
        std::string name = testing::TempDir() + "wordmatter-XXXXXX";
        check(mkdtemp(name.data()) != nullptr, "cannot make a scratch folder");
        path = name;
    }
    ~ScratchFolder() { std::filesystem::remove_all(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    // Gives the file's whole name.
    std::string write(const std::string& name, std::string_view bytes) const {
        const std::filesystem::path file = path / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

    std::filesystem::path path;
};

// The message of a result that must be one line about bad input.
template <typename T>
std::string refusal(const Result<T>& result) {
    if (result) return "(accepted)";
    EXPECT_EQ(result.error().kind, Error::Kind::bad_input);
    EXPECT_THAT(result.error().message, testing::Not(testing::HasSubstr("\n")));
    return result.error().message;
}

}  // namespace wm
