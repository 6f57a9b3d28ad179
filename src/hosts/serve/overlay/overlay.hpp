// A page that shows messages as they come, over a stream.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "hosts/common/show.hpp"
#include "hosts/serve/overlay/backlog.hpp"
#include "hosts/serve/overlay/message.hpp"
#include "hosts/serve/server.hpp"

namespace wm {

// The look of the show, with nobody at the mouse, and without what belongs to one performance of its own text.
Show as_overlay(Show show);

// A page asks for /look, listens to /messages, and tells /shown when each has left. All that it asks after /look names
// the run, so that it never takes this server's ids for those of an earlier one.
class Overlay {
  public:
    // `look` is what a page needs before its first message: {"scene", "style", "sound"}.
    Overlay(const EffectInfo& effect, TitleTimes times, Value look);

    // They refer to this.
    std::vector<Route> routes();

    // Each line is a message. While the queue is full, the next waits.
    void take_input(const std::stop_token& stop);

    // Those that no page has finished showing.
    std::int64_t waiting() { return backlog_.waiting(); }

  private:
    Reply take_post(const Request& request);
    Reply send_messages(const Request& request);
    Reply note_shown(const Request& request);

    const EffectInfo& effect_;
    TitleTimes times_;
    std::string run_;
    Reply look_;
    Backlog backlog_;
};

}  // namespace wm
