// Keeps a canvas showing a scene as its player wishes: opens a view, runs it while it is seen, and tells what happens.
import { followLoadingFonts } from '../engine/font_arrivals';
import { mayUse } from '../engine/fonts';
import { gpuIsLost, takeCanvasFrom, type GpuUser } from '../engine/gpu';
import type { DeviceName, Motion, Scene } from '../scene';
import { calmed, hasCaptionFile } from './captions';
import { load, type Loaded } from './loading';
import { governor, runsAlone, setRunning } from './loop';
import { namesIn } from './scene_parts';
import type { Setting } from './setting';
import { sound } from './speaker';
import { Surroundings } from './surroundings';
import { Manner, View } from './view';

/** A `<video>` or an `<audio>`, or anything that tells the time and fires their events as they do. */
export type Clock = EventTarget & { readonly currentTime: number; readonly paused: boolean };

/** The player changes these, and then calls `keepUp`, `open` or `reopen`. */
export interface Wishes {
    device: DeviceName;
    motion: Motion;
    manner: number;
    overlaid?: boolean;
    paused: boolean;
    /** Until then, a paused player shows the poster. */
    begun: boolean;
    /** It shows the poster, although it is not paused. */
    resting?: boolean;
    /** The title that is showing is to leave as soon as it has arrived. */
    leaving?: boolean;
    blank?: boolean;
    sound?: boolean;
    /** Whose time it keeps, in place of its own. */
    clock?: Clock;
}

const resizePatience = 150; // milliseconds
// Seconds by which a medium's clock may step: back, as it does when it corrects itself, and on, without a seek.
const clockSteps = { back: 0.05, on: 0.1 };
const lastOfExit = 0.1; // seconds, which is as far as one frame can go
// Pixels. Every WebGL2 of note can draw the first, and the second is the limit of a scene's size.
const largestSides = { usual: 4096, exactOnCpu: 8192 };
// The name of each signal's detail.
const details: Record<string, string | undefined> = {
    passage: 'passage',
    beat: 'strength',
    achievement: 'name',
    accent: 'colour',
};

function checkChoices({ device, motion }: Wishes): void {
    const check = (name: string, value: string, choices: string): void => {
        if (!choices.split(/, | or /).includes(value))
            throw new Error(`${name}: ${JSON.stringify(value)} is not a choice; use ${choices}`);
    };
    check('device', device, 'auto, cpu or gl');
    check('motion', motion, 'auto or always');
}

// In seconds, where the scene says so itself, and otherwise NaN. Attributes give their numbers as text.
function timedLength(scene: Scene, view: View): number {
    if (scene.layers?.length && !scene.loop) return view.length();
    const title = +scene.in! + +scene.hold! + +scene.out!;
    return scene.loop ? NaN : +(scene.duration ?? title * [scene.text].flat().length);
}

export class Playback implements GpuUser {
    loaded?: Loaded;
    view?: View;
    error = '';

    readonly #target: CanvasRenderingContext2D;
    readonly #wishes: Wishes;
    readonly #fire: (name: string, detail?: unknown) => void;
    readonly #around: Surroundings;
    readonly #warned = new Set<string>();

    #request = 0; // rises with each call of `show`, so that a slow earlier one is dropped
    #stale = false; // the canvas is behind the engine's player
    #glFailed = false;
    #resizing?: number;
    #ending?: number; // the timer that ends a still, which has no motion to end it

    /** It lasts until the signal. */
    constructor(
        target: CanvasRenderingContext2D,
        wishes: Wishes,
        signal: AbortSignal,
        fire: (name: string, detail?: unknown) => void,
    ) {
        this.#target = target;
        this.#wishes = wishes;
        this.#fire = fire;
        this.#around = new Surroundings(target.canvas, signal, {
            resized: () => this.#followSize(),
            magnified: () => this.change(() => {}),
            printing: () => this.#drawForPrint(),
            shownOrHidden: () => this.keepUp(),
            motionChanged: () => wishes.motion === 'auto' && this.open(),
            fontsArrived: (families) => this.#takeUpFonts(families),
        });
        signal.addEventListener('abort', () => this.#drop(NaN));
    }

    get #reducesMotion(): boolean {
        return this.#wishes.motion !== 'always' && this.#around.reducesMotion;
    }

    /** A poster would leave out all but one page of these. */
    get #followsSpeech(): boolean {
        return !!this.#wishes.clock && hasCaptionFile(this.loaded?.scene ?? {});
    }

    get isStill(): boolean {
        const { begun, resting } = this.#wishes;
        return (this.#reducesMotion || !begun || !!resting) && !this.#followsSpeech;
    }

    get isMoving(): boolean {
        return !this.#wishes.paused && !this.isStill && !this.#wishes.clock?.paused;
    }

    async show(scene: Scene, setting: Setting): Promise<void> {
        const request = ++this.#request;
        try {
            const loaded = await load(scene, this.loaded, (words) => this.#warn(words));
            if (request !== this.#request) return;
            if (loaded.audio !== this.loaded?.audio) this.#hush();
            this.loaded = { ...loaded, ...setting };
            this.open();
        } catch (error) {
            if (request === this.#request) this.fail(error);
        }
    }

    fail(error: unknown): void {
        this.#drop(this.#request + 1);
        this.clear();
        const message = error instanceof Error ? error.message : String(error);
        if (message !== this.error) this.#report('error', (this.error = message));
    }

    /** Gives the scene to the view, which plays on if it can. Where there is none, it makes one. */
    open(): void {
        const { loaded } = this;
        if (!loaded) return;
        const isNew = !this.view;
        const { device, manner } = this.#wishes;
        this.view ??= new View(loaded.engine, this, this.#glFailed ? 'cpu' : device, manner);
        this.#ending = void clearTimeout(this.#ending);
        this.change((view) => {
            checkChoices(this.#wishes);
            view.resize(...this.#around.measured());
            const isCalm = this.#reducesMotion && this.#followsSpeech;
            view.show(isCalm ? { ...loaded, scene: calmed(loaded.scene) } : loaded, this.isStill);
            if (isNew) view.point(undefined, this.#around.prefersTouch);
        });
        followLoadingFonts();
        if (!this.view || !isNew) return;
        this.error = '';
        this.#fire('ready', { device: this.view.device });
    }

    close(): void {
        this.view?.destroy();
        this.view = undefined;
        this.keepUp();
    }

    reopen(): void {
        this.close();
        this.open();
    }

    change(work: (view: View) => void): void {
        if (!this.view) return;
        try {
            work(this.view);
        } catch (error) {
            return this.fail(error);
        }
        this.#stale = true;
        this.keepUp();
    }

    /** Runs the loop only while there is something to see, and otherwise brings the canvas up to date once. */
    keepUp(): void {
        const isShowing = this.view && !this.#wishes.blank;
        const isDue = !this.#wishes.paused && !this.#wishes.resting;
        const length = isShowing && this.isStill && isDue ? timedLength(this.loaded!.scene, this.view!) : NaN;
        if (length >= 0) this.#ending ??= setTimeout(() => this.#fire('ended'), 1000 * length);
        else this.#ending = void clearTimeout(this.#ending);

        const seen = isShowing && this.#around.isVisible;
        const running = !!seen && this.isMoving;
        setRunning(this.#step, running);
        if (!running) this.#hush();
        const { clock, paused } = this.#wishes;
        if (seen && clock && !running && !paused && !this.isStill && this.view!.time() !== clock.currentTime) {
            this.view!.seek(clock.currentTime);
            this.#stale = true;
        }
        if (!seen || !this.#stale) return;
        if (!running) this.view?.showChanges();
        this.draw(running ? governor.scale : 1);
    }

    clear(): void {
        const { width, height } = this.#target.canvas;
        takeCanvasFrom(this);
        this.#target.clearRect(0, 0, width, height);
        this.#stale = true;
    }

    draw(scale: number, inLoop = false): void {
        const { view } = this;
        if (!view || this.#wishes.blank) return;
        this.#stale = false;
        const isExactOnCpu = view.device === 'cpu' && this.#wishes.manner & Manner.IsExact;
        const largestSide = isExactOnCpu ? largestSides.exactOnCpu : largestSides.usual;
        this.#around.setResolution(scale, largestSide);
        try {
            view.draw(this.#target, inLoop && !!this.#wishes.overlaid && runsAlone(this.#step));
        } catch (error) {
            if (view.device === 'cpu') return this.fail(error);
            if (gpuIsLost()) return;
            // A driver that rejects a kernel, or runs out of memory, leaves the cpu device.
            this.#glFailed = true;
            this.reopen();
            return this.#warn((error as Error).message);
        }
        for (const warning of view.warnings()) this.#warn(warning);
    }

    readonly #step = (elapsed: number): void => {
        const view = this.view!;
        const { clock } = this.#wishes;
        const ahead = clock ? clock.currentTime - view.time() : elapsed;
        const jumps = clock && (ahead < -clockSteps.back || ahead > clockSteps.on);
        if (jumps) view.seek(clock.currentTime);
        const signals = view.advance(jumps ? 0 : Math.max(ahead, 0));
        if (this.#wishes.leaving && view.cutHold() <= lastOfExit) {
            this.#wishes.leaving = false;
            if (!signals.some(({ name }) => name === 'ended')) signals.push({ name: 'ended', detail: null });
        }
        const { scene, audio } = this.loaded!;
        const isHeard = this.#wishes.sound && !scene.mute;
        for (const { samples } of signals) {
            if (samples && isHeard) sound(samples);
        }
        audio?.content.follow(isHeard ? view.time() % (scene.loop ? view.length() : Infinity) : undefined);
        this.draw(governor.scale, true);
        for (const { name, detail } of signals) {
            const key = details[name];
            this.#fire(name, key ? { [key]: detail } : detail);
        }
    };

    // Paper gets the poster, since the canvas may be off screen and empty, or between two passages.
    #drawForPrint(): void {
        const { loaded, view } = this;
        if (!loaded || !view || this.#wishes.blank || loaded.layout) return;
        if (this.isStill) return this.draw(1);
        setRunning(this.#step, false);
        const poster = new View(loaded.engine, { open() {}, close() {} }, 'cpu', this.#wishes.manner & Manner.IsExact);
        try {
            poster.resize(...this.#around.size);
            poster.show(loaded, true);
            this.clear();
            this.#around.setResolution(1, largestSides.usual);
            poster.draw(this.#target, false);
        } catch {
            // The passages may be too long to show all at once. The frame that is there is printed then.
        }
        poster.destroy();
    }

    // A still is simulated anew for each shape, which is too slow to follow a drag. It stretches meanwhile.
    #followSize(): void {
        const resize = (): void => this.change((view) => view.resize(...this.#around.size));
        clearTimeout(this.#resizing);
        if (this.isStill) this.#resizing = setTimeout(resize, resizePatience);
        else resize();
    }

    #takeUpFonts(families: string[]): void {
        const fonts = namesIn(this.loaded?.scene ?? {}, 'font');
        if (!families.some((family) => mayUse(fonts, family))) return;
        if (this.isStill) this.open();
        else this.change((view) => view.refreshText());
    }

    // The scene, and any that is on its way.
    #drop(nextRequest: number): void {
        this.#request = nextRequest;
        this.close();
        this.loaded = undefined;
    }

    #hush(): void {
        this.loaded?.audio?.content.follow();
    }

    #warn(message: string): void {
        if (this.#warned.has(message)) return;
        this.#warned.add(message);
        this.#report('warning', message);
    }

    #report(type: string, message: string): void {
        console.warn(`wordmatter: ${message}`);
        this.#fire(type, { message });
    }
}
