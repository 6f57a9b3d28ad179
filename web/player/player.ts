// Plays scenes in a canvas. The element is built on this, and so is a page that brings its own canvas.
import type { Chapter, DeviceName, EventMap, Motion, Readings, Rhythm, Scene } from '../scene';
import { listenToKeys, listenToPointer, type Controls } from './input';
import type { PlayerOptions } from './options';
import { Playback, type Clock, type Wishes } from './playback';
import type { Letter, Setting } from './setting';
import { wakeSpeaker } from './speaker';
import { Manner } from './view';

export class Player extends EventTarget {
    readonly #canvas: HTMLCanvasElement;
    readonly #life = new AbortController();
    readonly #wishes: Wishes;
    readonly #playback: Playback;

    constructor(canvas: HTMLCanvasElement, options: PlayerOptions = {}) {
        super();
        const target = canvas.getContext('2d');
        if (!target) throw new TypeError('the canvas already has a context that is not 2D');
        this.#canvas = canvas;
        this.#wishes = {
            device: options.device ?? 'auto',
            motion: options.exact ? 'always' : (options.motion ?? 'auto'),
            manner:
                (options.checkpoints ? Manner.KeepsCheckpoints : 0) |
                (options.record ? Manner.Records : 0) |
                (options.exact ? Manner.IsExact : 0),
            overlaid: options.overlaid,
            paused: !!options.paused,
            begun: !options.paused,
        };
        this.sound = !!options.sound;

        const { signal } = this.#life;
        const surface = options.surface ?? canvas;
        listenToPointer(surface, canvas, this.#controls, signal);
        listenToKeys(options.keyboard ?? surface, this.#controls, signal);
        this.#playback = new Playback(target, this.#wishes, signal, this.#fire);
    }

    /** A change of text, parameters, speed or background plays on; any other begins again. It never rejects. */
    show(scene: Scene, setting: Setting = {}): Promise<void> {
        return this.#playback.show(scene, setting);
    }

    /** Stops, clears the canvas and fires `error`, unless that would repeat the last. */
    fail(error: unknown): void {
        this.#playback.fail(error);
    }

    /** Frees everything. The player cannot be used again. */
    destroy(): void {
        this.#life.abort();
    }

    get paused(): boolean {
        return this.#wishes.paused;
    }

    get sound(): boolean {
        return !!this.#wishes.sound;
    }

    set sound(on: boolean) {
        this.#wishes.sound = on;
        if (on) wakeSpeaker();
    }

    /** The one in use, once it is ready. */
    get device(): DeviceName {
        return (this.#playback.view ?? this.#wishes).device;
    }

    set device(name: DeviceName) {
        if (name === this.#wishes.device) return;
        this.#wishes.device = name;
        this.#playback.reopen();
    }

    set motion(motion: Motion) {
        if (motion === this.#wishes.motion) return;
        this.#wishes.motion = motion;
        this.#playback.open();
    }

    /** A `<video>` or `<audio>` whose time it keeps, through pauses, seeks and changes of rate. */
    set clock(medium: Clock | undefined) {
        if (medium === this.#wishes.clock) return;
        for (const name of ['play', 'pause', 'seeking', 'seeked', 'emptied']) {
            this.#wishes.clock?.removeEventListener(name, this.#keepUp);
            medium?.addEventListener(name, this.#keepUp, { signal: this.#life.signal });
        }
        this.#wishes.clock = medium;
        this.#playback.open();
    }

    /** Turning it on or off begins again. */
    set record(on: boolean) {
        this.#setManner(Manner.Records, on);
    }

    /** Spends up to 48 MB on going back a little in every frame, as scrolling does. Turning it on or off begins again. */
    set scrubbing(on: boolean) {
        this.#setManner(Manner.Scrubs, on);
    }

    /** While it rests it shows the poster. Afterwards it begins again. */
    set resting(on: boolean) {
        if (on === !!this.#wishes.resting) return;
        this.#wishes.resting = on;
        this.#playback.open();
    }

    /** Has the title that is showing leave as soon as it has arrived. Then `ended` fires, and this turns itself off. */
    set leaving(on: boolean) {
        this.#wishes.leaving = on;
    }

    /** While it is blank the canvas is clear, and nothing runs. */
    set blank(on: boolean) {
        this.#wishes.blank = on;
        if (on) this.#playback.clear();
        this.#playback.keepUp();
    }

    /** Why it cannot play, or else empty. */
    get error(): string {
        return this.#playback.error;
    }

    /** Whether it shows a poster, since the visitor wants less motion or it has never played. */
    get isStill(): boolean {
        return this.#playback.isStill;
    }

    /** In seconds, as `seek` takes them. */
    get time(): number {
        return this.#playback.view?.time() ?? 0;
    }

    /** Of the performance, or of one lap of a loop, in seconds. */
    get length(): number {
        return this.#playback.view?.length() ?? 0;
    }

    /** When autoplay begins each passage, and when that is wholly legible. */
    get chapters(): Chapter[] {
        return this.#playback.view?.chapters() ?? [];
    }

    /** Those of the passage that is showing, in reading order, and where each rests. */
    get letters(): Letter[] {
        return this.#playback.view?.letters() ?? [];
    }

    /** What was found in the scene's `audio`. */
    get rhythm(): Rhythm | null {
        return this.#playback.loaded?.audio?.content.rhythm ?? null;
    }

    /** With `record`, a scene that replays everything since the last restart. */
    get recording(): Scene | null {
        return (this.#wishes.manner & Manner.Records && this.#playback.view?.recording()) || null;
    }

    /** Null until it is ready. It waits for the GPU, so read it a few times a second at most. */
    get readings(): Readings | null {
        return this.#playback.view?.readings() ?? null;
    }

    play(): void {
        this.#wishes.paused = false;
        this.#begin();
        this.#playback.keepUp();
    }

    pause(): void {
        this.#wishes.paused = true;
        this.#playback.keepUp();
    }

    /** Shows that time at once. Going back plays from the start, without the visitor's pointer. */
    seek(seconds: number): void {
        if (!(seconds >= 0 && seconds <= 86400))
            throw new RangeError(`seek: ${seconds} s is out of range; use 0 to 86400 s`);
        this.#begin();
        if (!this.isStill) this.#playback.change((view) => view.seek(seconds));
    }

    restart(): void {
        if (!this.isStill) this.#playback.change((view) => view.restart());
    }

    /** A beat, of strength 0 to 1. */
    kick(strength = 1): void {
        this.#playback.view?.beat(Math.min(Math.max(strength, 0), 1) || 0);
    }

    /** One of the effect's actions, by name. */
    press(action: string): void {
        this.#playback.view?.press(String(action));
    }

    /** The current frame, as a PNG unless another type is asked for. */
    async snapshot(type?: string): Promise<Blob> {
        this.#playback.draw(1);
        const blob =
            this.#playback.view && (await new Promise<Blob | null>((resolve) => this.#canvas.toBlob(resolve, type)));
        if (!blob) throw new Error('snapshot: nothing is showing; wait for the ready event');
        return blob;
    }

    #setManner(manner: Manner, on: boolean): void {
        if (on === Boolean(this.#wishes.manner & manner)) return;
        this.#wishes.manner ^= manner;
        this.#playback.reopen();
    }

    #begin(): void {
        if (this.#wishes.begun) return;
        this.#wishes.begun = true;
        this.#playback.open();
    }

    readonly #keepUp = (): void => this.#playback.keepUp();

    readonly #fire = (name: string, detail?: unknown): void => {
        this.dispatchEvent(new CustomEvent(name, { detail }));
    };

    readonly #controls: Controls = {
        point: (at, touch) => this.#playback.view?.point(at, touch),
        click: (at) => {
            if (this.#playback.isMoving) this.#playback.view?.click(at);
        },
        pressKey: (key) => {
            const keys = this.#playback.loaded?.keys ?? {};
            const known = Object.hasOwn(keys, key) && this.#playback.isMoving;
            if (known) this.press(keys[key]);
            return known;
        },
        togglePause: () => {
            if (this.paused) this.play();
            else this.pause();
            this.#fire(this.paused ? 'pause' : 'play');
        },
    };
}

export interface Player {
    addEventListener<Name extends keyof EventMap>(
        type: Name,
        listener: (event: EventMap[Name]) => void,
        options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener(...given: Parameters<EventTarget['addEventListener']>): void;
}
