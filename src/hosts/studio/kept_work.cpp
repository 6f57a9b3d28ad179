#include "hosts/studio/kept_work.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "core/ascii.hpp"
#include "hosts/serve/kept_files.hpp"
#include "platform/json.hpp"
#include "platform/read_file.hpp"

namespace wm::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_works = 20;  // as many as the page keeps
constexpr std::size_t longest_id = 64;

bool is_id(std::string_view id) {
    const auto fits = [](char c) { return ascii::is_digit(c) || c == '-'; };
    return !id.empty() && id.size() <= longest_id && std::ranges::all_of(id, fits);
}

// A file that is still being written has a temporary name, which is not a valid id, so it is left out.
std::vector<fs::path> newest_first(const fs::path& folder) {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (is_id(entry.path().filename().native())) found.emplace_back(entry.last_write_time(ignored), entry.path());
    }
    std::ranges::sort(found, std::greater());
    std::vector<fs::path> paths(found.size());
    std::ranges::transform(found, paths.begin(), [](const auto& each) { return each.second; });
    return paths;
}

Value::Array files_named_by(const Value& work) {
    const Value* const files = work.find("files");
    return files != nullptr && files->as<Value::Array>() != nullptr ? *files->as<Value::Array>() : Value::Array();
}

}  // namespace

Result<Value> KeptWork::keep(const Value& work) {
    const auto file = place("work", work.find("id") != nullptr ? *work.find("id") : Value());
    if (!file) return file.error();
    Value::Array missing;
    const std::scoped_lock lock(mutex_);
    for (const Value& id : files_named_by(work)) {
        const auto path = place("files", id);
        if (!path) return path.error();
        if (std::error_code ignored; !fs::exists(*path, ignored)) missing.push_back(id);
    }
    if (Status written = write_private_file(*file, to_json(work)); !written) return written.error();
    prune();
    return Value(std::move(missing));
}

Status KeptWork::keep_file(std::string_view id, std::string_view bytes) const {
    const auto path = place("files", id);
    return path ? write_private_file(*path, bytes) : path.error();
}

// Work that cannot be read is skipped, since the browser has a copy too.
Value::Array KeptWork::list() const {
    Value::Array works;
    for (const fs::path& path : newest_first(folder_ / "work")) {
        const Result<std::string> text = read_file(path);
        if (!text) continue;
        if (Result<Value> work = parse_json(*text, path.native())) works.push_back(std::move(*work));
    }
    return works;
}

Result<std::string> KeptWork::file(std::string_view id) const {
    const auto path = place("files", id);
    return path ? read_file(*path) : path.error();
}

Result<fs::path> KeptWork::place(std::string_view kind, const Value& id) const {
    const auto* const text = id.as<std::string>();
    if (text == nullptr || !is_id(*text)) return bad_input("id: use digits and hyphens");
    return folder_ / kind / *text;
}

// A page sends its work before that work's files, so another studio's new file is never taken for an unused one.
void KeptWork::prune() const {
    std::error_code ignored;
    const std::vector<fs::path> works = newest_first(folder_ / "work");
    for (std::size_t at = most_works; at < works.size(); ++at) fs::remove(works[at], ignored);

    const std::vector<fs::path> files = newest_first(folder_ / "files");
    if (files.empty()) return;
    std::set<std::string> used;
    for (const Value& work : list()) {
        for (const Value& id : files_named_by(work)) {
            if (const auto* const text = id.as<std::string>()) used.insert(*text);
        }
    }
    for (const fs::path& file : files) {
        if (!used.contains(file.filename())) fs::remove(file, ignored);
    }
}

}  // namespace wm::studio
