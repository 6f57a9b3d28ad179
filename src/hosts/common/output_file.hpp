// A file that appears whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "hosts/common/descriptor.hpp"
#include "hosts/common/drafts.hpp"
#include "hosts/common/file_uses.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {

// Bytes go to a hidden draft beside the file, which takes its place when it is published and is removed otherwise.
// A symbolic link is followed and kept. Standard output ("-"), a device or a pipe is written in place.
class OutputFile {
  public:
    // It refuses an input of the program, and a file that another OutputFile is writing.
    static Result<OutputFile> open(const std::string& name);
    // Opens one of many numbered frames. Tools that save space may have made these hard links to each other, so a frame
    // does not claim its file as open() does.
    static Result<OutputFile> open_frame(const std::string& name);

    // If the reader of a pipe has closed it, the error's message is empty, since the reader simply wants no more.
    Status write(std::string_view bytes);
    Status close();

    // The file's name, as messages should show it.
    const std::string& name() const { return name_; }
    // The draft's path, for another program to write to. It is empty if the file is written in place.
    const std::string& draft() const { return draft_; }
    int descriptor() const { return file_.number(); }
    // How many bytes the draft has, or 0 where there is none.
    std::uintmax_t size() const;

    // Closes the files and puts them all in their places, or none.
    friend Status publish(std::vector<OutputFile> files);

  private:
    OutputFile() = default;
    static Result<OutputFile> open_unchecked(const std::string& name);
    int start_draft(const std::string& name);
    Status outcome(int code) const;

    std::string name_;
    // Strings take several times less memory than paths, and a sequence keeps thousands of these.
    std::string destination_;
    std::string draft_;
    bool replaces_ = false;
    Undo claim_;
    std::shared_ptr<Drafts> drafts_;
    Descriptor file_;
    Undo remove_draft_;
};

Status publish(std::vector<OutputFile> files);
Status publish(OutputFile file);

// Whether the name is "-", a device or a pipe.
bool names_a_stream(const std::string& name);

// Makes a folder and any missing parents. The Undo removes those that it made, if they are still empty.
Result<Undo> make_folder(const std::filesystem::path& folder);

// Writes all of a command's text to standard output.
Status print(std::string_view text);

}  // namespace wm
