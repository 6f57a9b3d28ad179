// Ends the program with a message, and not with an abort, when memory runs out or an exception is not caught.
#pragma once

namespace wm {

// Call it at the start of main. The handlers cover every thread, and undo unfinished work as an interrupt does.
void install_last_resort();

}  // namespace wm
