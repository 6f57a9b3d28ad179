// A page that shows messages as they come, over a stream.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "hosts/common/loaded_scene.hpp"
#include "hosts/serve/overlay/backlog.hpp"
#include "hosts/serve/overlay/message_check.hpp"
#include "hosts/serve/server.hpp"

namespace wm {

// The scene's look, on autoplay, and without its own text or the times and events that belong to that text. A scene
// with layers or fields keeps its text and its length. The effect's backdrop stays only with `keeps_backdrop`.
Result<LoadedScene> as_overlay(LoadedScene loaded, bool keeps_backdrop);

// A page fetches /look, listens to /messages, and reports to /shown when each message has left the screen. Every
// request after /look carries the backlog's name as "run", so that ids from different backlogs are never confused.
class Overlay {
  public:
    // `loaded` comes from as_overlay. `look` is what a page needs before its first message: {"scene", "style",
    // "sound"}.
    Overlay(const EffectInfo& effect, const LoadedScene& loaded, Value look);

    // The routes refer to this object, which must outlive them.
    std::vector<Route> routes();

    // Loads the messages that the last overlay on this port left unshown, and saves this one's for the next. Only one
    // process can hold the port, so no second overlay can use them meanwhile. Call this before anything is served.
    Status resume(int port);

    // Reads standard input, where each line is a message. While the queue is full, the next line waits.
    void take_input(const std::stop_token& stop);

    // Says what becomes of the messages that no page has finished showing.
    void report_waiting();

  private:
    Result<Value> accept(std::string_view where, const Value& given);
    Value revised(Value kept);
    Reply take_post(const Request& request);
    Reply send_look() const;
    Reply send_messages(const Request& request);
    Reply note_shown(const Request& request);

    const EffectInfo& effect_;
    std::optional<TitleTimes> times_;
    MessageCheck check_;
    Value look_;
    Backlog backlog_;
    int port_ = 0;
};

}  // namespace wm
