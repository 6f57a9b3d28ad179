// From a canvas's pixels to the planes that an encoder takes. Left to itself, each browser picks a matrix and a range of
// its own, and editors and sites misread some of them. All read BT.709 in limited range.
import { VideoSample, type EncodedPacket } from 'mediabunny';

const colorSpace: VideoColorSpaceInit = {
    primaries: 'bt709',
    transfer: 'bt709',
    matrix: 'bt709',
    fullRange: false,
};

const [kr, kb] = [0.2126, 0.0722];
const kg = 1 - kr - kb;
const [lumaScale, chromaScale] = [219 / 255, 224 / 255];

/**
 * Firefox does not say which colours its VP9 has, and players would then guess. Some look in the container, and others
 * in the three bits that follow a key frame's sync code, where 2 is BT.709.
 */
export function labelColours({ data }: EncodedPacket, about?: EncodedVideoChunkMetadata): void {
    if (about?.decoderConfig) about.decoderConfig.colorSpace = colorSpace;
    const isVp9KeyFrame = (data[0] & 0xfc) === 0x80 && data[1] === 0x49 && data[2] === 0x83 && data[3] === 0x42;
    if (isVp9KeyFrame && data[4] >> 5 === 0) data[4] |= 2 << 5;
}

/** With `keepsAlpha` it has a fourth plane, and its colours are straight. */
export function sampleOf(
    { data, width, height }: ImageData,
    keepsAlpha: boolean,
    timestamp: number,
    duration: number,
): VideoSample {
    const [columns, rows] = [Math.ceil(width / 2), Math.ceil(height / 2)];
    const [pixels, blocks] = [width * height, columns * rows];
    const planes = new Uint8Array(pixels + 2 * blocks + (keepsAlpha ? pixels : 0));
    for (let at = 0; at < pixels; at++)
        planes[at] = 16.5 + lumaScale * (kr * data[4 * at] + kg * data[4 * at + 1] + kb * data[4 * at + 2]);
    if (keepsAlpha) for (let at = 0; at < pixels; at++) planes[pixels + 2 * blocks + at] = data[4 * at + 3];

    // Four pixels share a colour, in which each counts as far as it shows, or edges would turn grey.
    for (let block = 0; block < blocks; block++) {
        const x = 2 * (block % columns);
        const y = 2 * Math.floor(block / columns);
        let [red, green, blue, weight] = [0, 0, 0, 1e-9];
        for (let corner = 0; corner < 4; corner++) {
            const at = 4 * (Math.min(y + (corner >> 1), height - 1) * width + Math.min(x + (corner & 1), width - 1));
            const alpha = data[at + 3];
            red += alpha * data[at];
            green += alpha * data[at + 1];
            blue += alpha * data[at + 2];
            weight += alpha;
        }
        const luma = kr * red + kg * green + kb * blue;
        planes[pixels + block] = 128.5 + (chromaScale * (blue - luma)) / (2 * (1 - kb) * weight);
        planes[pixels + blocks + block] = 128.5 + (chromaScale * (red - luma)) / (2 * (1 - kr) * weight);
    }
    const format = keepsAlpha ? 'I420A' : 'I420';
    return new VideoSample(planes, { format, codedWidth: width, codedHeight: height, colorSpace, timestamp, duration });
}
