#include "hosts/studio/studio.hpp"

#include <map>

#include "core/limits.hpp"
#include "hosts/serve/kept_files.hpp"
#include "hosts/studio/digest.hpp"
#include "hosts/studio/exporting.hpp"
#include "hosts/studio/kept_work.hpp"
#include "hosts/studio/outlines.hpp"
#include "platform/json.hpp"
#include "platform/read_file.hpp"
#include "platform/scene_file.hpp"

namespace wm::studio {
namespace {

constexpr auto get = Route::Method::get;
constexpr auto post = Route::Method::post;
constexpr std::size_t most_measured_bytes = 256 << 10;  // the longest text, however JSON spells it

Reply reply_with(const Result<Value>& outcome) { return outcome ? json_reply(*outcome) : refusal(outcome.error()); }

auto taking_json(std::function<Reply(const Value&)> answer) {
    return [answer = std::move(answer)](const Request& request) {
        const Result<Value> body = parse_json(request.body, "the request");
        return body ? answer(*body) : refusal(body.error());
    };
}

// Gives {"scene", "digest", "files"}. Its files are listed by the names that the scene has for them, and a route gives
// each by its place in that list. The digest changes when the scene or one of its files does.
Result<Value> offer(Value document, std::vector<Route>& routes) {
    std::map<std::filesystem::path, std::string> names;
    Value::Array files;
    std::string digests;
    Status done;
    change_file_names(document, [&](const std::filesystem::path& path) {
        // A number goes before each name, so that files with the same name in different folders stay distinct.
        const auto [entry, is_new] = names.try_emplace(path, std::to_string(names.size()) / path.filename());
        if (!is_new) return entry->second;
        Result<std::string> bytes = read_file(path);
        // A video that is too large to send is not an error. The page asks the user for it, and then reads it from the
        // disk itself.
        if (!bytes && done && !names_a_video(path.native())) done = bytes.error();
        if (!bytes) return entry->second;
        digests += digest_of(*bytes);
        const Reply reply{.type = "application/octet-stream", .body = std::move(*bytes)};
        const auto give = [reply](const Request&) { return Reply(reply); };
        routes.push_back({get, "/api/opening/" + std::to_string(files.size()), give});
        files.emplace_back(entry->second);
        return entry->second;
    });
    if (!done) return done.error();
    return Value(
        Value::Object{{"scene", document}, {"digest", digest_of(to_json(document) + digests)}, {"files", files}});
}

void add_keeping(std::vector<Route>& routes) {
    const auto kept = std::make_shared<KeptWork>(state_folder() / "studio");
    const auto list = [kept](const Request&) { return json_reply(kept->list()); };
    const auto keep = [kept](const Value& work) { return reply_with(kept->keep(work)); };
    const auto give_file = [kept](const Request& request) {
        Result<std::string> bytes = kept->file(request.parameter("id"));
        return bytes ? Reply{.type = "application/octet-stream", .body = std::move(*bytes)} : refusal(bytes.error());
    };
    const auto keep_file = [kept](const Request& request) {
        const Status written = kept->keep_file(request.parameter("id"), request.body);
        return written ? Reply{.status = 204} : refusal(written.error());
    };
    routes.push_back({get, "/api/work", list});
    routes.push_back({post, "/api/work", taking_json(keep), limits::file_bytes});
    routes.push_back({get, "/api/work/file", give_file});
    routes.push_back({post, "/api/work/file", keep_file, limits::file_bytes});
}

}  // namespace

Result<std::vector<Route>> make_routes(const std::optional<Value>& opening, bool keeps_work) {
    std::vector<Route> routes;
    const Result<Value> offered = opening ? offer(*opening, routes) : Value();
    if (!offered) return offered.error();
    if (keeps_work) add_keeping(routes);
    const auto uploads = std::make_shared<Uploads>();
    const auto outlines = std::make_shared<Outlines>();

    const auto start = [offered = *offered, keeps_work](const Request&) {
        return json_reply(
            Value::Object{{"opening", offered}, {"families", font_families()}, {"keepsWork", keeps_work}});
    };
    const auto upload = [uploads](const Request& request) {
        const Result<std::string> name = uploads->add(request.parameter("kind"), request.body);
        return name ? json_reply(*name) : refusal(name.error());
    };
    const auto measure = [uploads, outlines](const Value& body) {
        return reply_with(outlines->measure(body, *uploads));
    };
    const auto render = [uploads](const Value& body) { return export_scene(body, *uploads); };
    routes.push_back({get, "/api/start", start});
    routes.push_back({post, "/api/upload", upload, limits::file_bytes});
    routes.push_back({post, "/api/measure", taking_json(measure), most_measured_bytes});
    routes.push_back({post, "/api/export", taking_json(render), limits::file_bytes});
    return routes;
}

}  // namespace wm::studio
