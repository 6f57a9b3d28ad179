// A video's facts and its frames. It is read from its file piece by piece, so its size does not matter.
import * as media from 'mediabunny';

import type { Asset, VideoFacts } from '../model/draft';
import { blobOf } from '../model/storage';

const formats = [media.MP4, media.QTFF, media.WEBM, media.MATROSKA];
const usualRates = [24, 25, 30, 48, 50, 60, 120];
const codecNames: Record<string, string> = { avc: 'H.264', hevc: 'HEVC (H.265)', prores: 'ProRes' };
const advice = 'save it as an H.264 MP4, or try another browser';

export const inputOf = (file: Blob): media.Input => new media.Input({ source: new media.BlobSource(file), formats });

// A phone's rate wanders about the one that it was set to.
function rateOf({ bestGuessFrameRate: rate, frameRateIsConstant: isEven }: media.FrameRateMetrics): number | string {
    const television = usualRates.find((whole) => Math.abs(rate - whole / 1.001) < 0.004);
    if (television) return `${television * 1000}/1001`;
    const usual = usualRates.find((whole) => Math.abs(rate / whole - 1) < (isEven ? 0.0005 : 0.08));
    return usual ?? Math.min(Math.max(+rate.toFixed(3), 1), 240);
}

/** Throws, with the cause and a way out, unless this browser can decode it. `warn` hears of what it plays without. */
export async function factsOf(file: File, warn: (words: string) => void): Promise<VideoFacts> {
    const refuse = (words: string): never => {
        throw new Error(`${file.name}: ${words}`);
    };
    if (!('VideoDecoder' in self)) refuse('this browser cannot decode video here; use a recent one, over https');
    const input = inputOf(file);
    try {
        const damaged = (): never => refuse(`not an MP4, MOV, WebM or MKV video, or a damaged one; ${advice}`);
        const track =
            (await input.getPrimaryVideoTrack().catch(damaged)) ?? refuse('it has no picture; use the Sound button');
        const codec = (await track.getCodec()) ?? '';
        if (!(await track.canDecode()))
            refuse(
                `this browser cannot decode its ${codecNames[codec] ?? codec.toUpperCase()} picture; ${advice}`.replace(
                    '  ',
                    ' ',
                ),
            );
        const zero = Math.max(await input.getFirstTimestamp().catch(damaged), 0);
        const end = await track.computeDuration().catch(damaged);
        // A download that was cut short still lists the frames that it lacks.
        const last = await new media.EncodedPacketSink(track).getPacket(end).catch(() => null);
        if (!last || !(end > zero)) refuse('the file is cut short or damaged; copy it again');
        const first = await new media.VideoSampleSink(track).getSample(await track.getFirstTimestamp()).catch(damaged);
        first?.close();

        const sound = await input.getPrimaryAudioTrack();
        const hasSound = !!(await sound?.canDecode());
        if (sound && !hasSound) warn(`${file.name}: this browser cannot decode its sound; ${advice}`);
        if (await track.hasHighDynamicRange()) warn(`${file.name}: it is HDR, and an export has it in standard range`);
        const size: [number, number] = [await track.getDisplayWidth(), await track.getDisplayHeight()];
        return { size, fps: rateOf(await track.computeFrameRateMetrics()), seconds: end - zero, zero, hasSound };
    } finally {
        input.dispose();
    }
}

/** The frame that shows at each of these times, upright and covering this size. Past its end the video repeats. */
export async function* framesOf(
    asset: Asset,
    [width, height]: number[],
    times: number[],
): AsyncGenerator<OffscreenCanvas> {
    const { zero, seconds } = asset.video!;
    const input = inputOf(blobOf(asset));
    const canvas = new OffscreenCanvas(width, height);
    const pen = canvas.getContext('2d', { alpha: false })!;
    try {
        const track = (await input.getPrimaryVideoTrack())!;
        const first = await track.getFirstTimestamp();
        const stamps = times.map((time) => Math.max(zero + (time % seconds), first));
        for await (const sample of new media.VideoSampleSink(track).samplesAtTimestamps(stamps)) {
            sample?.drawWithFit(pen, { fit: 'cover' });
            sample?.close();
            yield canvas;
        }
    } catch (cause) {
        throw new Error(`${asset.name}: cannot be read to its end. It is damaged, or has been moved or changed.`, {
            cause,
        });
    } finally {
        input.dispose();
    }
}
