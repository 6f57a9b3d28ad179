// Plays scenes in a canvas. The element is built on this, and so is a page that brings its own canvas.
import { loadEngine, type Description, type Engine } from '../engine/engine';
import { cssFont, mayUse } from '../engine/fonts';
import { gpuIsLost, type GpuUser } from '../engine/gpu';
import type { DeviceName, EventMap, Readings, Scene } from '../scene';
import { fetchFont, fetchPicture, fontFile } from './files';
import { listenToKeys, listenToPointer, type Controls } from './input';
import { governor, runsAlone, setRunning } from './loop';
import { sound, wakeSpeaker } from './speaker';
import { Surroundings } from './surroundings';
import { View } from './view';

export interface PlayerOptions {
    /** Whose pointer events move the effect; by default the canvas's. */
    surface?: HTMLElement;
    /** Whose keys do, while it has the focus; by default the surface's. */
    keyboard?: HTMLElement;
    /** Whether a canvas that is put next to this one lies exactly over it. That spares a copy of each frame. */
    overlaid?: boolean;
    paused?: boolean;
    sound?: boolean;
    device?: DeviceName;
}

interface Loaded {
    engine: Engine;
    scene: Scene;
    picture?: ImageData;
    pictureFile: string | null;
    keys: Description['keys'];
}

const fontPatience = 300; // milliseconds; after them a fallback shows until the font arrives
const resizePatience = 150; // milliseconds
const largestPixelRatio = 2;
const devices: DeviceName[] = ['auto', 'cpu', 'gl'];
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
    #paused: boolean;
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
            motionChanged: () => this.#open(),
            fontsArrived: (families) => this.#takeUpFonts(families),
        });
    }

    /** A change of text, parameters, speed or background plays on; any other begins again. It never rejects. */
    async show(scene: Scene): Promise<void> {
        const request = ++this.#request;
        try {
            const loaded = await this.#load({ ...scene });
            if (request !== this.#request) return;
            this.#loaded = loaded;
            this.#open();
        } catch (error) {
            if (request === this.#request) this.fail(error);
        }
    }

    /** Stops, clears the canvas and fires `error`, unless that would repeat the last. */
    fail(error: unknown): void {
        ++this.#request;
        this.#loaded = undefined;
        this.#close();
        this.#target.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
        const message = error instanceof Error ? error.message : String(error);
        if (message === this.#lastError) return;
        this.#lastError = message;
        console.warn(`wordmatter: ${message}`);
        this.#fire('error', { message });
    }

    /** Frees everything. The player cannot be used again. */
    destroy(): void {
        this.#request = NaN;
        this.#loaded = undefined;
        this.#listening.abort();
        this.#close();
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
        if (!this.#isStill) this.#change((view) => view.seek(seconds));
    }

    restart(): void {
        if (!this.#isStill) this.#change((view) => view.restart());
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

    get #isStill(): boolean {
        return this.#around.reducesMotion || !this.#begun;
    }

    async #load(scene: Scene): Promise<Loaded> {
        const engine = await loadEngine();
        const pictureFile = engine.check(scene);
        const { keys } = engine.describe(scene.effect);
        const located = (file: string): URL => new URL(file, document.baseURI);
        if (scene.font && fontFile.test(scene.font)) scene.font = await fetchFont(located(scene.font));
        if (scene.font) {
            const font = cssFont(scene.font, 0, 16);
            const text = JSON.stringify(scene.text ?? 'a');
            const patience = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, fontPatience));
            if (!document.fonts.check(font, text))
                await Promise.race([document.fonts.load(font, text).catch(() => []), patience()]);
        }
        const known = pictureFile === this.#loaded?.pictureFile ? this.#loaded.picture : undefined;
        const picture = known ?? (pictureFile ? await fetchPicture(located(pictureFile)) : undefined);
        return { engine, scene, picture, pictureFile, keys };
    }

    // A still is simulated anew for each shape, which is too slow to follow a drag. It stretches meanwhile.
    #followSize(): void {
        const resize = (): void => this.#change((view) => view.resize(...this.#around.size));
        clearTimeout(this.#resizing);
        if (this.#isStill) this.#resizing = setTimeout(resize, resizePatience);
        else resize();
    }

    #takeUpFonts(families: string[]): void {
        if (!families.some((family) => mayUse(this.#loaded?.scene.font, family))) return;
        if (this.#isStill) this.#open();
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
        const { engine, scene, picture } = this.#loaded;
        const isNew = !this.#view;
        this.#view ??= new View(engine, this.#gpuUser, this.#glFailed ? 'cpu' : this.#device);
        this.#change((view) => {
            view.resize(...this.#around.size);
            view.show(scene, picture, this.#isStill);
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
        const seen = this.#view !== undefined && this.#around.isVisible;
        const running = seen && !this.#paused && !this.#isStill;
        setRunning(this.#step, running);
        if (!seen || !this.#stale) return;
        if (!running) this.#view?.settle();
        this.#draw(running ? governor.scale : 1);
    }

    readonly #step = (elapsed: number): void => {
        const signals = this.#view?.advance(elapsed) ?? [];
        for (const { samples } of signals) {
            if (samples && this.#sound && !this.#loaded?.scene.mute) sound(samples);
        }
        this.#draw(governor.scale, true);
        for (const { name, detail } of signals) {
            const key = details[name];
            this.#fire(name, key ? { [key]: detail } : detail);
        }
    };

    #draw(scale: number, inLoop = false): void {
        const view = this.#view;
        if (!view) return;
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
        if (!this.#warned.has(message)) console.warn(`wordmatter: ${message}`);
        this.#warned.add(message);
    }

    #fire(name: string, detail: unknown): void {
        this.dispatchEvent(new CustomEvent(name, { detail }));
    }

    readonly #gpuUser: GpuUser = { release: () => this.#close(), resume: () => this.#open() };

    readonly #controls: Controls = {
        point: (at, touch) => this.#view?.point(at, touch),
        click: (at) => {
            if (!this.#paused && !this.#isStill) this.#view?.click(at);
        },
        pressKey: (key) => {
            const keys = this.#loaded?.keys ?? {};
            const known = Object.hasOwn(keys, key) && !this.#paused && !this.#isStill;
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
