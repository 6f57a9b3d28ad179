// The tests' reader, for tests in other languages: read_words reads|lacks PICTURE TEXT
#include <cstdio>
#include <string_view>

#include "platform/picture_file.hpp"
#include "support/devices.hpp"
#include "support/reader.hpp"

int main(int count, char** arguments) {
    wm::check(count == 4, "read_words has three arguments");
    const wm::Picture picture = wm::required(wm::read_picture(arguments[2]));
    const auto result = std::string_view(arguments[1]) == "reads" ? wm::can_read(picture, arguments[3])
                                                                  : wm::shows_nothing_of(picture, arguments[3]);
    std::puts(result.message());
    return result ? 0 : 1;
}
