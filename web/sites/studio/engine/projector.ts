// Draws a scene's frames as `render` would, at the times and sizes that it is asked for. It has no clock of its own, and
// needs no canvas on the page, so it serves the preview, the thumbnails and an export in a hidden tab alike.
import type { Chapter, DeviceName } from 'wordmatter';

import type { Loaded } from '../../../player/loading';
import type { Track } from '../../../player/speaker';
import { Manner, type View } from '../../../player/view';
import type { Asset, Draft } from '../model/draft';
import { editing, engine, internals } from './core';
import { inUsersTerms, playable, type Playable } from './playable';

/** In seconds of output. A passage of autoplay is all hold. */
export interface Clip {
    passage: number;
    start: number;
    in: number;
    hold: number;
    out: number;
}

export interface LayerTimes {
    isTimed: boolean;
    clips: Clip[];
}

export interface ProjectorOptions {
    device?: DeviceName;
    /** Spends memory on seeking quickly. */
    checkpoints?: boolean;
    /** The GPU has gone, and with it all that was simulated. The scene must be shown again. */
    lost?(): void;
    warn?(words: string): void;
}

type Outline = [{ place: string; is_timed: boolean; clips: number[][] }[], boolean, boolean];

const mostRemembered = 8; // logos, and transcripts

// Decoded files, which all projectors share. Finding a song's beats takes seconds.
const lately = { logos: [], transcripts: [] } as unknown as Loaded;
let gpuHasFailed = false;

async function loadFiles({ scene }: Playable, warn: (words: string) => void): Promise<Loaded> {
    const loaded = await internals.load(scene, lately, warn);
    const newest = <Item>(...lists: Item[][]): Item[] =>
        [...new Set(lists.flat())].slice(0, Math.max(lists[0].length, mostRemembered));
    Object.assign(lately, {
        audio: loaded.audio ?? lately.audio,
        background: loaded.background ?? lately.background,
        logos: newest(loaded.logos, lately.logos),
        transcripts: newest(loaded.transcripts, lately.transcripts),
    });
    return loaded;
}

export class Projector {
    length = 0;
    /** For each of the draft's layers. */
    layers: LayerTimes[] = [];
    /** Whether an effect makes a sound of its own. */
    hasSound = false;
    /** Whether an effect refracts the footage or a layer blends with it. Otherwise drawings are clear where it shows. */
    seesFootage = false;

    readonly #options: ProjectorOptions;
    #view?: View;
    #loaded?: Loaded;
    #files: Asset[] = [];
    #runsIn = false;

    constructor(options: ProjectorOptions = {}) {
        this.#options = options;
    }

    /** Lends one that shows the scene. */
    static async with<Result>(
        given: Draft | Playable,
        options: ProjectorOptions & { runsIn?: boolean },
        work: (projector: Projector) => Promise<Result> | Result,
    ): Promise<Result> {
        const projector = new Projector(options);
        try {
            await projector.show('notes' in given ? await playable(given) : given, options.runsIn);
            return await work(projector);
        } finally {
            projector.close();
        }
    }

    get isOpen(): boolean {
        return !!this.#view;
    }

    get time(): number {
        return this.#view?.time() ?? 0;
    }

    get chapters(): Chapter[] {
        return this.#view?.chapters() ?? [];
    }

    /** The scene's `audio`. */
    get track(): Track | undefined {
        return this.#loaded?.audio?.content;
    }

    /**
     * What can change in play does, and anything else goes back to time zero. With `runsIn` a loop first runs for some
     * laps, as in an export, which takes seconds. Throws the engine's words, with the files under their own names.
     */
    async show(given: Playable, runsIn = false): Promise<void> {
        this.#files = given.files;
        try {
            const loaded = await loadFiles(given, this.#warn);
            if (loaded.audio !== this.#loaded?.audio) this.track?.follow();
            if (runsIn !== this.#runsIn || runsIn) this.close();
            [this.#loaded, this.#runsIn] = [loaded, runsIn];
            (this.#view ??= this.#newView()).show(loaded, false);
            this.#readOutline(loaded);
        } catch (error) {
            this.close();
            throw new Error(inUsersTerms((error as Error).message, given.files), { cause: error });
        }
    }

    seek(seconds: number): void {
        this.#view?.seek(seconds);
    }

    restart(): void {
        this.#view?.restart();
    }

    /** By a tenth of a second at most. Gives the sounds that began, which last until the next call of the engine. */
    advance(seconds: number): Float32Array<ArrayBuffer>[] {
        return this.#view?.advance(seconds).flatMap(({ samples }) => (samples ? [samples] : [])) ?? [];
    }

    /** Takes up a change without moving time on. */
    showChanges(): void {
        this.#view?.showChanges();
    }

    /** Fills the canvas. `footage` has its size, and is needed only where `seesFootage`. */
    draw(pen: CanvasRenderingContext2D, footage?: ImageData): void {
        const view = this.#view;
        if (!view) return;
        if (footage) {
            const at = editing().wm_footage(view.address, footage.width, footage.height);
            engine.memory.bytes.set(footage.data, at);
        }
        try {
            view.draw(pen, false);
        } catch (error) {
            // A driver that rejects a kernel, or runs out of memory, leaves the processor.
            if (view.device === 'cpu') throw error;
            gpuHasFailed = true;
            this.close();
            return this.open();
        }
        view.warnings().forEach(this.#warn);
    }

    close(): void {
        this.#view?.destroy();
        this.#view = undefined;
    }

    /** web/engine/gpu.ts calls this after `close`, when it has replaced a lost context. */
    open(): void {
        this.#options.lost?.();
    }

    #newView(): View {
        const { device = 'auto', checkpoints } = this.#options;
        const manner = Manner.IsExact | (checkpoints ? Manner.KeepsCheckpoints : 0);
        const view = new internals.View(engine, this, gpuHasFailed ? 'cpu' : device, manner);
        editing().wm_edit(view.address, this.#runsIn);
        return view;
    }

    #readOutline({ scene: { speed = 1, layers = [{}] } }: Loaded): void {
        const [all, hasSound, seesFootage] = engine.ask(() => editing().wm_outline(this.#view!.address)) as Outline;
        Object.assign(this, { hasSound, seesFootage, length: this.#view!.length() });
        // A blank layer is not among them, and captions that show at once come as several.
        this.layers = layers.map((_, n) => {
            const own = all.filter(({ place }) => (place || 'layers[0]') === `layers[${n}]`);
            const clips = own
                .flatMap((each) => each.clips)
                .map(([passage, ...times]) => {
                    const [start, arrival, hold, out] = times.map((time) => time / speed);
                    return { passage, start, in: arrival, hold, out };
                });
            return { isTimed: own.every((each) => each.is_timed), clips };
        });
    }

    readonly #warn = (given: string): void => {
        const words = inUsersTerms(given, this.#files);
        const isAboutFile = this.#files.some(({ name }) => words.startsWith(name));
        this.#options.warn?.(isAboutFile ? words : words.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()));
    };
}
