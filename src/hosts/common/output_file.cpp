#include "hosts/common/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <optional>

#include "hosts/common/console.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

// /dev/stdout may lead to a plain file that the shell holds open, which must not be renamed over.
std::optional<int> standard_stream(const std::string& name) {
    if (name == "-") return STDOUT_FILENO;
    struct stat named {};
    if (stat(name.c_str(), &named) != 0) return std::nullopt;
    for (const int number : {STDOUT_FILENO, STDERR_FILENO}) {
        struct stat open {};
        if (fstat(number, &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino) return number;
    }
    return std::nullopt;
}

}  // namespace

Status publish(OutputFile file) {
    std::vector<OutputFile> files;
    files.push_back(std::move(file));
    return publish(std::move(files));
}

bool names_a_stream(const std::string& name) {
    std::error_code ignored;
    return standard_stream(name) || fs::is_other(name, ignored);
}

Result<Undo> make_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> missing;
    for (fs::path path = folder; path.has_relative_path() && !fs::exists(path, error); path = path.parent_path()) {
        missing.push_back(path);
    }
    const auto hold = hold_interrupts();
    Undo remove([missing] {
        for (const fs::path& path : missing) rmdir(path.c_str());
    });
    if (missing.empty()) return remove;
    fs::create_directories(folder, error);
    if (error) return system_failure(folder.string(), "make this folder", error.value());
    return remove;
}

Result<OutputFile> OutputFile::open(const std::string& name) {
    auto claim = claim_output(name);
    if (!claim) return claim.error();
    auto output = open_unchecked(name);
    if (output) output->claim_ = std::move(*claim);
    return output;
}

Result<OutputFile> OutputFile::open_frame(const std::string& name) {
    if (Status free = check_output(name); !free) return free.error();
    return open_unchecked(name);
}

Result<OutputFile> OutputFile::open_unchecked(const std::string& name) {
    std::error_code ignored;
    if (name.ends_with('/') || fs::is_directory(name, ignored)) return bad_input(name + ": is a folder; name a file");

    OutputFile output;
    output.name_ = name == "-" ? "standard output" : name;
    int code = 0;
    if (names_a_stream(name)) {
        const auto stream = standard_stream(name);
        const int number = stream ? fcntl(*stream, F_DUPFD_CLOEXEC, 0) : ::open(name.c_str(), O_WRONLY | O_CLOEXEC);
        if (number < 0) code = errno;
        output.file_ = Descriptor(number);
    } else {
        code = output.start_draft(name);
    }
    if (Status opened = output.outcome(code); !opened) return opened.error();
    return output;
}

int OutputFile::start_draft(const std::string& name) {
    struct stat earlier {};
    replaces_ = stat(name.c_str(), &earlier) == 0;
    if (!replaces_ && errno != ENOENT) return errno;
    // Renaming the draft over a write-protected file would succeed, so the protection is checked here.
    if (replaces_ && access(name.c_str(), W_OK) != 0) return errno;

    std::error_code ignored;
    destination_ = fs::is_symlink(name, ignored) ? real_place(name).string() : name;
    const fs::path folder = fs::path(destination_).parent_path();
    drafts_ = Drafts::in(folder.empty() ? "." : folder);
    draft_ = drafts_->next_name();

    const auto hold = hold_interrupts();
    const int number = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (number < 0) return errno;
    file_ = Descriptor(number);
    remove_draft_ = Undo([draft = draft_] { unlink(draft.c_str()); });
    if (replaces_) fchmod(number, earlier.st_mode & 0777U);
    return 0;
}

std::uintmax_t OutputFile::size() const {
    std::error_code none;
    const std::uintmax_t bytes = fs::file_size(draft_, none);
    return none ? 0 : bytes;
}

Status OutputFile::write(std::string_view bytes) { return outcome(file_.write(bytes)); }

Status OutputFile::close() { return outcome(file_.close()); }

Status OutputFile::outcome(int code) const {
    if (code == 0) return {};
    return code == EPIPE ? failure("") : system_failure(name_, "write", code);
}

Status publish(std::vector<OutputFile> files) {
    for (OutputFile& file : files) {
        if (Status closed = file.close(); !closed) return closed;
    }

    // Files that replace nothing are renamed first. Only they can fail for lack of room in a folder, and only they can
    // be undone.
    const auto hold = hold_interrupts();
    std::vector<Undo> take_back;
    for (const bool replacing : {false, true}) {
        for (OutputFile& file : files) {
            if (file.draft_.empty() || file.replaces_ != replacing) continue;
            if (rename(file.draft_.c_str(), file.destination_.c_str()) != 0) return file.outcome(errno);
            file.remove_draft_.dismiss();
            if (!replacing) take_back.emplace_back([&file] { unlink(file.destination_.c_str()); });
        }
    }
    for (Undo& undo : take_back) undo.dismiss();
    // The files are in place, so an interrupt must no longer report that no file was changed.
    treat_interrupts_as_requests();
    return {};
}

Status print(std::string_view text) {
    auto output = OutputFile::open("-");
    return output ? output->write(text) : output.error();
}

}  // namespace wm
