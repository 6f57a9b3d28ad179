// An export's sound: the scene's song, or else its video's, or else what its effects make.
import * as media from 'mediabunny';

import { inputOf } from '../media/footage';
import { piecesOf, soundSource, type Piece } from '../media/sound';
import type { Asset, Draft } from '../model/draft';
import { blobOf } from '../model/storage';

export interface Soundtrack {
    /** Writes it as far as this time, so that it stays level with the picture in the file. */
    until(seconds: number): Promise<void>;
    /** Takes an effect's sounds, which begin at this time. Only one that is made of those has it. */
    hear?(sounds: Float32Array[], seconds: number): void;
    close(): void;
}

const sampleRate = 48000;
const bitrate = 192_000;
const longestGap = 0.01; // seconds between two pieces that still count as following each other
const preRoll = 0.1; // seconds of sound that a decoder needs before the first that is heard

async function encoderFor(output: media.Output, codec: media.AudioCodec): Promise<media.AudioSampleSource> {
    // Browsers on Linux, and Firefox anywhere, have no AAC encoder of their own.
    if (codec === 'aac' && !(await media.canEncodeAudio(codec, { sampleRate, numberOfChannels: 2, bitrate })))
        (await import('@mediabunny/aac-encoder')).registerAacEncoder();
    const source = new media.AudioSampleSource({ codec, bitrate, transform: { sampleRate } });
    output.addAudioTrack(source);
    return source;
}

async function write(
    source: media.AudioSampleSource,
    sides: Float32Array[],
    rate: number,
    time: number,
): Promise<void> {
    const data = new Float32Array(2 * sides[0].length);
    sides.forEach((side, n) => data.set(side, n * side.length));
    const sample = new media.AudioSample({
        data,
        format: 'f32-planar',
        numberOfChannels: 2,
        sampleRate: rate,
        timestamp: time,
    });
    await source.add(sample).finally(() => sample.close());
}

// A video repeats under a scene that is longer, and its sound with it.
async function* lapsOf(asset: Asset): AsyncGenerator<Piece> {
    const lap = asset.video?.seconds ?? Infinity;
    for (let start = 0; start < Infinity; start += lap) {
        for await (const { time, sound } of piecesOf(asset, sampleRate))
            if (time < lap) yield { time: start + time, sound };
    }
}

async function encoded(output: media.Output, codec: media.AudioCodec, asset: Asset): Promise<Soundtrack | undefined> {
    const probe = asset.video && piecesOf(asset, sampleRate);
    if ((await probe?.next())?.done) return undefined;
    await probe?.return(undefined);
    const [source, pieces] = [await encoderFor(output, codec), lapsOf(asset)];
    let piece: Piece | undefined;
    let written = 0; // seconds
    const until = async (seconds: number): Promise<void> => {
        while ((piece ??= (await pieces.next()).value)) {
            const { time, sound } = piece!;
            const { sampleRate: rate, length } = sound;
            const wanted = Math.round((seconds - written) * rate);
            if (wanted <= 0) return;
            // What lies before the last piece's end is left out, and a gap is filled with silence.
            const first = Math.round((written - time) * rate);
            const isGap = first < -longestGap * rate;
            const from = Math.max(first, 0);
            const count = Math.min(wanted, isGap ? -first : length - from);
            const sideOf = (n: number): Float32Array =>
                isGap ? new Float32Array(count) : sound.getChannelData(n).subarray(from, from + count);
            if (count > 0) await write(source, [0, 1].map(sideOf), rate, written);
            // A piece that began a little late keeps its samples, and so counts from where it was put.
            if (!isGap && first < 0) piece = { time: written, sound };
            written += Math.max(count, 0) / rate;
            if (!isGap && from + count >= length) piece = undefined;
        }
    };
    return { until, close: () => void pieces.return(undefined) };
}

// Where the file can hold the video's own sound, that goes in untouched.
async function copied(output: media.Output, codec: media.AudioCodec, asset: Asset): Promise<Soundtrack | undefined> {
    const input = inputOf(blobOf(asset));
    const track = await input.getPrimaryAudioTrack();
    const decoderConfig = (await track?.getCodec()) === codec && (await track!.getDecoderConfig());
    if (!decoderConfig) return void input.dispose();
    const source = new media.EncodedAudioPacketSource(codec);
    output.addAudioTrack(source);
    const packets = new media.EncodedPacketSink(track!).packets();
    let packet: media.EncodedPacket | void;
    const until = async (seconds: number): Promise<void> => {
        for (; (packet ??= (await packets.next()).value); packet = undefined) {
            const timestamp = packet.timestamp - asset.video!.zero;
            if (timestamp >= seconds) return;
            if (timestamp > -preRoll) await source.add(packet.clone({ timestamp }), { decoderConfig });
        }
    };
    return { until, close: () => input.dispose() };
}

async function mixed(output: media.Output, codec: media.AudioCodec): Promise<Soundtrack> {
    const source = await encoderFor(output, codec);
    let sounding: { start: number; samples: Float32Array }[] = [];
    let written = 0; // samples
    return {
        hear(sounds, seconds) {
            sounding.push(
                ...sounds.map((samples) => ({ start: Math.round(seconds * sampleRate), samples: samples.slice() })),
            );
        },
        async until(seconds) {
            const mix = new Float32Array(Math.max(Math.round(seconds * sampleRate) - written, 0));
            for (const { start, samples } of sounding)
                mix.forEach((sum, at) => (mix[at] = sum + (samples[written + at - start] ?? 0)));
            const limited = mix.map((sample) => Math.min(Math.max(sample, -1), 1));
            if (mix.length > 0) await write(source, [limited, limited], sampleRate, written / sampleRate);
            written += mix.length;
            sounding = sounding.filter(({ start, samples }) => start + samples.length > written);
        },
        close() {},
    };
}

/** Adds its track to the output, unless the scene is silent. */
export async function soundtrackFor(
    draft: Draft,
    output: media.Output,
    codec: media.AudioCodec,
    { length, hasSound }: { length: number; hasSound: boolean },
): Promise<Soundtrack | undefined> {
    if (draft.scene.mute) return undefined;
    const asset = soundSource(draft);
    // Only MP4 can say that a track's first samples are not to be heard.
    const canCopy = codec === 'aac' && asset?.video && length <= asset.video.seconds + preRoll;
    const own = (canCopy && (await copied(output, codec, asset))) || (asset && (await encoded(output, codec, asset)));
    return own || (hasSound ? mixed(output, codec) : undefined);
}
