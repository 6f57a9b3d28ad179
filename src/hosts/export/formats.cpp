#include "hosts/export/formats.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>

#include "hosts/export/prores.hpp"

namespace wm {
namespace {

using Feed = VideoFormat::Feed;

// ffmpeg marks each frame of a WebP to be blended over the last, which leaves trails wherever it is clear.
bool stop_blending(const char* file) {
    constexpr int flags_place = 15;
    constexpr char replace = 2;
    std::fstream webp(file, std::ios::in | std::ios::out | std::ios::binary);
    struct {
        std::array<char, 4> type;
        std::uint32_t length;
    } chunk{};
    for (std::streamoff at = 12; webp.seekg(at).read(reinterpret_cast<char*>(&chunk), sizeof chunk);) {
        at += sizeof chunk;
        if (chunk.type == std::array{'A', 'N', 'M', 'F'}) webp.seekp(at + flags_place).put(replace).flush();
        at += chunk.length + chunk.length % 2;
    }
    return webp.eof();
}

// The tags only label a stream. Without the matrix, ffmpeg would convert by BT.601 and shift the colours.
#define BT709_TAGS " -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
#define BT709_FRAMES "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
#define TO_BT709(format) \
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=" format "," BT709_FRAMES

// The number of threads changes what x264 and libvpx write, so it is the same on every machine.
constexpr std::array formats{
    // Key frames are nearly lossless, so they keep the dither, and later frames copy it wherever nothing moves.
    VideoFormat{.extension = ".mp4",
                .codec = "H.264",
                .feed = Feed::yuv420,
                .has_alpha = false,
                .needs_even_size = true,
                .flags = "-f mp4 -c:v libx264 -threads 8 -sc_threshold 0" BT709_TAGS,
                .quality_flags = {"-preset superfast -crf 32",
                                  "-preset veryfast -crf 22 -x264-params chroma-qp-offset=-2:ipratio=6:zones=0,0,b=6",
                                  "-preset faster -crf 18 -x264-params chroma-qp-offset=-2:ipratio=4:zones=0,0,b=4",
                                  "-preset medium -crf 14 -x264-params ipratio=2:zones=0,0,b=2"},
                .opaque_filters = BT709_FRAMES,
                .sound_flags = "-c:a aac -b:a 192k",
                .copied_sound = " aac mp3 ac3 eac3 alac ",
                .file_flags = "-movflags +faststart",
                .stream_flags = "-movflags +frag_keyframe+empty_moov"},
    VideoFormat{.extension = ".mov",
                .codec = "ProRes 4444",
                .feed = Feed::prores,
                .flags = "-f mov -c:v prores_ks -profile:v 4444 -vendor apl0" BT709_TAGS,
                .quality_flags = {"-qscale:v 12", "-qscale:v 4", "-qscale:v 2", "-qscale:v 1"},
                .opaque_filters = TO_BT709("yuv444p10le"),
                .clear_filters = TO_BT709("yuva444p10le"),
                .clear_flags = "-alpha_bits 8",
                .sound_flags = "-c:a pcm_s16le",
                .copied_sound = " aac alac ac3 pcm_s16le pcm_s16be pcm_s24le pcm_s24be pcm_s32le pcm_f32le ",
                .mend = mend_prores_headers},
    VideoFormat{.extension = ".webm",
                .codec = "VP9",
                .feed = Feed::yuv420,
                .counts_milliseconds = true,
                .flags = "-f webm -c:v libvpx-vp9 -b:v 0 -row-mt 1 -lag-in-frames 0 -threads 8" BT709_TAGS,
                .quality_flags = {"-deadline realtime -cpu-used 8 -crf 44", "-deadline realtime -cpu-used 8 -crf 30",
                                  "-deadline realtime -cpu-used 6 -crf 18", "-deadline good -cpu-used 4 -crf 8"},
                .opaque_filters = BT709_FRAMES,
                .clear_filters = BT709_FRAMES,
                .sound_flags = "-c:a libopus -b:a 160k",
                .copied_sound = " opus vorbis "},
    VideoFormat{.extension = ".mkv",
                .codec = "FFV1",
                .counts_milliseconds = true,
                .flags = "-f matroska -c:v ffv1 -level 3 -g 1",
                .opaque_flags = "-pix_fmt bgr0",
                .clear_flags = "-pix_fmt bgra",
                .sound_flags = "-c:a flac",
                .copied_sound = " aac mp2 mp3 ac3 eac3 dts alac flac opus vorbis pcm_s16le pcm_s16be pcm_s24le "
                                "pcm_s24be pcm_s32le pcm_f32le "},
    // GIF, WebP and APNG store nearly every frame whole, so at a video's size and rate they would take hundreds of
    // megabytes. At their own default size and rate, 15 seconds take from 2 to 14 MB. Browsers slow down a GIF whose
    // frames last under 20 ms, and a WebP or an APNG whose frames last 10 ms or less.
    VideoFormat{.extension = ".gif",
                .codec = "GIF",
                .feed = Feed::palette,
                .repeats = true,
                .highest_fps = 50.0,
                .usual_size = Size{448, 252},
                .usual_fps = FrameRate{20, 1},
                .flags = "-f gif -loop 0",
                .quality_flags = {"-lavfi paletteuse=dither=none", "-lavfi paletteuse=dither=bayer:bayer_scale=3",
                                  "-lavfi paletteuse=dither=sierra2_4a:diff_mode=rectangle",
                                  "-lavfi paletteuse=dither=floyd_steinberg"},
                .clear_flags = "-gifflags 0"},
    // libwebp_anim would hold every frame in memory, and leave out small changes, which shows as blocks.
    VideoFormat{.extension = ".webp",
                .codec = "WebP",
                .repeats = true,
                .highest_fps = 90.0,
                .usual_size = Size{640, 360},
                .usual_fps = FrameRate{25, 1},
                .flags = "-f webp -c:v libwebp -pix_fmt bgra -loop 0",
                .quality_flags = {"-quality 55 -compression_level 0", "-quality 80 -compression_level 3",
                                  "-quality 95 -compression_level 4", "-lossless 1 -quality 30 -compression_level 2"},
                .mend = stop_blending},
    VideoFormat{.extension = ".apng",
                .codec = "APNG",
                .repeats = true,
                .highest_fps = 90.0,
                .usual_size = Size{384, 216},
                .usual_fps = FrameRate{15, 1},
                .flags = "-f apng -c:v apng -plays 0",
                .quality_flags = {"-compression_level 1", "-compression_level 3", "-compression_level 6",
                                  "-compression_level 9"},
                .opaque_flags = "-pix_fmt rgb24",
                .clear_flags = "-pix_fmt rgba"},
};

}  // namespace

const VideoFormat* find_video_format(std::string_view extension) {
    const auto* const found = std::ranges::find(formats, extension, &VideoFormat::extension);
    return found == formats.end() ? nullptr : found;
}

}  // namespace wm
