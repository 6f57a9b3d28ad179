// The only file that sees cpp-httplib, which is slow to compile.
#include "hosts/serve/server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include "core/ascii.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/interrupt.hpp"
#include "hosts/serve/site.hpp"
#include "hosts/serve/token.hpp"
#include "platform/json.hpp"

namespace wm {
namespace {

using namespace std::chrono_literals;

constexpr const char* loopback = "127.0.0.1";

// Each streaming reply occupies a thread, so the pool has more threads than streams, for other requests.
constexpr int most_streams = 32;
constexpr int thread_count = most_streams + 16;

// A client that is cut off while it is sending may never read the refusal, so this much of a refused body is read and
// dropped.
constexpr std::size_t dropped_bytes = 16 << 20;

// Inline styles are allowed because Tweakpane and OBS's Custom CSS add <style> elements to the page. Workers from blobs
// are allowed because Mediabunny starts its encoders that way.
httplib::Headers guard_headers() {
    const std::string policy = fmt::format(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; worker-src blob:; "
        "img-src {0}; font-src {0}; media-src {0}; connect-src {0}; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'self'",
        "'self' blob: data:");
    return {{"Content-Security-Policy", policy},
            {"X-Content-Type-Options", "nosniff"},
            {"Cross-Origin-Resource-Policy", "same-origin"},
            {"Referrer-Policy", "same-origin"},
            {"Cache-Control", "no-store"}};
}

std::string token_in(const httplib::Request& request) {
    constexpr std::string_view scheme = "bearer ";
    const std::string header = request.get_header_value("Authorization");
    const bool is_bearer = ascii::lower_case(header).starts_with(scheme);
    return is_bearer ? header.substr(scheme.size()) : request.get_param_value("token");
}

Request plain_request(const httplib::Request& request) {
    const std::string type = request.get_header_value("Content-Type");
    return {.body = {},
            .type = ascii::lower_case(type.substr(0, type.find_first_of("; "))),
            .query = {request.params.begin(), request.params.end()}};
}

// The body is measured as it arrives, since cpp-httplib's own limit ignores chunked and compressed bodies.
std::optional<Reply> read_body(const httplib::Request& request, const httplib::ContentReader& read,
                               std::size_t most_bytes, std::string& body) {
    if (request.is_multipart_form_data()) return refusal(415, "a form is not taken; send the bytes alone");
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) return {};
    std::size_t total = 0;
    const bool whole = read([&](const char* bytes, std::size_t count) {
        total += count;
        if (total <= most_bytes) body.append(bytes, count);
        return total <= most_bytes + dropped_bytes;
    });
    if (total > most_bytes) return refusal(413, fmt::format("the body is over the limit of {} KB", most_bytes >> 10U));
    if (!whole) return refusal(400, "the body did not arrive whole");
    return {};
}

// The body is sent through a content provider, since cpp-httplib would spend seconds compressing a plain body.
void set_body(httplib::Response& response, const std::string& type, std::shared_ptr<const std::string> bytes) {
    if (bytes->empty()) return;
    const std::size_t size = bytes->size();
    response.set_content_provider(size, type, [all = std::move(bytes)](auto at, auto count, httplib::DataSink& sink) {
        return sink.write(all->data() + at, count);
    });
}

}  // namespace

class Server::Inside : public httplib::Server {
  public:
    explicit Inside(ServerPlan plan) : plan_(std::make_shared<const ServerPlan>(std::move(plan))) {
        new_task_queue = [] { return new httplib::ThreadPool(thread_count); };
        // The library's default would let two servers share a port, each getting some of the requests.
        set_socket_options([](int socket) {
            const int on = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
        });
        set_tcp_nodelay(true);
        // One request a connection, so that the unread body of a refused one is never taken for the next.
        set_keep_alive_max_count(1);
        set_keep_alive_timeout(2);
        set_default_headers(guard_headers());
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            // cpp-httplib does not check the ranges in a request. A server may ignore them, so they are dropped.
            const_cast<httplib::Request&>(request).ranges.clear();
            if (request.method == "POST" && find_route(request) != nullptr) return HandlerResponse::Unhandled;
            answer_without_body(request, response);
            return HandlerResponse::Handled;
        });
        Post(".*", [this](const httplib::Request& request, httplib::Response& response,
                          const httplib::ContentReader& read) { send(answer_post(request, read), response); });
    }

    Status take_port() {
        for (const int port : plan_->ports) {
            port_ = port == 0 ? bind_to_any_port(loopback) : bind_to_port(loopback, port) ? port : -1;
            if (port_ >= 0) break;
        }
        if (port_ < 0) {
            return failure(system_failure(fmt::format("port {}", plan_->ports.back()), "listen", errno).message +
                           "; choose another with --port");
        }
        ::listen(svr_sock_, SOMAXCONN);  // cpp-httplib's backlog of five is too short for a burst
        return {};
    }

    int port() const { return port_; }

  private:
    const Route* find_route(const httplib::Request& request) const {
        if (request.method != "GET" && request.method != "POST") return nullptr;
        const auto method = request.method == "GET" ? Route::Method::get : Route::Method::post;
        for (const Route& route : plan_->routes) {
            if (route.method == method && route.path == request.path) return &route;
        }
        return nullptr;
    }

    // Refuses requests from other sites, which can point their own name at this machine or have their page send a
    // request here.
    std::optional<Reply> check(const httplib::Request& request, const Route* route) const {
        const std::string host = ascii::lower_case(request.get_header_value("Host"));
        const std::string ending = port_ == 80 ? "" : fmt::format(":{}", port_);
        if (host != loopback + ending && host != "localhost" + ending) {
            return refusal(403, fmt::format("the Host is another's; use {}{}", loopback, ending));
        }
        if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
            return refusal(403, "the Origin is another's; only this server's own pages may ask");
        }
        if (route != nullptr && route->needs_token && !is_token(token_in(request), plan_->token)) {
            return refusal(401, "the token is missing or wrong; use the address that wordmatter printed");
        }
        return {};
    }

    void answer_without_body(const httplib::Request& request, httplib::Response& response) {
        const Route* const route = find_route(request);
        if (auto refused = check(request, route)) return send(std::move(*refused), response);
        if (route != nullptr) return send(route->answer(plain_request(request)), response);

        const std::string name = request.path.starts_with('/') ? request.path.substr(1) : "/";
        const auto file = plan_->site.find(name.empty() ? "index.html" : name);
        const bool is_file = file != plan_->site.end();
        if (is_file && (request.method == "GET" || request.method == "HEAD")) {
            response.status = 200;
            return set_body(response, media_type(file->first), {plan_, &file->second});
        }
        const auto has_path = [&](const Route& other) { return other.path == request.path; };
        const bool is_known = is_file || std::ranges::any_of(plan_->routes, has_path);
        send(is_known ? refusal(405, "this address takes another method") : refusal(404, "nothing is at this address"),
             response);
    }

    Reply answer_post(const httplib::Request& request, const httplib::ContentReader& read) const {
        const Route& route = *find_route(request);
        const std::optional<Reply> refused = check(request, &route);
        Request plain = plain_request(request);
        const std::optional<Reply> unread = read_body(request, read, refused ? 0 : route.most_bytes, plain.body);
        return refused ? *refused : unread ? *unread : route.answer(plain);
    }

    void send(Reply reply, httplib::Response& response) {
        if (reply.stream && ++streams_ > most_streams) {
            --streams_;
            reply = refusal(503, fmt::format("the limit of {} open pages is reached; close one", most_streams));
        }
        response.status = reply.status;
        if (!reply.stream) {
            return set_body(response, reply.type, std::make_shared<const std::string>(std::move(reply.body)));
        }
        const auto provide = [stream = std::move(reply.stream)](std::size_t, httplib::DataSink& sink) {
            stream([&](std::string_view bytes) {
                return sink.is_writable() && sink.write(bytes.data(), bytes.size()) && !finish_requested();
            });
            sink.done();
            return true;
        };
        response.set_content_provider(reply.type, provide, [this](bool) { --streams_; });
    }

    std::shared_ptr<const ServerPlan> plan_;
    int port_ = 0;
    std::atomic<int> streams_ = 0;
};

std::string Request::parameter(std::string_view name) const {
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
}

Reply json_reply(const Value& value) { return {.type = "application/json", .body = to_json(value) + '\n'}; }

Reply refusal(int status, std::string_view words) { return {.status = status, .body = std::string(words) + '\n'}; }

Reply refusal(const Error& error) { return refusal(error.kind == Error::Kind::bad_input ? 400 : 500, error.message); }

Server::Server(std::unique_ptr<Inside> inside) : inside_(std::move(inside)) {}
Server::Server(Server&& other) noexcept = default;
Server::~Server() = default;

Result<Server> Server::open(ServerPlan plan) {
    auto inside = std::make_unique<Inside>(std::move(plan));
    if (Status taken = inside->take_port(); !taken) return taken.error();
    treat_interrupts_as_requests();
    return Server(std::move(inside));
}

int Server::port() const { return inside_->port(); }

std::string Server::address() const { return fmt::format("http://{}:{}/", loopback, inside_->port()); }

Status Server::run() {
    std::atomic<bool> ended = false;
    std::thread listener([&] {
        inside_->listen_after_bind();
        ended = true;
    });
    while (!ended && !(finish_requested() && inside_->is_running())) std::this_thread::sleep_for(100ms);
    const bool failed = ended;
    if (!failed) inside_->stop();
    listener.join();
    if (failed) return failure(address() + ": cannot take any more connections");
    return {};
}

}  // namespace wm
