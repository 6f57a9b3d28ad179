// The page's one audio context.

const sampleRate = 48000;

let output: DynamicsCompressorNode | undefined;

/** Starts it, at once where the browser allows and otherwise at the first gesture. */
export function wakeSpeaker(): void {
    if (output) return;
    const context = new AudioContext();
    // Sounds that overlap would clip.
    output = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20, attack: 0.001 });
    output.connect(context.destination);

    const waiting = new AbortController();
    const resume = (): void => void context.resume().then(() => waiting.abort());
    for (const gesture of ['pointerdown', 'pointerup', 'keydown']) {
        addEventListener(gesture, resume, { capture: true, signal: waiting.signal });
    }
}

/** Nothing is kept for later, or the first gesture would set off every sound so far. */
export function sound(samples: Float32Array<ArrayBuffer>): void {
    if (output?.context.state !== 'running') return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(output.context, { buffer });
    source.connect(output);
    source.start();
}
