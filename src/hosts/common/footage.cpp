#include "hosts/common/footage.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/limits.hpp"
#include "core/wording.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/media_file.hpp"
#include "platform/file_error.hpp"
#include "platform/owned.hpp"

namespace wm {
namespace {

constexpr std::string_view any_video = "a video such as MP4, MOV, MKV or WebM";

// Reads a ratio as ffprobe writes it, such as "30000/1001" or "4:3". The result is empty if the ratio is unknown.
std::optional<FrameRate> ratio_in(const Value& stream, std::string_view key) {
    const std::string text = text_in(stream, key);
    const std::vector<std::string_view> terms = ascii::split(text, "/:", 2);
    const auto term = [](std::string_view digits) { return std::llround(parse_number(digits).value_or(0.0)); };
    const FrameRate ratio{term(terms.front()), term(terms.back())};
    return terms.size() == 2 && ratio.frames > 0 && ratio.seconds > 0 ? std::optional(ratio) : std::nullopt;
}

Status read_shape(const Value& stream, Footage& footage) {
    const double stretch = 1.0 / ratio_in(stream, "sample_aspect_ratio").value_or(FrameRate{1, 1}).time_of(1);
    const double width = number_in(&stream, "width");
    footage.has_square_pixels = std::abs(width * stretch - width) < 1.0;
    double across = footage.has_square_pixels ? width : 2.0 * std::round(width * stretch / 2.0);
    double down = number_in(&stream, "height");
    if (const Value* list = stream.find("side_data_list"); list != nullptr && list->as<Value::Array>() != nullptr) {
        for (const Value& data : *list->as<Value::Array>()) {
            if (std::abs(std::llround(number_in(&data, "rotation"))) % 180 == 90) std::swap(across, down);
        }
    }
    if (across * down == 0.0) return file_error(footage.file, formatted("is damaged, or is not {}", any_video));
    if (std::min(across, down) < limits::smallest_side || std::max(across, down) > limits::largest_side) {
        return file_error(footage.file, formatted("is {}x{}, and the limits of a side are {} and {} pixels", across,
                                                  down, limits::smallest_side, limits::largest_side));
    }
    footage.size = {static_cast<int>(across), static_cast<int>(down)};
    const std::string order = text_in(stream, "field_order");
    footage.is_interlaced = order.size() == 2;  // tt, bb, tb or bt
    return {};
}

Footage::Colours colours_of(const Value& stream) {
    const auto given = [&](std::string_view key, std::string_view usual) {
        const std::string word = text_in(stream, key);
        return word.empty() || word == "unknown" || word == "reserved" ? std::string(usual) : word;
    };
    Footage::Colours colours{text_in(stream, "pix_fmt"), {}, {}, given("color_transfer", "bt709")};
    const bool is_standard_definition = number_in(&stream, "width") < 1280 && number_in(&stream, "height") <= 576;
    const bool is_jpeg = colours.pixel_format.starts_with("yuvj");
    colours.matrix =
        given("color_space", colours.is_hdr() ? "bt2020nc" : (is_standard_definition ? "smpte170m" : "bt709"));
    colours.primaries = given("color_primaries", colours.is_hdr() ? "bt2020" : "bt709");
    colours.is_full_range = is_jpeg || text_in(stream, "color_range") == "pc";
    return colours;
}

// The frames' time stamps, in units of the stream's time base.
struct Stamps {
    std::vector<std::int64_t> starts{};
    std::int64_t end = 0;
    bool are_all_known = true;
};

// Packets give the time stamps without any decoding. Older containers leave some out, and then the frames must be
// decoded to find them.
Result<Stamps> read_stamps(const Footage& footage, bool decodes) {
    auto ffprobe = start_on(footage.file, {"ffprobe"},
                            {"-select_streams", std::to_string(footage.stream), "-of", "csv=p=0", "-show_entries",
                             decodes ? "frame=best_effort_timestamp" : "packet=pts,duration,flags"});
    if (!ffprobe) return ffprobe.error();
    const Owned<std::FILE, std::fclose> lines(fdopen(fcntl(ffprobe->output.number(), F_DUPFD_CLOEXEC, 0), "r"));
    if (!lines) return system_failure(footage.file, "read", errno);
    Stamps stamps;
    bool has_begun = decodes;  // nothing before the first key frame can be decoded
    for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), lines.get()) != nullptr;) {
        const std::vector<std::string_view> cells = ascii::split(line.data(), ",", 4);
        const std::string_view flags = cells.size() > 2 ? cells[2] : "";
        has_begun = has_begun || flags.starts_with('K');
        // The flag D marks a packet whose frame the file's edit list discards.
        if (cells[0].empty() || !has_begun || flags.find('D') != std::string_view::npos) continue;
        const std::optional<double> stamp = parse_number(cells[0]);
        if (!stamp && !decodes) return Stamps{.are_all_known = false};
        const std::vector<std::int64_t>& known = stamps.starts;
        if (!stamp && known.size() < 2) continue;
        const std::int64_t start = stamp ? std::llround(*stamp) : 2 * known.back() - known[known.size() - 2];
        stamps.starts.push_back(start);
        if (!decodes && cells.size() > 1)
            stamps.end = std::max<std::int64_t>(stamps.end, start + std::llround(parse_number(cells[1]).value_or(0.0)));
        if (static_cast<double>(known.size()) > limits::seconds * limits::highest_fps) break;
    }
    if (const Status ended = ffprobe->finish(); !ended)
        return undecodable(footage.file, any_video, *ffprobe, ended.error());
    const std::string said = ffprobe->said();
    if (said.find("partial file") != std::string::npos || said.find("ended prematurely") != std::string::npos)
        return file_error(footage.file,
                          "is cut short; copy it again, or save what there is with: ffmpeg -i IN -c copy OUT");
    return stamps;
}

// The rate that the file states cannot be trusted alone: a screen recorder that writes a frame only when the picture
// changes may state any rate.
FrameRate usual_rate(const Value& stream, std::span<const double> times) {
    std::vector<double> steps(times.size());
    std::adjacent_difference(times.begin(), times.end(), steps.begin());
    std::sort(steps.begin() + 1, steps.end());
    const double step = steps.size() > 1 ? steps[(steps.size() + 1) / 2] : 0.0;
    for (const char* key : {"r_frame_rate", "avg_frame_rate"}) {
        const std::optional<FrameRate> rate = ratio_in(stream, key);
        const bool is_possible = rate && rate->time_of(1) * limits::highest_fps >= 1.0 && rate->time_of(1) <= 1.0;
        if (is_possible && (step == 0.0 || std::abs(rate->time_of(1) - step) < 0.0011 + 0.02 * step)) return *rate;
    }
    return {std::llround(std::clamp(step > 0.0 ? 1.0 / step : 30.0, limits::lowest_fps, limits::highest_fps)), 1};
}

Status read_times(const Value& stream, Footage& footage) {
    Result<Stamps> stamps = read_stamps(footage, false);
    if (stamps && !stamps->are_all_known) stamps = read_stamps(footage, true);
    if (!stamps) return stamps.error();
    const FrameRate tick = ratio_in(stream, "time_base").value_or(FrameRate{1, 90'000});
    footage.time_base = {tick.seconds, tick.frames};
    std::vector<std::int64_t>& starts = stamps->starts;
    // Drop the frames that are stored after the first key frame but shown before it. They depend on an earlier key
    // frame, which the file lacks.
    if (!starts.empty()) std::erase_if(starts, [first = starts.front()](std::int64_t start) { return start < first; });
    std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    if (starts.empty()) return file_error(footage.file, "is damaged, or has no frames");

    footage.zero = std::min(std::max(footage.first_stamp, 0.0), footage.time_base.time_of(starts.front()));
    std::vector<double>& times = footage.times;
    for (const std::int64_t start : starts) times.push_back(footage.time_base.time_of(start) - footage.zero);
    footage.fps = usual_rate(stream, times);
    // A container rounds stamps to its own clock, which in Matroska counts milliseconds.
    const double rounding = std::min(footage.time_base.time_of(1), 0.0011) + 1e-6;
    const double stated_end = footage.time_base.time_of(stamps->end) - footage.zero;
    const double usual_end = times.back() + footage.fps.time_of(1);
    times.push_back(stated_end > usual_end + 2.0 * rounding ? stated_end : usual_end);
    for (std::int64_t frame = 0; frame <= footage.frames(); ++frame)
        footage.is_even = footage.is_even && std::abs(times[frame] - footage.fps.time_of(frame)) <= rounding;
    for (std::int64_t frame = 0; footage.is_even && frame <= footage.frames(); ++frame)
        times[frame] = footage.fps.time_of(frame);
    return footage.length() > limits::seconds ? file_error(footage.file, "is longer than the limit of 24 hours")
                                              : Status();
}

// The code goes into ffmpeg's flags, so anything but letters and hyphens is dropped.
std::string language_of(const Value& stream) {
    const Value* const tags = stream.find("tags");
    std::string code = tags != nullptr ? text_in(*tags, "language") : "";
    std::erase_if(code, [](char letter) { return !ascii::is_letter(letter) && letter != '-'; });
    return code;
}

}  // namespace

std::int64_t Footage::frame_at(double seconds) const {
    return std::upper_bound(times.begin() + 1, times.end() - 1, seconds + 1e-6) - times.begin() - 1;
}

Result<Footage> read_footage(const std::string& file) {
    if (const Status readable = check_media_file(file); !readable) return readable.error();
    const Result<Value> probed = probe(
        file, any_video,
        "format=start_time:stream_side_data=rotation:stream=codec_name,width,height,sample_aspect_ratio,field_order,"
        "pix_fmt,color_range,color_space,color_transfer,color_primaries,r_frame_rate,avg_frame_rate,time_base,"
        "channels:stream_tags=language");
    if (!probed) return probed.error();
    const std::vector<const Value*> videos = streams_of(*probed, "video");
    if (videos.empty()) return file_error(file, "has no picture in it; for sound alone, use it as the audio");
    const Value& video = *videos.front();

    Footage footage{.file = file,
                    .stream = static_cast<int>(number_in(&video, "index")),
                    .colours = colours_of(video),
                    .first_stamp = number_in(probed->find("format"), "start_time")};
    // Phones add tracks in codecs that ffmpeg does not know, beside an ordinary one.
    for (const Value* sound : streams_of(*probed, "audio")) {
        const std::string codec = text_in(*sound, "codec_name");
        if (!codec.empty() && number_in(sound, "channels") > 0.0)
            footage.sounds.push_back({static_cast<int>(number_in(sound, "index")), codec, language_of(*sound)});
    }
    Status done = read_shape(video, footage);
    if (done) done = read_times(video, footage);
    if (!done) return done.error();
    return footage;
}

}  // namespace wm
