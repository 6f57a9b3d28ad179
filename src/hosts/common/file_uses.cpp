#include "hosts/common/file_uses.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>

#include "platform/text/font_file.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

// Each map leads from a file's identity_of() to the name that the user gave it.
struct Uses {
    std::map<std::string, std::string> inputs;
    std::map<std::string, std::string> outputs;
};

// Use it only while interrupts are held. It is never destroyed, since an Undo may run as the program exits.
Uses& uses() {
    static auto* const the_uses = new Uses;
    return *the_uses;
}

std::string identity_of(const struct stat& file) { return fmt::format("{}:{}", file.st_dev, file.st_ino); }

// Unlike fs::canonical, it follows a link to a file that does not exist yet.
fs::path behind_links(fs::path path) {
    constexpr int most_links = 40;  // the kernel's own limit
    for (int step = 0; step < most_links; ++step) {
        std::error_code not_a_link;
        const fs::path target = fs::read_symlink(path, not_a_link);
        if (not_a_link) break;
        path = path.parent_path() / target;
    }
    return path;
}

std::string as_output(const std::string& name) { return name == "-" ? "standard output" : name; }

Error refusal(const std::string& name, const std::string& other, std::string_view problem) {
    const std::string alias = other == name ? "" : fmt::format("is the same file as {}, and ", as_output(other));
    return bad_input(fmt::format("{}: {}{}", as_output(name), alias, problem));
}

}  // namespace

fs::path real_place(const std::string& name) {
    std::error_code error;
    const fs::path path = fs::weakly_canonical(fs::absolute(behind_links(name), error), error);
    return error ? fs::path(name) : path;
}

std::string identity_of(const std::string& name) {
    struct stat file {};
    if ((name == "-" ? fstat(STDOUT_FILENO, &file) : stat(name.c_str(), &file)) == 0) return identity_of(file);
    // A name such as new/../logo.png leads to a file once its folder has been made.
    const fs::path place = real_place(name);
    return stat(place.c_str(), &file) == 0 ? identity_of(file) : place.string();
}

void protect_input(const std::string& name) {
    struct stat file {};
    if (stat(name.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return;
    const auto hold = hold_interrupts();
    uses().inputs.emplace(identity_of(file), name == "-" ? "./-" : name);
}

Status check_output(const std::string& name) {
    const std::string identity = identity_of(name);
    // Any font file counts as an input, since a family's name or a fallback can lead to any font on the system.
    const bool is_font = text::is_font_file(real_place(name).filename().native());
    const auto hold = hold_interrupts();
    // An input that has since been deleted may have passed its inode on to a new file.
    if (const auto input = uses().inputs.find(identity);
        input != uses().inputs.end() && identity_of(input->second) == identity) {
        return refusal(name, input->second, "is an input, which would be lost; give the output another name");
    }
    if (const auto output = uses().outputs.find(identity); output != uses().outputs.end()) {
        return refusal(name, output->second, "two outputs both name it; give each its own");
    }
    if (is_font) return refusal(name, name, "is a font's name, and fonts are inputs; give the output another name");
    return {};
}

Result<Undo> claim_output(const std::string& name) {
    const auto hold = hold_interrupts();
    if (Status free = check_output(name); !free) return free.error();
    const std::string identity = identity_of(name);
    if (identity == identity_of("/dev/null")) return Undo();
    uses().outputs.emplace(identity, name);
    return Undo([identity] { uses().outputs.erase(identity); });
}

}  // namespace wm
