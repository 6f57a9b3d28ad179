// The C API's calls on a player. Each checks its arguments and hands on.
#include <cstddef>
#include <memory>
#include <optional>

#include "core/limits.hpp"
#include "core/reading.hpp"
#include "hosts/api/api_player.hpp"
#include "hosts/api/borrowed_context.hpp"
#include "hosts/api/boundary.hpp"
#include "hosts/api/description.hpp"

using namespace wm;
using namespace wm::api;

struct wordmatter_player {
    std::unique_ptr<ApiPlayer> player;   // none once it is broken
    std::optional<const void*> context;  // of a gl player
};

namespace {

// The size that each struct had when it was first released. These must not change when a struct gains members.
constexpr std::size_t first_desc_size = offsetof(wordmatter_desc, checkpoint_bytes) + sizeof(std::size_t);
constexpr std::size_t first_pixels_size = offsetof(wordmatter_pixels, reserved) + sizeof(int);
constexpr std::size_t first_framebuffer_size = offsetof(wordmatter_framebuffer, reserved) + sizeof(int);

ApiPlayer& unbroken(wordmatter_player* handle) {
    if (!not_null(handle, "player")->player) refuse_call("player: an earlier error has broken it; destroy it");
    return *handle->player;
}

template <typename Work>
wordmatter_status with_player(wordmatter_player* handle, const Work& work) {
    return guarded([&] {
        ApiPlayer& player = unbroken(handle);
        std::optional<BorrowedContext> borrowed;
        if (handle->context) borrowed.emplace(*handle->context);
        try {
            work(player);
            player.settle();
        } catch (const Refusal&) {
            throw;
        } catch (...) {
            // The engine is built without exceptions, so an exception has left the player half-changed. It is unsafe
            // even to destroy, and is leaked instead.
            [[maybe_unused]] const ApiPlayer* abandoned = handle->player.release();
            throw;
        }
    });
}

Vec2 checked_place(double x, double y) {
    return {static_cast<float>(require(read_number("x", x, {0, 1}))),
            static_cast<float>(require(read_number("y", y, {0, 1})))};
}

double checked_seconds(double seconds) { return require(read_number("seconds", seconds, {0, limits::seconds}, "s")); }

}  // namespace

wordmatter_status wordmatter_create(const wordmatter_desc* desc, wordmatter_player** player) {
    return guarded([&] {
        *not_null(player, "player") = nullptr;
        const wordmatter_desc given = read_struct(desc, "desc", first_desc_size);
        const Machine machine = described_machine(given);
        LoadedScene loaded = described_scene(given);

        std::optional<const void*> context;
        std::optional<BorrowedContext> borrowed;
        if (machine.device == DeviceChoice::gl) borrowed.emplace(context.emplace(current_context()));
        auto made = std::make_unique<ApiPlayer>(std::move(loaded), machine, given.checkpoint_bytes);
        made->settle();
        *player = new wordmatter_player{std::move(made), context};
    });
}

wordmatter_status wordmatter_destroy(wordmatter_player* player) {
    return guarded([&] {
        // If no context is current, the caller has already destroyed it with all its objects, and our OpenGL calls do
        // nothing.
        std::optional<BorrowedContext> borrowed;
        if (player != nullptr && player->context && has_context()) borrowed.emplace(*player->context);
        delete player;
    });
}

wordmatter_status wordmatter_get_state(wordmatter_player* player, const wordmatter_state** state) {
    return with_player(player, [&](ApiPlayer& self) { *not_null(state, "state") = self.state(); });
}

wordmatter_status wordmatter_get_reading(wordmatter_player* player, const char* name, const wordmatter_value** value) {
    return with_player(player,
                       [&](ApiPlayer& self) { *not_null(value, "value") = self.reading(not_null(name, "name")); });
}

wordmatter_status wordmatter_get_readings_json(wordmatter_player* player, const char** json) {
    return with_player(player, [&](ApiPlayer& self) { *not_null(json, "json") = self.readings_json(); });
}

wordmatter_status wordmatter_set_text(wordmatter_player* player, const char* const* passages, size_t count) {
    return with_player(player, [&](ApiPlayer& self) { self.set_text(passages_of(passages, count)); });
}

wordmatter_status wordmatter_set_param(wordmatter_player* player, const char* name, const char* value) {
    return with_player(player,
                       [&](ApiPlayer& self) { self.set_param(not_null(name, "name"), not_null(value, "value")); });
}

wordmatter_status wordmatter_set_param_number(wordmatter_player* player, const char* name, double value) {
    return with_player(player, [&](ApiPlayer& self) { self.set_param(not_null(name, "name"), value); });
}

wordmatter_status wordmatter_set_size(wordmatter_player* player, int width, int height) {
    return with_player(player, [&](ApiPlayer& self) { self.set_size(checked_size(width, height)); });
}

wordmatter_status wordmatter_set_pointer(wordmatter_player* player, double x, double y) {
    return with_player(player, [&](ApiPlayer& self) { self.point(checked_place(x, y)); });
}

wordmatter_status wordmatter_clear_pointer(wordmatter_player* player) {
    return with_player(player, [](ApiPlayer& self) { self.point(std::nullopt); });
}

wordmatter_status wordmatter_click(wordmatter_player* player, double x, double y) {
    return with_player(player, [&](ApiPlayer& self) { self.click(checked_place(x, y)); });
}

wordmatter_status wordmatter_press(wordmatter_player* player, const char* action) {
    return with_player(player, [&](ApiPlayer& self) { self.send(KeyPress{not_null(action, "action")}); });
}

wordmatter_status wordmatter_beat(wordmatter_player* player, double strength) {
    return with_player(player, [&](ApiPlayer& self) {
        self.send(Beat{static_cast<float>(require(read_number("strength", strength, {0, 1})))});
    });
}

wordmatter_status wordmatter_cue(wordmatter_player* player, int passage) {
    return with_player(player, [&](ApiPlayer& self) { self.send(Cue{passage}); });
}

wordmatter_status wordmatter_advance(wordmatter_player* player, double seconds) {
    return with_player(player, [&](ApiPlayer& self) { self.advance(checked_seconds(seconds)); });
}

wordmatter_status wordmatter_seek(wordmatter_player* player, double seconds) {
    return with_player(player, [&](ApiPlayer& self) { self.seek(checked_seconds(seconds)); });
}

wordmatter_status wordmatter_seek_poster(wordmatter_player* player, int passage) {
    return with_player(player, [&](ApiPlayer& self) { self.seek_poster(passage); });
}

wordmatter_status wordmatter_draw(wordmatter_player* player, const wordmatter_pixels* pixels) {
    return with_player(player, [&](ApiPlayer& self) { self.draw(read_struct(pixels, "pixels", first_pixels_size)); });
}

wordmatter_status wordmatter_draw_gl(wordmatter_player* player, const wordmatter_framebuffer* framebuffer) {
    return with_player(player, [&](ApiPlayer& self) {
        const wordmatter_framebuffer target = read_struct(framebuffer, "framebuffer", first_framebuffer_size);
        if (target.reserved != 0) refuse_call("framebuffer.reserved: is not zero");
        self.draw_gl(target.name);
    });
}

wordmatter_status wordmatter_next_event(wordmatter_player* player, const wordmatter_event** event) {
    return guarded([&] {
        *not_null(event, "event") = nullptr;
        *event = unbroken(player).next_event();
    });
}

wordmatter_status wordmatter_take_sound(wordmatter_player* player, float* samples, size_t capacity, size_t* count) {
    return guarded([&] {
        *not_null(count, "count") = 0;
        *count = unbroken(player).take_sound({not_null(samples, "samples"), capacity});
    });
}
