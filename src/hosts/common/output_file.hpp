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
    // The same for one of many numbered frames. These may be hard links to each other, as tools that save space make
    // them, so a frame does not keep others from its file.
    static Result<OutputFile> open_frame(const std::string& name);

    // When the reader of a pipe has left, the error has no words: it asked for no more.
    Status write(std::string_view bytes);
    Status close();

    // As messages should give it.
    const std::string& name() const { return name_; }
    // For another program to write to. It is empty where the file is written in place.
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
    std::string destination_;  // not paths, which take several times the memory: a sequence keeps thousands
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

// Makes a folder and those above it. Each that it made is removed again if it stays empty.
Result<Undo> make_folder(const std::filesystem::path& folder);

// Writes all of a command's text to standard output.
Status print(std::string_view text);

}  // namespace wm
