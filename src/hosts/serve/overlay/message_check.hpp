// Finds out whether a message can show, by opening it as its page will. An effect has limits that only it knows.
#pragma once

#include <memory>
#include <mutex>

#include "hosts/common/loaded_scene.hpp"
#include "hosts/serve/overlay/message.hpp"

namespace wm {

// Any thread may call it.
class MessageCheck {
  public:
    // `look` is the overlay's scene.
    explicit MessageCheck(LoadedScene look);

    // Returns the effect's own error, with `where` in front of it.
    Status operator()(std::string_view where, const Message& message);

  private:
    Result<Scene> scene_with(const Message& message) const;

    LoadedScene look_;
    std::mutex mutex_;
    std::unique_ptr<Device> cpu_;
    std::unique_ptr<Typesetter> typesetter_;
};

}  // namespace wm
