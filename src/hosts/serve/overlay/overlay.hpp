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

// A page asks for /look, listens to /messages, and tells /shown when each has left. All that it asks after /look names
// the backlog as its "run", so that it never takes one backlog's ids for those of another.
class Overlay {
  public:
    // `loaded` comes from as_overlay. `look` is what a page needs before its first message: {"scene", "style",
    // "sound"}.
    Overlay(const EffectInfo& effect, const LoadedScene& loaded, Value look);

    // They refer to this.
    std::vector<Route> routes();

    // Takes up the messages that the last overlay on this port left unshown, and keeps its own for the next. Holding
    // the port is what keeps a second overlay away from them. Call it before anything is served.
    Status resume(int port);

    // Each line is a message. While the queue is full, the next waits.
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
