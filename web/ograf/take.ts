// The scene with one set of data, which can be drawn at any time and be told when to leave.
import type { GpuUser } from '../engine/gpu';
import { hasCaptionFile } from '../player/captions';
import type { Loaded } from '../player/loading';
import { partsOf } from '../player/scene_parts';
import { Manner, View } from '../player/view';
import type { DeviceName } from '../scene';

// src/hosts/wasm/editing.cpp has this call, which gives each layer's times.
type Outlining = { wm_outline(view: number): void };
type Outline = { clips: [passage: number, start: number, entrance: number, hold: number, exit: number][] }[];

const ticksPerSecond = 60;

/** Times are seconds from the start of the scene. */
export class Take implements GpuUser {
    /** When every layer's first title has come in. */
    readonly arrival: number;
    readonly length: number;

    readonly #loaded: Loaded;
    readonly #manner: number;
    readonly #hasExit: boolean; // which can be played at any time
    #opacity = 1;
    #device: DeviceName = 'cpu';
    #view?: View;
    #leaving?: { from: number; tick: number }; // how far the view has been led through an exit

    /** Throws the engine's words if the scene is wrong. It keeps no memory of the engine's until it is drawn. */
    constructor(loaded: Loaded, isLive: boolean) {
        this.#loaded = loaded;
        this.#manner = Manner.IsExact | (isLive ? 0 : Manner.KeepsCheckpoints);
        try {
            const view = this.#opened();
            const { engine, scene } = loaded;
            const [layers] = engine.ask<Outline>((module) => (module as unknown as Outlining).wm_outline(view.address));
            const firsts = hasCaptionFile(scene) ? [] : layers.flatMap(({ clips }) => clips.slice(0, 1));
            this.arrival = Math.max(0, ...firsts.map(([, start, entrance]) => start + entrance)) / (scene.speed ?? 1);
            this.length = view.length();
            // The engine cannot cut a counter or a caption short.
            this.#hasExit =
                !partsOf(scene).some(({ count, captions }) => count || captions) &&
                layers.every(({ clips }) => clips.every(([, , , , exit]) => exit > 0));
        } finally {
            this.close();
        }
        // An editor's frames must be the same on every machine, which only the processor's are.
        if (isLive) this.#device = 'auto';
    }

    /**
     * Goes to `time`, leaving from `stop` on. If it has left by then, it gives the time at which it did. Where it has no
     * exit to play, or has not yet come in, it fades for `fade` seconds.
     */
    seek(time: number, stop: number, fade: number): number | undefined {
        const view = this.#opened();
        if (this.#leaving && (this.#leaving.from !== stop || time < view.time())) {
            view.restart();
            this.#leaving = undefined;
        }
        const fades = !this.#hasExit || stop < this.arrival;
        if (fades && time > stop + fade) return stop + fade;
        this.#opacity = fades && time > stop ? 1 - (time - stop) / fade : 1;
        if (!fades && time > stop) {
            // The holds are cut at fixed ticks, so the exit does not depend on which frames were asked for.
            const leaving = (this.#leaving ??= { from: stop, tick: Math.ceil(stop * ticksPerSecond) });
            for (; leaving.tick / ticksPerSecond < time; leaving.tick++) {
                view.seek(leaving.tick / ticksPerSecond);
                if (view.cutHold() <= 2 / ticksPerSecond) return leaving.tick / ticksPerSecond;
            }
        }
        view.seek(time);
    }

    /** Draws the time that was last sought. It gives false if the GPU failed, and must then be sought again. */
    draw(pen: CanvasRenderingContext2D): boolean {
        const view = this.#opened();
        try {
            view.draw(pen, false);
        } catch (error) {
            if (view.device === 'cpu') throw error;
            this.#device = 'cpu';
            this.close();
            return false;
        }
        if (this.#opacity < 1) {
            pen.globalCompositeOperation = 'destination-out';
            pen.fillStyle = `rgba(0, 0, 0, ${1 - this.#opacity})`;
            pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
        }
        for (const warning of view.warnings()) console.warn(`wordmatter: ${warning}`);
        return true;
    }

    close(): void {
        this.#view?.destroy();
        this.#view = this.#leaving = undefined;
    }

    /** After a lost GPU has been replaced, the next seek opens a view again. */
    open(): void {}

    #opened(): View {
        if (this.#view) return this.#view;
        this.#view = new View(this.#loaded.engine, this, this.#device, this.#manner);
        this.#view.show(this.#loaded, false);
        return this.#view;
    }
}
