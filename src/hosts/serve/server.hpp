// A small web server for this machine alone. It answers from memory: no path in a request is ever opened.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm {

struct Request {
    std::string body;
    std::string type;  // the Content-Type, in lower case and without its parameters
    std::map<std::string, std::string, std::less<>> query;

    // Empty where the address has no such parameter.
    std::string parameter(std::string_view name) const;
};

// Sends the next bytes of a reply at once. It returns false when the client has left or the server is ending. Sending
// no bytes only checks for that, which a stream should do a few times a second while it waits.
using Send = std::function<bool(std::string_view)>;

struct Reply {
    int status = 200;
    std::string type = "text/plain; charset=utf-8";
    std::string body{};
    // If set, this streams the reply in place of `body`. It runs once, after the route has returned, unless the client
    // has left by then.
    std::function<void(const Send&)> stream{};
};

Reply json_reply(const Value& value);
// A reply whose body is this message, as one line of plain text.
Reply refusal(int status, std::string_view words);
// 400 for bad input, and otherwise 500.
Reply refusal(const Error& error);

struct Route {
    enum class Method { get, post };

    Method method = Method::get;
    std::string path;                             // exact, such as "/say"
    std::function<Reply(const Request&)> answer;  // may be called on several threads at once
    std::size_t most_bytes = 64 << 10;            // the limit for a request's body; a longer one gets 413
    bool needs_token = true;                      // as "Authorization: Bearer TOKEN" or "?token=TOKEN"
};

// Files by name, such as "index.html", which is also "/". They need no token.
using Site = std::map<std::string, std::string, std::less<>>;

struct ServerPlan {
    Site site{};
    std::vector<Route> routes{};
    std::vector<int> ports{0};  // the server takes the first that is free; 0 means any free port
    std::string token{};        // with none, every route that needs one is refused
};

class Server {
  public:
    // Takes the port, so a client may connect from now on. From here an interrupt asks the server to end.
    static Result<Server> open(ServerPlan plan);

    Server(Server&& other) noexcept;
    ~Server();

    int port() const;
    // "http://127.0.0.1:PORT/".
    std::string address() const;

    // Answers until an interrupt, and then waits for the replies in progress.
    Status run();

  private:
    class Inside;
    explicit Server(std::unique_ptr<Inside> inside);

    std::unique_ptr<Inside> inside_;
};

}  // namespace wm
