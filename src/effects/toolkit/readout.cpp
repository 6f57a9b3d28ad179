#include "effects/toolkit/readout.hpp"

#include <cmath>
#include <cstdlib>

namespace wm {

Readout& Readout::add(std::string_view text) {
    if (length_ + text.size() <= letters_.size()) length_ += text.copy(letters_.data() + length_, text.size());
    return *this;
}

Readout& Readout::add(double number, int decimals, int width) {
    const long long scaled = std::llround(number * std::pow(10.0, decimals));
    std::array<char, 24> buffer{};
    char* const end = buffer.data() + buffer.size();
    char* first = end;  // it is filled backward
    for (long long rest = scaled, place = 0; rest != 0 || place <= decimals; rest /= 10, ++place) {
        if (place == decimals && place > 0) *--first = '.';
        *--first = static_cast<char>('0' + std::llabs(rest % 10));
    }
    if (scaled < 0) *--first = '-';
    for (auto length = end - first; length < width; ++length) add(" ");
    return add(std::string_view(first, end));
}

}  // namespace wm
