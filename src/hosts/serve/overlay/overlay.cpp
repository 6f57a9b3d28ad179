#include "hosts/serve/overlay/overlay.hpp"

#include <fmt/core.h>

#include "core/passages.hpp"
#include "core/reading.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/interrupt.hpp"
#include "hosts/common/settings.hpp"
#include "hosts/serve/kept_files.hpp"
#include "hosts/serve/overlay/input_lines.hpp"
#include "platform/json.hpp"
#include "platform/plain_text.hpp"

namespace wm {
namespace {

using namespace std::chrono_literals;

constexpr auto patience = 200ms;  // how soon a wait notices that it should end

std::optional<std::int64_t> id_in(const Request& request, std::string_view name) {
    const auto id = read_whole_number(name, request.parameter(name), {0.0, 1e15});
    return id ? std::optional(static_cast<std::int64_t>(*id)) : std::nullopt;
}

Reply other_run() { return refusal(409, "the server has started again; ask for its look"); }

}  // namespace

Result<LoadedScene> as_overlay(LoadedScene loaded, bool keeps_backdrop) {
    const Scene& scene = loaded.scene;
    if (!scene.image.empty()) warn("an overlay shows its messages, so the scene's image is left out");
    if (!scene.audio.empty()) warn("an overlay has no length, so the scene's audio is left out");
    Value& document = loaded.document;
    if (!has_own_timing(document)) {
        document = to_value(scene);
        for (const std::string_view key : {"text", "duration", "events", "at"}) document.erase(key);
    }
    for (const std::string_view key : {"audio", "loop", "fps"}) document.erase(key);
    if (!scene.image.empty()) document.erase("image");
    document["pointer"] = "auto";
    document["size"] = "640x360";  // only for validating it; a page has its own
    if (scene.background.kind == Background::Kind::backdrop && !keeps_backdrop) document["background"] = "transparent";
    loaded.track.reset();
    if (Status read = store(parse_scene(document), loaded.scene); !read) return read.error();
    return loaded;
}

Overlay::Overlay(const EffectInfo& effect, const LoadedScene& loaded, Value look)
    : effect_(effect), check_(loaded), look_(std::move(look)) {
    if (!has_own_timing(loaded.document)) times_ = loaded.scene.title;
}

std::vector<Route> Overlay::routes() {
    using enum Route::Method;
    const auto pass_on = [](const Request& request) {
        if (const auto words = clean_text("", request.body)) warn("the page says: " + *words);
        return Reply{.status = 204};
    };
    return {{post, "/say", [this](const Request& request) { return take_post(request); }},
            {get, "/look", [this](const Request&) { return send_look(); }},
            {get, "/messages", [this](const Request& request) { return send_messages(request); }},
            {post, "/shown", [this](const Request& request) { return note_shown(request); }},
            {post, "/trouble", pass_on}};
}

Status Overlay::resume(int port) {
    port_ = port;
    const std::filesystem::path file = state_folder() / fmt::format("overlay-{}.json", port);
    if (Status kept = backlog_.keep_in(file, [this](const Value& each) { return revised(each); }); !kept) return kept;
    if (const std::int64_t count = backlog_.waiting(); count > 0) {
        say(fmt::format("Messages that wait from the last run: {}. To drop them, stop this and delete {}", count,
                        file.native()));
    }
    return {};
}

void Overlay::take_input(const std::stop_token& stop) {
    bool has_warned = false;
    read_input_lines(stop, [&](std::string_view where, std::string_view line) {
        const auto text = clean_line(where, line);
        if (!text) return warn(text.error().message);
        if (text->empty()) return;
        const Result<Value> message = accept(where, *text);
        if (!message) return warn(message.error().message);
        while (!stop.stop_requested()) {
            if (backlog_.add(*message, patience)) return;
            if (std::exchange(has_warned, true)) continue;
            warn(fmt::format("{} messages are waiting, so standard input waits for room", Backlog::most_waiting));
        }
        // A line that has been read cannot be left for the next run, so it is queued even past the limit.
        backlog_.add_past_limit(*message);
    });
}

void Overlay::report_waiting() {
    const std::int64_t count = backlog_.waiting();
    if (count == 0) return;
    if (!backlog_.is_saved())
        return warn(fmt::format("{} of the messages had not been shown, and could not be kept", count));
    say(fmt::format("{} of the messages had not been shown, and wait for the next overlay on port {}.", count, port_));
}

Result<Value> Overlay::accept(std::string_view where, const Value& given) {
    auto message = read_message(where, given, effect_);
    if (!message) return message.error();
    if (times_) message->times = times_of(*message, *times_);
    if (Status shows = check_(where, *message); !shows) return shows.error();
    return to_value(*message);
}

// An earlier run may have had another effect. A message then loses the parameters that this one does not take.
Value Overlay::revised(Value kept) {
    const Value text = kept["text"];
    const Value options = kept["options"];
    Value given = Value::Object();
    if (text != Value("")) given["text"] = text;
    for (const char* key : {"in", "hold", "out", "fields"}) {
        if (const Value* const own = options.find(key)) given[key] = *own;
    }
    Value params = Value::Object();
    if (const Value* const own = options.find("params"); own != nullptr && own->as<Value::Object>() != nullptr) {
        for (const auto& [name, value] : *own->as<Value::Object>()) {
            const Status set = set_param(effect_, name, value, params);
            if (!set) warn("a waiting message loses a parameter: " + set.error().message);
        }
    }
    given["params"] = params;
    const Result<Value> message = accept("a waiting message cannot show", given);
    if (!message) warn(message.error().message + ". It was: " + to_json(text));
    return message ? *message : kept;
}

Reply Overlay::take_post(const Request& request) {
    // Only the Content-Type decides whether the body is JSON, so that a viewer's words can never pass for options.
    const Result<Value> given =
        request.type == "application/json" ? parse_json(request.body, "message") : Result<Value>(Value(request.body));
    if (!given) return refusal(given.error());
    const auto message = accept("message", *given);
    if (!message) return refusal(message.error());
    if (finish_requested()) return refusal(503, "the server is ending; send it again");
    if (!backlog_.add(*message, 0ms)) {
        return refusal(429, fmt::format("the limit of {} waiting messages is reached; send it again later",
                                        Backlog::most_waiting));
    }
    Reply reply = json_reply(Value::Object{{"waiting", static_cast<double>(backlog_.waiting())}});
    reply.status = 202;
    return reply;
}

Reply Overlay::send_look() const {
    Value look = look_;
    look["run"] = backlog_.name();
    return json_reply(look);
}

Reply Overlay::send_messages(const Request& request) {
    if (request.parameter("run") != backlog_.name()) return other_run();
    const std::int64_t start = id_in(request, "after").value_or(backlog_.last_shown());
    const auto stream = [this, start](const Send& send) {
        say("A page has connected.");
        // When the server is ending, the loop runs once more to send any messages that arrived just before.
        bool ending = false;
        for (std::int64_t last = start; !ending;) {
            ending = !send("");
            for (Backlog::Entry& entry : backlog_.after(last, ending ? 0ms : patience)) {
                entry.message["id"] = static_cast<double>(last = entry.id);
                send("data: " + to_json(entry.message) + "\n\n");
            }
        }
        if (!finish_requested()) say("A page has left.");
    };
    return {.type = "text/event-stream", .stream = stream};
}

Reply Overlay::note_shown(const Request& request) {
    if (request.parameter("run") != backlog_.name()) return other_run();
    backlog_.mark_shown(id_in(request, "id").value_or(0));
    return {.status = 204};
}

}  // namespace wm
