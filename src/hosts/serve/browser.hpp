// The user's own browser.
#pragma once

#include <string>

namespace wm {

// Shows the address, where there is a display, and does not wait. A failure is only a warning.
void open_browser(const std::string& address);

}  // namespace wm
