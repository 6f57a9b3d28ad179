#include "hosts/studio/exporting.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <array>

#include "core/reading.hpp"
#include "core/wording.hpp"
#include "hosts/common/child.hpp"
#include "hosts/common/console.hpp"
#include "platform/json.hpp"
#include "platform/scene_file.hpp"

namespace wm::studio {
namespace {

constexpr std::array<std::string_view, 9> formats{"mp4", "mov", "webm", "mkv", "gif", "webp", "apng", "png", "html"};
constexpr std::array<std::string_view, 4> request_keys{"scene", "files", "format", "flags"};
// The flags that a page may pass. None of them names a file, and the child program checks their values.
constexpr std::array<std::string_view, 5> flag_names{"quality", "motion-blur", "at", "size", "fps"};
constexpr int patience = 100;  // how often to check that the client is still there, in milliseconds

struct ExportJob {
    std::string scene;  // the file's text
    std::string format;
    std::vector<std::string> flags;
};

// Reads an optional object, which may have only these keys.
Result<Value::Object> read_members(std::string_view where, const Value& value, std::span<const std::string_view> keys) {
    if (value.is_null()) return Value::Object();
    if (Status known = check_keys(where, value, keys, "{}"); !known) return known.error();
    return *value.as<Value::Object>();
}

// `files` maps each file name in the scene to an upload. Any other name is refused, so a request can never name a path
// on this machine.
Result<std::string> read_scene(Value document, const Value& files, Uploads& uploads) {
    if (const Result<Scene> scene = parse_scene(document); !scene) return scene.error();
    Status sent;
    change_file_names(document, [&](const std::filesystem::path& name) {
        const Value* const upload = files.find(name.native());
        std::filesystem::path file;
        if (sent && upload == nullptr) sent = bad_input("scene: a request may not name a file; send the file itself");
        if (sent) sent = store(uploads.find(*upload), file);
        return file;
    });
    if (!sent) return sent.error();
    return to_json(document);
}

Result<ExportJob> read_job(Value request, Uploads& uploads) {
    if (Status known = check_keys("export", request, request_keys, "{}"); !known) return known.error();
    ExportJob job;
    const Value files = request["files"];
    if (Status read = store(read_scene(request["scene"], files, uploads), job.scene); !read) return read.error();
    const auto asked = read_name("format", request["format"], "an extension");
    if (!asked) return asked.error();
    const auto* const format = std::ranges::find(formats, *asked);
    if (format == formats.end()) return bad_input(unknown_choice("format", *asked, formats));
    job.format = *format;

    const auto flags = read_members("flags", request["flags"], flag_names);
    if (!flags) return flags.error();
    for (const auto& [name, value] : *flags) {
        const auto* const word = value.as<std::string>();
        job.flags.push_back("--" + name + "=" + (word != nullptr ? *word : to_json(value)));
    }
    return job;
}

bool send_line(const Send& send, std::string_view key, const Value& value) {
    return send(to_json(Value::Object{{std::string(key), value}}) + '\n');
}

// Sends the child's standard error to the client, a line at a time. Returns false if the client has left.
bool relay(const Descriptor& speech, const Send& send) {
    std::string heard;
    std::array<char, 4096> chunk{};
    while (send("")) {
        pollfd waiting{.fd = speech.number(), .events = POLLIN, .revents = 0};
        if (poll(&waiting, 1, patience) <= 0) continue;
        const ssize_t count = read(speech.number(), chunk.data(), chunk.size());
        if (count <= 0) return true;
        heard.append(chunk.data(), count);
        for (std::size_t end = 0; (end = heard.find('\n')) != std::string::npos; heard.erase(0, end + 1)) {
            const std::string line = heard.substr(0, end);
            if (!(line.starts_with('{') ? send(line + '\n') : send_line(send, "said", line))) return false;
        }
    }
    return false;
}

Status send_file(const std::filesystem::path& path, const Send& send) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) return system_failure(path.filename().string(), "read", errno);
    bool wanted = send_line(send, "bytes", static_cast<double>(lseek(file.number(), 0, SEEK_END)));
    lseek(file.number(), 0, SEEK_SET);
    std::string chunk(std::size_t{1} << 20U, '\0');
    for (ssize_t count = 0; wanted && (count = read(file.number(), chunk.data(), chunk.size())) > 0;) {
        wanted = send(std::string_view(chunk).substr(0, count));
    }
    return {};
}

Status run(const ExportJob& job, const Send& send) {
    const auto folder = PrivateFolder::make();
    if (!folder) return folder.error();
    const auto scene = folder->write("scene.json", job.scene);
    if (!scene) return scene.error();
    const std::filesystem::path output = folder->path() / ("export." + job.format);

    const bool is_page = job.format == "html";
    std::vector<std::string> arguments{own_program, is_page ? "page" : "render", *scene, "--output", output};
    if (!is_page) arguments.emplace_back("--progress");
    arguments.insert(arguments.end(), job.flags.begin(), job.flags.end());
    auto child = Child::start(arguments, {.errors = ChildOptions::piped, .stop_signal = SIGTERM});
    if (!child) return child.error();
    if (!relay(child->errors, send)) return {};
    if (Status ended = child->finish(); !ended) return ended;
    return send_file(output, send);
}

}  // namespace

Reply export_scene(const Value& request, Uploads& uploads) {
    const Result<ExportJob> job = read_job(request, uploads);
    if (!job) return refusal(job.error());
    return {.type = "application/octet-stream", .stream = [job = *job](const Send& send) {
                if (const Status done = run(job, send); !done) send_line(send, "failed", done.error().message);
            }};
}

}  // namespace wm::studio
