#include "hosts/studio/studio.hpp"

#include "core/limits.hpp"
#include "hosts/studio/exporting.hpp"
#include "hosts/studio/outlines.hpp"
#include "hosts/studio/scene_files.hpp"
#include "platform/json.hpp"
#include "platform/read_file.hpp"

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

// Gives the scene's document, with bare names for its files, and adds a route for each of those.
Result<Value> offer(const Scene& scene, std::vector<Route>& routes) {
    Value document = to_value(scene);
    for (const auto& [key, path] : files_of(scene)) {
        Result<std::string> bytes = read_file(path);
        if (!bytes) return bytes.error();
        document[key] = std::filesystem::path(path).filename().string();
        const Reply reply{.type = "application/octet-stream", .body = std::move(*bytes)};
        routes.push_back({get, "/api/opening/" + std::string(key), [reply](const Request&) { return Reply(reply); }});
    }
    return document;
}

}  // namespace

Result<std::vector<Route>> make_routes(const std::optional<Scene>& opening) {
    std::vector<Route> routes;
    const Result<Value> document = opening ? offer(*opening, routes) : Value();
    if (!document) return document.error();
    const auto uploads = std::make_shared<Uploads>();
    const auto outlines = std::make_shared<Outlines>();

    const auto start = [scene = *document](const Request&) {
        return json_reply(Value::Object{{"scene", scene}, {"families", font_families()}});
    };
    const auto upload = [uploads](const Request& request) {
        const Result<int> number = uploads->add(request.parameter("kind"), request.body);
        return number ? json_reply(*number) : refusal(number.error());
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
