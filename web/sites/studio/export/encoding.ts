// Videos that the browser makes itself, with WebCodecs.
import { makeZip } from 'client-zip';
import * as media from 'mediabunny';

import { Projector, type ProjectorOptions } from '../engine/projector';
import { frameRate, isTransparent, type Draft } from '../model/draft';
import { stemOf } from '../model/passages';
import type { Rendering } from '../server/server';
import { frameCount, framesAt, pngOf, type Frame, type Run } from './frames';
import { soundtrackFor } from './soundtrack';
import type { Spool } from './spool';
import { labelColours, sampleOf } from './yuv';

const codecs: Record<string, { picture: media.VideoCodec[]; sound: media.AudioCodec }> = {
    mp4: { picture: ['avc'], sound: 'aac' },
    webm: { picture: ['vp9', 'vp8'], sound: 'opus' },
};
// A browser's encoders are made for calls, and need many bits for a clean picture: normal is 13 Mbit/s of H.264 at 1080p.
const qualities: Record<string, number> = { draft: 0.55, normal: 1.05, high: 1.25, best: 1.45 };
// A fault in the alpha shows over any footage. From 1.53 on, VP9 leaves an empty frame wholly clear.
const alphaQualities: Record<string, number> = { draft: 0.95, normal: 1.53, high: 1.57, best: 1.61 };
const largestGlSide = 4096; // pixels, which every WebGL2 of note can draw
const chunkSize = 4 << 20; // bytes

export const deviceFor = ({ scene: { size } }: Draft): ProjectorOptions['device'] =>
    Math.max(...size) > largestGlSide ? 'cpu' : 'auto';

/** The one that this browser has for this format, at this size. */
export async function codecFor(format: string, [width, height]: number[]): Promise<media.VideoCodec | null> {
    return 'VideoEncoder' in self ? media.getFirstEncodableVideoCodec(codecs[format].picture, { width, height }) : null;
}

function hasAlpha(draft: Draft): boolean {
    const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
    pen.fillStyle = draft.scene.background ?? 'black';
    pen.fillRect(0, 0, 1, 1);
    return isTransparent(draft) || pen.getImageData(0, 0, 1, 1).data[3] < 255;
}

type Frames = (run?: Run) => AsyncGenerator<Frame>;

async function writeVideo(
    draft: Draft,
    projector: Projector,
    frames: Frames,
    spool: Spool,
    { format, flags }: Rendering,
): Promise<void> {
    const rate = frameRate(draft.scene);
    const keepsAlpha = format === 'webm' && hasAlpha(draft);
    const output = new media.Output({
        format: format === 'mp4' ? new media.Mp4OutputFormat({ fastStart: false }) : new media.WebMOutputFormat(),
        target: new media.StreamTarget(spool.stream, { chunked: true, chunkSize }),
    });
    const source = new media.VideoSampleSource({
        codec: (await codecFor(format, draft.scene.size))!,
        quality: new media.Quality({
            quality: (keepsAlpha ? alphaQualities : qualities)[flags?.quality ?? 'normal'],
            preferBitrate: format === 'mp4',
        }),
        alpha: keepsAlpha ? 'keep' : 'discard',
        onEncodedPacket: format === 'webm' ? labelColours : undefined,
    });
    output.addVideoTrack(source, { frameRate: rate });
    const sound = await soundtrackFor(draft, output, codecs[format].sound, projector);
    try {
        await output.start();
        let [end, wasClear] = [0, true];
        for await (const { number, canvas } of frames({ hear: sound?.hear })) {
            const pixels = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
            const sample = sampleOf(pixels, keepsAlpha, number / rate, 1 / rate);
            // An encoder leaves a faint ghost of what has gone, until its next key frame.
            const isClear = keepsAlpha && new Uint32Array(pixels.data.buffer).every((pixel) => pixel === 0);
            await source.add(sample, isClear && !wasClear ? { keyFrame: true } : {}).finally(() => sample.close());
            wasClear = isClear;
            await sound?.until(number / rate);
            end = (number + 1) / rate;
        }
        await sound?.until(end);
        await output.finalize();
    } catch (error) {
        await output.cancel().catch(() => {});
        throw error;
    } finally {
        sound?.close();
    }
}

async function writePictures(draft: Draft, count: number, frames: Frames, spool: Spool): Promise<void> {
    const [stem, digits] = [stemOf(draft), Math.max(String(count).length, 4)];
    async function* files(): AsyncGenerator<{ name: string; input: Blob }> {
        for await (const { number, canvas } of frames())
            yield { name: `${stem}/${stem}-${String(number).padStart(digits, '0')}.png`, input: await pngOf(canvas) };
    }
    let position = 0;
    const placing = new TransformStream<Uint8Array, media.StreamTargetChunk>({
        transform(data, placed) {
            placed.enqueue({ type: 'write', data: data as Uint8Array<ArrayBuffer>, position });
            position += data.length;
        },
    });
    await makeZip(files()).pipeThrough(placing).pipeTo(spool.stream);
}

/** `format` is mp4, webm or zip. */
export function encode(draft: Draft, spool: Spool, rendering: Rendering): Promise<void> {
    const { format, signal, progress, warn } = rendering;
    return Projector.with(draft, { device: deviceFor(draft), runsIn: true, warn }, (projector) => {
        const rate = frameRate(draft.scene);
        const times = Array.from({ length: frameCount(projector.length, rate) }, (_, n) => n / rate);
        async function* frames(run?: Run): AsyncGenerator<Frame> {
            for await (const frame of framesAt(draft, projector, times, { ...run, signal })) {
                yield frame;
                progress?.(frame.number + 1, times.length);
            }
        }
        return format === 'zip'
            ? writePictures(draft, times.length, frames, spool)
            : writeVideo(draft, projector, frames, spool, rendering);
    });
}
