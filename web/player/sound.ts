// Decodes a sound file to what the native hosts hear of it: the track that a player would choose, in stereo.
import { putDefaultTrackFirst } from './default_track';

type Gains = [left: number, right: number];

const half = Math.SQRT1_2;
const left: Gains = [1, 0];
const right: Gains = [0, 1];
const middle: Gains = [half, half];
const back: Gains = [0.5, 0.5];
const surround: Gains[] = [
    [half, 0],
    [0, half],
];

// By the count of channels, in the order that browsers give them. Their own mix leaves out the LFE channel, which may be
// all that holds the kicks, and of seven channels or more all but two.
const layouts: Record<number, Gains[] | undefined> = {
    1: [[1, 1]],
    3: [left, right, middle],
    4: [left, right, ...surround],
    5: [left, right, middle, ...surround],
    6: [left, right, middle, middle, ...surround],
    7: [left, right, middle, middle, back, ...surround],
    8: [left, right, middle, middle, ...surround, ...surround],
};

export function inStereo(sound: AudioBuffer): AudioBuffer {
    const { numberOfChannels: channels, length, sampleRate } = sound;
    if (channels === 2) return sound;
    const layout = layouts[channels] ?? Array.from({ length: channels }, (_, at) => (at % 2 ? right : left));
    const stereo = new AudioBuffer({ numberOfChannels: 2, length, sampleRate });
    for (const side of [0, 1]) {
        const mixed = stereo.getChannelData(side);
        const total = layout.reduce((sum, gains) => sum + gains[side], 0); // so that the mix cannot clip
        layout.forEach((gains, channel) => {
            const gain = gains[side] / total;
            if (gain) sound.getChannelData(channel).forEach((sample, at) => (mixed[at] += gain * sample));
        });
    }
    return stereo;
}

/** Two channels at the context's rate. The file is left as it is. */
export async function decodeSound(file: ArrayBuffer, context: BaseAudioContext): Promise<AudioBuffer> {
    const copy = new Uint8Array(file.slice(0));
    putDefaultTrackFirst(copy);
    return inStereo(await context.decodeAudioData(copy.buffer));
}
