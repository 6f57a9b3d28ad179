// An export's frames, one after another, each at exactly its own time.
import { make } from '../dom';
import type { Projector } from '../engine/projector';
import { framesOf } from '../media/footage';
import { footageOf, frameRate, type Draft } from '../model/draft';

export interface Frame {
    number: number;
    /** The same one each time. */
    canvas: HTMLCanvasElement;
}

export interface Run {
    signal?: AbortSignal;
    /** Takes the effects' sounds, with the time at which they begin. */
    hear?(sounds: Float32Array[], seconds: number): void;
}

const tick = 1 / 60; // seconds

export const frameCount = (length: number, rate: number): number => Math.max(Math.round(length * rate), 1);

// A timer would be slowed to once a second in a hidden tab.
function giveWay(): Promise<unknown> {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(0);
    return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

export async function* framesAt(
    draft: Draft,
    projector: Projector,
    times: number[],
    { signal, hear }: Run = {},
): AsyncGenerator<Frame> {
    const [width, height] = draft.scene.size;
    const [layers, whole] = [0, 1].map(() =>
        make('canvas', { width, height }).getContext('2d', { willReadFrequently: true })!,
    );
    const footage = footageOf(draft);
    // A container rounds its frames' times, so each is looked for a little after it begins.
    const into = 0.25 / frameRate(draft.scene);
    const stills =
        footage &&
        framesOf(
            footage,
            draft.scene.size,
            times.map((time) => time + into),
        );
    try {
        for (const [number, time] of times.entries()) {
            const still: OffscreenCanvas | undefined = (await stills?.next())?.value;
            await giveWay();
            signal?.throwIfAborted();
            for (let from; hear && (from = projector.time) < time - 1e-9;)
                hear(projector.advance(Math.min(time - from, tick)), from);
            projector.seek(Math.max(time, projector.time));
            const isSeen = still && projector.seesFootage;
            projector.draw(layers, isSeen ? still.getContext('2d')!.getImageData(0, 0, width, height) : undefined);
            if (!projector.isOpen)
                throw new Error(
                    'The graphics card was reset during the export. Your work is unchanged, so export again.',
                );
            if (still && !isSeen) for (const picture of [still, layers.canvas]) whole.drawImage(picture, 0, 0);
            yield { number, canvas: (still && !isSeen ? whole : layers).canvas };
        }
    } finally {
        await stills?.return(undefined);
    }
}

export function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
    return new Promise((resolve, reject) =>
        canvas.toBlob((blob) =>
            blob ? resolve(blob) : reject(new Error('The browser has too little memory for a picture of this size.')),
        ),
    );
}
