// wordmatter.h for C++17: a player that owns its handle, and errors as exceptions. That header documents each call.
#pragma once

#include <wordmatter/wordmatter.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace wordmatter {

class Error : public std::runtime_error {
  public:
    explicit Error(wordmatter_status status) : std::runtime_error(wordmatter_error()), status_(status) {}
    wordmatter_status status() const noexcept { return status_; }

  private:
    wordmatter_status status_;
};

inline void check(wordmatter_status status) {
    if (status != WORDMATTER_OK) throw Error(status);
}

inline std::vector<const wordmatter_effect*> effects() {
    std::vector<const wordmatter_effect*> all;
    while (const wordmatter_effect* effect = wordmatter_effect_at(all.size())) all.push_back(effect);
    return all;
}

inline const wordmatter_effect& find_effect(const std::string& name) {
    const wordmatter_effect* effect = nullptr;
    check(wordmatter_find_effect(name.c_str(), &effect));
    return *effect;
}

using Settings = std::vector<std::pair<std::string, std::string>>;

// As wordmatter_desc, where an empty string is a null one.
struct Desc {
    std::string scene_file{};
    std::string scene_json{};
    std::string effect{};
    std::vector<std::string> text{};
    std::string font{};
    std::string preset{};
    std::string background{};
    int width = 0;
    int height = 0;
    Settings keys{};
    Settings params{};
    wordmatter_device device = WORDMATTER_DEVICE_CPU;
    int threads = 0;
    std::size_t checkpoint_bytes = 0;
};

struct Value {
    std::vector<double> numbers;
    std::string text;
};

struct Event {
    std::string name;
    double time = 0.0;
    Value detail;
};

class Player {
  public:
    explicit Player(const Desc& given) {
        const auto or_null = [](const std::string& text) { return text.empty() ? nullptr : text.c_str(); };
        const std::vector<const char*> text = pointers_to(given.text);
        const std::vector<wordmatter_setting> keys = pointers_to(given.keys);
        const std::vector<wordmatter_setting> params = pointers_to(given.params);
        wordmatter_desc desc{};
        desc.struct_size = sizeof desc;
        desc.scene_file = or_null(given.scene_file);
        desc.scene_json = or_null(given.scene_json);
        desc.effect = or_null(given.effect);
        desc.text = text.data();
        desc.text_count = text.size();
        desc.font = or_null(given.font);
        desc.preset = or_null(given.preset);
        desc.background = or_null(given.background);
        desc.width = given.width;
        desc.height = given.height;
        desc.keys = keys.data();
        desc.key_count = keys.size();
        desc.params = params.data();
        desc.param_count = params.size();
        desc.device = given.device;
        desc.threads = given.threads;
        desc.checkpoint_bytes = given.checkpoint_bytes;
        wordmatter_player* player = nullptr;
        check(wordmatter_create(&desc, &player));
        player_.reset(player);
    }

    wordmatter_player* handle() const noexcept { return player_.get(); }

    wordmatter_state state() {
        const wordmatter_state* found = nullptr;
        check(wordmatter_get_state(handle(), &found));
        return *found;
    }
    Value reading(const std::string& name) {
        const wordmatter_value* value = nullptr;
        check(wordmatter_get_reading(handle(), name.c_str(), &value));
        return copy_of(*value);
    }
    std::string readings_json() {
        const char* json = nullptr;
        check(wordmatter_get_readings_json(handle(), &json));
        return json;
    }

    void set_text(const std::vector<std::string>& passages) {
        check(wordmatter_set_text(handle(), pointers_to(passages).data(), passages.size()));
    }
    void set_param(const std::string& name, const std::string& value) {
        check(wordmatter_set_param(handle(), name.c_str(), value.c_str()));
    }
    void set_param(const std::string& name, double value) {
        check(wordmatter_set_param_number(handle(), name.c_str(), value));
    }
    void set_size(int width, int height) { check(wordmatter_set_size(handle(), width, height)); }

    void set_pointer(double x, double y) { check(wordmatter_set_pointer(handle(), x, y)); }
    void clear_pointer() { check(wordmatter_clear_pointer(handle())); }
    void click(double x, double y) { check(wordmatter_click(handle(), x, y)); }
    void press(const std::string& action) { check(wordmatter_press(handle(), action.c_str())); }
    void beat(double strength = 1.0) { check(wordmatter_beat(handle(), strength)); }
    void cue(int passage) { check(wordmatter_cue(handle(), passage)); }

    void advance(double seconds) { check(wordmatter_advance(handle(), seconds)); }
    void seek(double seconds) { check(wordmatter_seek(handle(), seconds)); }
    void seek_poster(int passage = 0) { check(wordmatter_seek_poster(handle(), passage)); }

    void draw(void* data, std::size_t bytes, std::size_t stride = 0,
              wordmatter_format format = WORDMATTER_FORMAT_RGBA) {
        const wordmatter_pixels pixels{sizeof pixels, data, bytes, stride, format, 0};
        check(wordmatter_draw(handle(), &pixels));
    }
    void draw_gl(unsigned name = 0) {
        const wordmatter_framebuffer framebuffer{sizeof framebuffer, name, 0};
        check(wordmatter_draw_gl(handle(), &framebuffer));
    }

    std::optional<Event> next_event() {
        const wordmatter_event* event = nullptr;
        check(wordmatter_next_event(handle(), &event));
        if (event == nullptr) return std::nullopt;
        return Event{event->name, event->time, copy_of(*event->detail)};
    }
    // Says how many it wrote.
    std::size_t take_sound(float* samples, std::size_t capacity) {
        std::size_t count = 0;
        check(wordmatter_take_sound(handle(), samples, capacity, &count));
        return count;
    }

  private:
    struct Destroy {
        void operator()(wordmatter_player* player) const noexcept { wordmatter_destroy(player); }
    };

    static std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
        std::vector<const char*> pointers;
        pointers.reserve(texts.size());
        for (const std::string& text : texts) pointers.push_back(text.c_str());
        return pointers;
    }
    static std::vector<wordmatter_setting> pointers_to(const Settings& settings) {
        std::vector<wordmatter_setting> pointers;
        pointers.reserve(settings.size());
        for (const auto& [name, value] : settings) pointers.push_back({name.c_str(), value.c_str()});
        return pointers;
    }
    static Value copy_of(const wordmatter_value& value) {
        return {std::vector<double>(value.numbers, value.numbers + value.count),
                value.text == nullptr ? "" : value.text};
    }

    std::unique_ptr<wordmatter_player, Destroy> player_;
};

}  // namespace wordmatter
