// The queue behind `say`: each message is a title that comes in, holds and leaves.
import type { Params } from '../effects';
import { copyOf, isFinished } from '../player/scene_parts';
import type { Fields, Scene, TitleTimes } from '../scene';
import { asTyped, withFields, withParams } from './overrides';

/** A time that is left out is the element's, or else the usual one. */
export interface SayOptions extends TitleTimes {
    /** For this message alone. */
    params?: Params;
    /** Of the element's template or scene. With these, the text may be empty. */
    fields?: Fields;
}

interface Message {
    text: string;
    options: SayOptions;
    resolve(): void;
    reject(error: Error): void;
    drop(error: Error): void;
}

const mostWaiting = 100;
const usualTimes = { in: 0.9, hold: 2.5, out: 0.9 };
// With this many waiting, a message takes half its time. It never takes less than the least share.
const halvingQueue = 6;
const leastShare = 0.35;

// With all its times cut to that share.
function hurried(scene: Scene, share: number): Scene {
    return copyOf(scene, (key, value) => {
        if (/^(params|portrait|set|fields)$/.test(key)) return value;
        if (/^(at|in|hold|out|duration|t)$/.test(key) && isFinite(Number(value ?? NaN))) return share * Number(value);
    });
}

export class Messages {
    readonly #queue: Message[] = []; // the first is showing
    #said = 0;
    #share?: number; // of its time, that the first gets

    /** `changed` is called when another message is due, or none. */
    constructor(readonly changed: () => void) {}

    /** With the one that is showing. */
    get count(): number {
        return this.#queue.length;
    }

    add(text: string, options: SayOptions): Promise<void> {
        const said = new Promise<void>((resolve, reject) => {
            if (this.count >= mostWaiting) throw new Error(`say: the queue is at its limit of ${mostWaiting} messages`);
            // A page that never waited for its message has no use for the news that it was dropped.
            const drop = (error: Error): void => void (said.catch(() => {}), reject(error));
            if (this.#queue.push({ text, options, resolve, reject, drop }) === 1) this.changed();
        });
        return said;
    }

    /** Rejects all that wait or show. */
    abandon(): void {
        this.#share = undefined;
        for (const { drop } of this.#queue.splice(0))
            drop(new DOMException('say: the element has been removed from the page', 'AbortError'));
    }

    /** The message has left, or cannot show. */
    finish(error?: string): void {
        const message = this.#queue.shift();
        if (!message) return;
        this.#said++;
        this.#share = undefined;
        if (error) message.reject(new Error(error));
        else message.resolve();
        this.changed();
    }

    /** The scene that shows the first message, as another take than the last. */
    over(scene: Scene): Scene {
        if (this.count === 0) return scene;
        const [{ text, options }] = this.#queue;
        const share = (this.#share ??= Math.max(halvingQueue / (halvingQueue + this.count - 1), leastShare));
        const said: Scene = { ...scene, pointer: 'auto', seed: (Number(scene.seed ?? 1) + this.#said) >>> 0 };
        if (text || !options.fields) said.text = [asTyped(text, scene)];
        const keepsTimes = isFinished(scene);
        for (const key of ['loop', 'image', 'audio'] as const) delete said[key];
        if (!keepsTimes) delete said.events;
        if (!keepsTimes || options.hold !== undefined) delete said.duration;
        for (const key of ['in', 'hold', 'out'] as const)
            said[key] = options[key] ?? scene[key] ?? (keepsTimes ? undefined : usualTimes[key]);
        return withFields(withParams(hurried(said, share), options.params ?? {}), options.fields);
    }
}
