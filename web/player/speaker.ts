// The page's one audio context.
import type { Rhythm } from '../scene';
import { decodeSound } from './sound';

const sampleRate = 48000;
const mostDrift = 0.12; // seconds between a track and its picture

let output: DynamicsCompressorNode | undefined;

/** Starts it, at once where the browser allows and otherwise at the first gesture. */
export function wakeSpeaker(): void {
    if (output) return;
    const context = new AudioContext();
    // Sounds that overlap would clip.
    output = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20, attack: 0.001 });
    output.connect(context.destination);

    // Safari also interrupts it later, for a call or a locked screen, and may need another gesture before it goes on.
    const resume = (): void => {
        if (context.state !== 'running') context.resume().catch(() => {});
    };
    for (const type of ['pointerdown', 'pointerup', 'touchend', 'keydown', 'visibilitychange', 'pageshow'])
        addEventListener(type, resume, { capture: true, passive: true });
    context.addEventListener('statechange', () => (context.state as string) === 'interrupted' && resume());
}

function start(buffer: AudioBuffer, from?: number): AudioBufferSourceNode {
    const source = new AudioBufferSourceNode(output!.context, { buffer });
    source.connect(output!);
    source.start(0, from);
    return source;
}

/** Nothing is kept for later, or the first gesture would set off every sound so far. */
export function sound(samples: Float32Array<ArrayBuffer>): void {
    if (output?.context.state !== 'running') return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    start(buffer);
}

/** A scene's own sound file. */
export class Track {
    #whole?: AudioBuffer;
    #file?: ArrayBuffer; // until it is first heard
    #source?: AudioBufferSourceNode;
    #zero = 0; // on the speaker's clock, when the track would have begun

    /** `beats` and `levels` are as the engine gave them. With no file it is silent. */
    constructor(
        file: ArrayBuffer | undefined,
        readonly beats: number[],
        readonly levels: Uint8Array,
    ) {
        this.#file = file;
    }

    get rhythm(): Rhythm {
        const [seconds, ...pairs] = this.beats;
        return { seconds, beats: Array.from({ length: pairs.length / 2 }, (_, n) => [pairs[2 * n], pairs[2 * n + 1]]) };
    }

    /** Keeps it playing from about this time, in seconds. With none, it stops. */
    follow(time?: number): void {
        const context = time !== undefined && output?.context.state === 'running' ? output.context : undefined;
        if (context && this.#source && Math.abs(context.currentTime - this.#zero - time!) < mostDrift) return;
        this.#source?.stop();
        this.#source = undefined;
        if (!context) return;
        if (this.#file) void decodeSound(this.#file, context).then((whole) => (this.#whole = whole));
        this.#file = undefined;
        if (!this.#whole) return;
        this.#source = start(this.#whole, time);
        this.#zero = context.currentTime - time!;
    }
}
