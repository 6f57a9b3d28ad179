#include "hosts/common/media_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "core/reading.hpp"
#include "platform/file_error.hpp"
#include "platform/json.hpp"

namespace wm {

std::vector<std::string> plain_input_flags() {
    return {"-protocol_whitelist", "file", "-format_whitelist",
            "aac,ac3,aiff,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,mpegvideo,mxf,ogg,w64,wav,wv"};
}

Status check_media_file(const std::string& file) {
    if (file.find('\0') != std::string::npos) return file_error(file, "is not a file name");
    std::error_code error;
    const bool is_plain = std::filesystem::is_regular_file(file, error);
    if (!error && !is_plain) return file_error(file, "is not a plain file; save it to one first");
    if (!error && !std::ifstream(file)) error.assign(errno, std::generic_category());
    if (error) return file_error(file, "cannot be read: " + error.message());
    return {};
}

Result<Child> start_on(const std::string& file, std::vector<std::string> words, const std::vector<std::string>& rest,
                       const ChildOptions& options) {
    std::ranges::copy(plain_input_flags(), std::back_inserter(words));
    words.insert(words.end(), {"-loglevel", "level+warning", "-i", "file:" + file});
    words.insert(words.end(), rest.begin(), rest.end());
    auto child = Child::start(words, options);
    if (child) return child;
    return about_file(
        file, {child.error().kind, child.error().message + (words[0] == "ffmpeg" ? "" : " (it comes with ffmpeg)")});
}

std::string first_error(const std::string& said) {
    const std::size_t tag = std::min(said.find("[error] "), said.find("[fatal] "));
    if (tag == std::string::npos) return {};
    const std::size_t start = said.find(' ', tag) + 1;
    return said.substr(start, said.find('\n', start) - start);
}

Error undecodable(const std::string& file, std::string_view kind, const Child& child, const Error& ending) {
    if (first_error(child.said()).empty()) return about_file(file, ending);
    return file_error(file, formatted("is damaged, or is not {}", kind));
}

Result<Value> probe(const std::string& file, std::string_view kind, const std::string& entries) {
    auto ffprobe = start_on(file, {"ffprobe"},
                            {"-of", "json", "-show_entries", "stream=index,codec_type:stream_disposition:" + entries});
    if (!ffprobe) return ffprobe.error();
    std::string json;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(ffprobe->output.number(), block.data(), block.size())) > 0;) {
        json.append(block.data(), count);
    }
    if (const Status ended = ffprobe->finish(); !ended) return undecodable(file, kind, *ffprobe, ended.error());
    return parse_json(json, "ffprobe");
}

// Video players choose the first stream that is marked as the default, or else the first. ffmpeg would prefer the
// largest.
std::vector<const Value*> streams_of(const Value& probed, std::string_view type) {
    std::vector<const Value*> streams;
    const Value* const listed = probed.find("streams");
    if (listed == nullptr || listed->as<Value::Array>() == nullptr) return streams;
    for (const Value& stream : *listed->as<Value::Array>()) {
        if (text_in(stream, "codec_type") == type && number_in(stream.find("disposition"), "attached_pic") == 0.0)
            streams.push_back(&stream);
    }
    std::stable_partition(streams.begin(), streams.end(),
                          [](const Value* one) { return number_in(one->find("disposition"), "default") > 0.0; });
    return streams;
}

double number_in(const Value* object, std::string_view key) {
    const Value* value = object != nullptr ? object->find(key) : nullptr;
    return value != nullptr ? number_in(*value).value_or(0.0) : 0.0;
}

std::string text_in(const Value& object, std::string_view key) {
    const Value* value = object.find(key);
    return value != nullptr && value->as<std::string>() != nullptr ? *value->as<std::string>() : "";
}

}  // namespace wm
