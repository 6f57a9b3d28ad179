// The sound's loudness along the timeline.
import { decodeSound } from '../../../player/sound';
import type { Asset } from '../model/draft';
import { blobOf } from '../model/storage';

const sampleRate = 8000;
const barPitch = 3; // CSS pixels

let decoded: { id: string; samples: Promise<Float32Array> } | undefined;

async function decode(asset: Asset): Promise<Float32Array> {
    const sound = await decodeSound(await blobOf(asset).arrayBuffer(), new OfflineAudioContext(1, 1, sampleRate));
    const right = sound.getChannelData(1);
    return sound.getChannelData(0).map((left, at) => Math.hypot(left, right[at]));
}

/** The canvas spans `length` seconds. */
export async function drawWaveform(canvas: HTMLCanvasElement, asset: Asset, length: number): Promise<void> {
    // The preview reports a sound that cannot be read.
    if (decoded?.id !== asset.id) decoded = { id: asset.id, samples: decode(asset).catch(() => new Float32Array()) };
    const samples = await decoded.samples;
    const count = Math.floor(canvas.clientWidth / barPitch);
    const levels = Array.from({ length: count }, (_, bar) => {
        const part = samples.subarray(...[bar, bar + 1].map((end) => Math.round((end / count) * length * sampleRate)));
        return Math.sqrt(part.reduce((sum, sample) => sum + sample * sample, 0) / (part.length || 1));
    });
    const loudest = Math.max(...levels, 1e-4);

    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => side * devicePixelRatio);
    const pen = Object.assign(canvas, { width, height }).getContext('2d')!;
    pen.fillStyle = getComputedStyle(canvas).color;
    levels.forEach((level, bar) => {
        const tall = (level / loudest) * height;
        pen.fillRect((bar * width) / count, (height - tall) / 2, (0.67 * width) / count, tall);
    });
}
