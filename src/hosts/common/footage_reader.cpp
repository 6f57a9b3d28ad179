#include "hosts/common/footage_reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <cinttypes>
#include <numeric>

#include "core/reading.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/media_file.hpp"
#include "hosts/common/pipe.hpp"
#include "platform/file_error.hpp"

namespace wm {
namespace {

using Layout = FootageReader::Layout;

// To reach a frame that is more than this many frames ahead, seeking is quicker than reading on.
constexpr std::int64_t farthest_read = 90;

// Reference white, 203 nits, becomes nearly the white of BT.709, and what is brighter is squeezed into the rest.
std::string gamut_filters(const Footage::Colours& colours) {
    const std::string input =
        fmt::format("zscale=min={}:pin={}:rin={}:tin={}:t=linear", colours.matrix, colours.primaries,
                    colours.is_full_range ? "full" : "limited", colours.is_hdr() ? colours.transfer : "bt709");
    return input + (colours.is_hdr() ? ":npl=203" : "") + ",format=gbrpf32le,zscale=p=bt709," +
           (colours.is_hdr() ? "tonemap=mobius:param=0.55:desat=0:peak=4.93," : "") +
           "zscale=t=bt709:m=bt709:r=limited:dither=ordered,format=yuv444p,";
}

std::string picture_filters(const Footage& footage, Size size, Layout layout) {
    Footage::Colours colours = footage.colours;
    std::string filters;
    if (colours.is_hdr() || colours.primaries == "bt2020" || colours.primaries == "smpte432") {
        filters = gamut_filters(colours);
        colours = {"yuv444p", "bt709", "bt709", "bt709"};
    }
    const bool is_yuv = layout == Layout::yuv420;
    const bool is_ordinary = colours.pixel_format == "yuv420p" && colours.matrix == "bt709" && !colours.is_full_range;
    if (is_yuv && is_ordinary && size == footage.size && footage.has_square_pixels) return "format=yuv420p";

    // At its own size, rounded up to even numbers, the footage is padded. At any other size it is scaled to cover the
    // frame.
    Size scaled = footage.size;
    if (size != footage.padded_size()) {
        const Vec2 ratio = size.extent() / scaled.extent();
        const Vec2 cover = scaled.extent() * std::max(ratio.x, ratio.y);
        scaled = {std::max(static_cast<int>(std::lround(cover.x)), size.width),
                  std::max(static_cast<int>(std::lround(cover.y)), size.height)};
    }
    const std::string_view matrix = colours.matrix.starts_with("bt2020")                   ? "bt2020"
                                    : colours.matrix == "bt709" || colours.matrix == "gbr" ? "bt709"
                                                                                           : "bt601";
    const std::string_view exactly = layout == Layout::quick_rgba ? "" : "+accurate_rnd+full_chroma_int";
    filters += fmt::format("scale={}:{}:flags=bicubic{}:in_color_matrix={}:in_range={}{}", scaled.width, scaled.height,
                           exactly, matrix, colours.is_full_range ? "pc" : "tv",
                           is_yuv ? ":out_color_matrix=bt709:out_range=tv" : "");
    if (scaled != size) {
        filters += is_yuv ? ",format=yuv444p," : ",format=gbrp,";
        filters += size == footage.padded_size()
                       ? fmt::format("pad={}:{},fillborders=right={}:bottom={}:mode=smear", size.width, size.height,
                                     size.width - scaled.width, size.height - scaled.height)
                       : fmt::format("crop={}:{}", size.width, size.height);
    }
    return filters + (is_yuv ? ",format=yuv420p" : ",format=rgb0");
}

}  // namespace

Status FootageReader::start(double seconds) {
    decoder_.reset();
    held_ = -1;
    const Footage& footage = *footage_;
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return system_failure(footage.file, "decode", errno);
    Owned<std::FILE, std::fclose> stamps(fdopen(ends[0], "r"));
    const Descriptor written(ends[1]);

    std::vector<std::string> words{"ffmpeg", "-nostdin", "-copyts"};
    if (seconds > 0.0)
        words.insert(words.end(),
                     {"-ss", fmt::format("{:f}", std::max(seconds + footage.zero - footage.first_stamp, 0.0))});
    // The metadata filter prints a frame's time stamp only if the frame has metadata, so a dummy key is added first.
    // The stamps are then replaced with frame numbers.
    const std::string filters = fmt::format(
        "{}settb=AVTB,metadata=add:key=k:value=v,metadata=print:key=k:direct=1:file=/proc/self/fd/3,setpts=N/TB,{}",
        footage.is_interlaced ? "yadif=deint=interlaced," : "", picture_filters(footage, size_, layout_));
    auto ffmpeg = start_on(footage.file, std::move(words),
                           {"-map", fmt::format("0:{}", footage.stream), "-vf", filters, "-fps_mode", "passthrough",
                            "-f", "rawvideo", "-avioflags", "direct", "pipe:1"},
                           {.output = ChildOptions::piped, .inherited = {written.number()}});
    if (!ffmpeg) return ffmpeg.error();
    fcntl(ffmpeg->output.number(), F_SETPIPE_SZ, pipe_capacity);
    decoder_.emplace(Decoder{std::move(*ffmpeg), std::move(stamps)});
    return {};
}

bool FootageReader::read_next() {
    std::int64_t microseconds = 0;
    if (decoder_->has_ended ||
        std::fscanf(decoder_->stamps.get(), " frame:%*d pts:%" SCNd64 " %*[^\n] k=v", &microseconds) != 1)
        return false;
    for (std::size_t filled = 0; filled < bytes_.size();) {
        const ssize_t count = ::read(decoder_->ffmpeg.output.number(), bytes_.data() + filled, bytes_.size() - filled);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        filled += std::max<ssize_t>(count, 0);
    }
    const Footage& footage = *footage_;
    const double rounding = footage.is_even ? footage.fps.time_of(1) / 4.0 : 1e-5;
    held_ = footage.frame_at(1e-6 * static_cast<double>(microseconds) - footage.zero + rounding);
    return true;
}

// Some containers can seek only roughly, and land after the frame.
Status FootageReader::jump_to(std::int64_t number) {
    const double time = number == 0 ? 0.0 : std::midpoint(footage_->times[number - 1], footage_->times[number]);
    for (double back = 0.0;; back = 4.0 * back + 1.0) {
        if (Status started = start(time - back); !started) return started;
        if ((read_next() && held_ <= number) || back >= time) return {};
    }
}

Status FootageReader::check_ending() {
    const std::string& file = footage_->file;
    if (!std::exchange(decoder_->has_ended, true)) {
        decoder_->ffmpeg.output.close();
        const Status ended = decoder_->ffmpeg.finish();
        const std::string cause = first_error(decoder_->ffmpeg.said());
        if (!ended)
            return cause.empty() ? about_file(file, ended.error()) : file_error(file, "cannot be decoded: " + cause);
    }
    if (held_ >= 0 && held_ + most_missing >= footage_->frames() - 1) return {};
    return file_error(file, fmt::format("is damaged or cut short; no frame after {:.2f} s can be decoded",
                                        footage_->times[held_ + 1]));
}

Result<std::span<std::uint8_t>> FootageReader::read(std::int64_t number, Size size) {
    if (!decoder_ || size != size_ || number < wanted_ || number > held_ + farthest_read) {
        size_ = size;
        const Size half{(size.width + 1) / 2, (size.height + 1) / 2};
        bytes_.resize(layout_ == Layout::yuv420 ? size.area() + 2 * half.area() : 4 * size.area());
        if (const Status jumped = jump_to(number); !jumped) return jumped.error();
    }
    wanted_ = number;
    while (held_ < number && read_next()) {
    }
    if (const Status whole = held_ < number ? check_ending() : Status(); !whole) return whole.error();
    const bool is_time_to_ask = number % 32 == 31 || number + 1 == footage_->frames();
    if (warnings_.empty() &&
        (held_ != number || (is_time_to_ask && decoder_->ffmpeg.said().find("corrupt") != std::string::npos))) {
        const double time = footage_->times[number];
        warnings_.push_back(
            file_error(footage_->file,
                       fmt::format("is damaged by {:.1f} s, so some frames are flawed or repeated", time))
                .message);
    }
    return std::span(bytes_);
}

FootageSource::Frame FootageReader::frame_at(double seconds, Size size) {
    std::span<std::uint8_t> bytes;
    if (health_) health_ = store(read(footage_->frame_at(std::fmod(seconds + 1e-7, footage_->length())), size), bytes);
    return {bytes, held_};
}

}  // namespace wm
