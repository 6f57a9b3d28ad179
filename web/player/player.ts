// Plays scenes in a canvas. The element is built on this, and so is a page that brings its own canvas.
import { mayUse } from '../engine/fonts';
import { gpuIsLost, takeCanvasFrom, type GpuUser } from '../engine/gpu';
import type { Chapter, DeviceName, EventMap, Motion, Readings, Scene } from '../scene';
import { listenToKeys, listenToPointer, type Controls } from './input';
import { load, type Loaded } from './loading';
import { governor, runsAlone, setRunning } from './loop';
import type { PlayerOptions } from './options';
import { sound, wakeSpeaker } from './speaker';
import { Surroundings } from './surroundings';
import { Manner, View } from './view';

const resizePatience = 150; // milliseconds
const largestPixelRatio = 2;
const devices: DeviceName[] = ['auto', 'cpu', 'gl'];
const motions: Motion[] = ['auto', 'always'];
// The name of each signal's detail.
const details: Record<string, string | undefined> = {
    passage: 'passage',
    beat: 'strength',
    achievement: 'name',
    accent: 'colour',
};

export class Player extends EventTarget {
    readonly #canvas: HTMLCanvasElement;
    readonly #target: CanvasRenderingContext2D;
    readonly #overlaid: boolean;
    readonly #listening = new AbortController();
    readonly #around: Surroundings;
    readonly #warned = new Set<string>();

    #request = 0; // rises with each call of `show`, so that a slow earlier one is dropped
    #loaded?: Loaded;
    #view?: View;
    #device: DeviceName;
    #manner: number;
    #motion: Motion;
    #paused: boolean;
    #blank = false;
    #sound = false;
    #begun: boolean; // until then, a paused player shows the poster
    #stale = false; // the canvas is behind the stage
    #resizing?: number;
    #glFailed = false;
    #lastError = '';

    constructor(canvas: HTMLCanvasElement, options: PlayerOptions = {}) {
        super();
        const target = canvas.getContext('2d');
        if (!target) throw new TypeError('the canvas already has a context that is not 2D');
        this.#canvas = canvas;
        this.#target = target;
        this.#overlaid = options.overlaid ?? false;
        this.#device = options.device ?? 'auto';
        this.#manner =
            (options.checkpoints ? Manner.KeepsCheckpoints : 0) |
            (options.record ? Manner.Records : 0) |
            (options.exact ? Manner.IsExact : 0);
        this.#motion = options.exact ? 'always' : (options.motion ?? 'auto');
        this.#paused = options.paused ?? false;
        this.#begun = !this.#paused;
        this.sound = options.sound ?? false;

        const { signal } = this.#listening;
        const surface = options.surface ?? canvas;
        listenToPointer(surface, canvas, this.#controls, signal);
        listenToKeys(options.keyboard ?? surface, this.#controls, signal);
        this.#around = new Surroundings(canvas, signal, {
            resized: () => this.#followSize(),
            shownOrHidden: () => this.#keepUp(),
            motionChanged: () => this.#motion === 'auto' && this.#open(),
            fontsArrived: (families) => this.#takeUpFonts(families),
        });
    }

    /** A change of text, parameters, speed or background plays on; any other begins again. It never rejects. */
    async show(scene: Scene): Promise<void> {
        const request = ++this.#request;
        try {
            const loaded = await load(scene, this.#loaded);
            if (request !== this.#request) return;
            if (loaded.audio !== this.#loaded?.audio) this.#hush();
            this.#loaded = loaded;
            this.#open();
        } catch (error) {
            if (request === this.#request) this.fail(error);
        }
    }

    /** Stops, clears the canvas and fires `error`, unless that would repeat the last. */
    fail(error: unknown): void {
        ++this.#request;
        this.#close();
        this.#loaded = undefined;
        this.#clear();
        const message = error instanceof Error ? error.message : String(error);
        if (message === this.#lastError) return;
        this.#lastError = message;
        console.warn(`wordmatter: ${message}`);
        this.#fire('error', { message });
    }

    /** Frees everything. The player cannot be used again. */
    destroy(): void {
        this.#request = NaN;
        this.#listening.abort();
        this.#close();
        this.#loaded = undefined;
    }

    get paused(): boolean {
        return this.#paused;
    }

    get sound(): boolean {
        return this.#sound;
    }

    set sound(on: boolean) {
        this.#sound = on;
        if (on) wakeSpeaker();
    }

    /** The one in use, once it is ready. */
    get device(): DeviceName {
        return this.#view ? (this.#view.onGl ? 'gl' : 'cpu') : this.#device;
    }

    set device(name: DeviceName) {
        if (name === this.#device) return;
        this.#device = name;
        this.#close();
        this.#open();
    }

    set motion(motion: Motion) {
        if (motion === this.#motion) return;
        this.#motion = motion;
        if (this.#around.reducesMotion || !motions.includes(motion)) this.#open();
    }

    /** Turning it on or off begins again. */
    set record(on: boolean) {
        if (on === Boolean(this.#manner & Manner.Records)) return;
        this.#manner ^= Manner.Records;
        this.#close();
        this.#open();
    }

    /** While it is blank the canvas is clear, and nothing runs. */
    set blank(on: boolean) {
        this.#stale ||= this.#blank;
        this.#blank = on;
        if (on) this.#clear();
        this.#keepUp();
    }

    /** Why it cannot play, or else empty. */
    get error(): string {
        return this.#lastError;
    }

    /** Whether it shows a poster, since the visitor wants less motion or it has never played. */
    get isStill(): boolean {
        return (this.#motion !== 'always' && this.#around.reducesMotion) || !this.#begun;
    }

    /** In seconds, as `seek` takes them. */
    get time(): number {
        return this.#view?.time() ?? 0;
    }

    /** Of the performance, or of one lap of a loop, in seconds. */
    get length(): number {
        return this.#view?.length() ?? 0;
    }

    /** When the performer begins each passage, and when that is wholly legible. */
    get chapters(): Chapter[] {
        return this.#view?.chapters() ?? [];
    }

    /** With `record`, a scene that replays everything since the last restart. */
    get recording(): Scene | null {
        return this.#view && this.#manner & Manner.Records ? this.#view.recording() : null;
    }

    /** Null until it is ready. It waits for the GPU, so read it a few times a second at most. */
    get readings(): Readings | null {
        return this.#view?.readings() ?? null;
    }

    play(): void {
        this.#paused = false;
        this.#begin();
        this.#keepUp();
    }

    pause(): void {
        this.#paused = true;
        this.#keepUp();
    }

    /** Shows that time at once. Going back plays from the start, without the visitor's pointer. */
    seek(seconds: number): void {
        if (!(seconds >= 0 && seconds <= 86400))
            throw new RangeError(`seek: ${seconds} s is out of range; use 0 to 86400 s`);
        this.#begin();
        if (!this.isStill) this.#change((view) => view.seek(seconds));
    }

    restart(): void {
        if (!this.isStill) this.#change((view) => view.restart());
    }

    /** A beat, of strength 0 to 1. */
    kick(strength = 1): void {
        this.#view?.beat(Math.min(Math.max(strength, 0), 1) || 0);
    }

    /** One of the effect's actions, by name. */
    press(action: string): void {
        this.#view?.press(String(action));
    }

    /** The current frame, as a PNG unless another type is asked for. */
    async snapshot(type?: string): Promise<Blob> {
        this.#draw(1);
        const blob = this.#view && (await new Promise<Blob | null>((resolve) => this.#canvas.toBlob(resolve, type)));
        if (!blob) throw new Error('snapshot: nothing is showing; wait for the ready event');
        return blob;
    }

    // A still is simulated anew for each shape, which is too slow to follow a drag. It stretches meanwhile.
    #followSize(): void {
        const resize = (): void => this.#change((view) => view.resize(...this.#around.size));
        clearTimeout(this.#resizing);
        if (this.isStill) this.#resizing = setTimeout(resize, resizePatience);
        else resize();
    }

    #takeUpFonts(families: string[]): void {
        if (!families.some((family) => mayUse(this.#loaded?.scene.font, family))) return;
        if (this.isStill) this.#open();
        else this.#change((view) => view.refreshText());
    }

    #begin(): void {
        if (this.#begun) return;
        this.#begun = true;
        this.#open();
    }

    #open(): void {
        if (!this.#loaded) return;
        if (!devices.includes(this.#device))
            return this.fail(`device: ${JSON.stringify(this.#device)} is not a choice; use auto, cpu or gl`);
        if (!motions.includes(this.#motion))
            return this.fail(`motion: ${JSON.stringify(this.#motion)} is not a choice; use auto or always`);
        const loaded = this.#loaded;
        const isNew = !this.#view;
        this.#view ??= new View(loaded.engine, this.#gpuUser, this.#glFailed ? 'cpu' : this.#device, this.#manner);
        this.#change((view) => {
            view.resize(...this.#around.size);
            view.show(loaded, this.isStill);
            if (isNew) view.point(undefined, this.#around.prefersTouch);
        });
        if (!this.#view || !isNew) return;
        this.#lastError = '';
        this.#fire('ready', { device: this.device });
    }

    #close(): void {
        this.#view?.destroy();
        this.#view = undefined;
        this.#keepUp();
    }

    #change(work: (view: View) => void): void {
        if (!this.#view) return;
        try {
            work(this.#view);
        } catch (error) {
            return this.fail(error);
        }
        this.#stale = true;
        this.#keepUp();
    }

    // Runs the loop only while there is something to see, and otherwise brings the canvas up to date once.
    #keepUp(): void {
        const seen = this.#view !== undefined && this.#around.isVisible && !this.#blank;
        const running = seen && !this.#paused && !this.isStill;
        setRunning(this.#step, running);
        if (!running) this.#hush();
        if (!seen || !this.#stale) return;
        if (!running) this.#view?.settle();
        this.#draw(running ? governor.scale : 1);
    }

    readonly #step = (elapsed: number): void => {
        const signals = this.#view?.advance(elapsed) ?? [];
        const { scene, audio } = this.#loaded!;
        const isHeard = this.#sound && !scene.mute;
        for (const { samples } of signals) {
            if (samples && isHeard) sound(samples);
        }
        audio?.content.follow(isHeard ? this.time % (scene.loop ? this.length : Infinity) : undefined);
        this.#draw(governor.scale, true);
        for (const { name, detail } of signals) {
            const key = details[name];
            this.#fire(name, key ? { [key]: detail } : detail);
        }
    };

    #hush(): void {
        this.#loaded?.audio?.content.follow();
    }

    #clear(): void {
        takeCanvasFrom(this.#gpuUser);
        this.#target.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    }

    #draw(scale: number, inLoop = false): void {
        const view = this.#view;
        if (!view || this.#blank) return;
        this.#stale = false;
        const ratio = Math.min(devicePixelRatio, largestPixelRatio);
        this.#around.setResolution(ratio * scale);
        try {
            view.draw(this.#target, inLoop && this.#overlaid && runsAlone(this.#step));
        } catch (error) {
            if (!view.onGl) return this.fail(error);
            if (gpuIsLost()) return;
            // A driver that rejects a kernel, or runs out of memory, leaves the cpu device.
            this.#glFailed = true;
            this.#close();
            this.#open();
            return this.#warn((error as Error).message);
        }
        for (const warning of view.warnings()) this.#warn(warning);
    }

    #warn(message: string): void {
        if (this.#warned.has(message)) return;
        this.#warned.add(message);
        console.warn(`wordmatter: ${message}`);
        this.#fire('warning', { message });
    }

    #fire(name: string, detail: unknown): void {
        this.dispatchEvent(new CustomEvent(name, { detail }));
    }

    readonly #gpuUser: GpuUser = { release: () => this.#close(), resume: () => this.#open() };

    readonly #controls: Controls = {
        point: (at, touch) => this.#view?.point(at, touch),
        click: (at) => {
            if (!this.#paused && !this.isStill) this.#view?.click(at);
        },
        pressKey: (key) => {
            const keys = this.#loaded?.keys ?? {};
            const known = Object.hasOwn(keys, key) && !this.#paused && !this.isStill;
            if (known) this.press(keys[key]);
            return known;
        },
        togglePause: () => {
            if (this.#paused) this.play();
            else this.pause();
            this.#fire(this.#paused ? 'pause' : 'play', null);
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
