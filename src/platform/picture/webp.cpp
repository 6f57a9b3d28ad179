// WebP, through libwebp. Its decoder for animations reads stills too.
#include <webp/demux.h>

#include "platform/owned.hpp"
#include "platform/picture/stored_picture.hpp"

namespace wm::picture {

// Browsers take no notice of a WebP's EXIF orientation, so it is left out.
Result<StoredPicture> decode_webp(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    Size size;
    if (WebPGetInfo(data.bytes, data.size, &size.width, &size.height) == 0) return damaged();
    if (const Status fits = check_size(size); !fits) return fits.error();

    const Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
    std::uint8_t* rgba = nullptr;
    int end_time = 0;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &rgba, &end_time) == 0) return damaged();
    StoredPicture stored{.samples = {size, {rgba, rgba + 4 * size.area()}}, .colours = {}, .exif = {}};

    WebPChunkIterator profile;
    if (WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder.get()), "ICCP", 1, &profile) != 0) {
        stored.colours.icc_profile.assign(profile.chunk.bytes, profile.chunk.bytes + profile.chunk.size);
        WebPDemuxReleaseChunkIterator(&profile);
    }
    return stored;
}

}  // namespace wm::picture
