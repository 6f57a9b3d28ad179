// One scene player of the engine, on one device, drawing into a canvas.
import type { Engine } from '../engine/engine';
import { drawThroughGpu, joinGpu, leaveGpu, type GpuUser } from '../engine/gpu';
import type { Chapter, DeviceName, Readings, Scene } from '../scene';
import type { Loaded } from './loading';
import type { Letter } from './setting';

export interface Signal {
    name: string;
    detail: unknown;
    /** In the module's memory, until the next call. */
    samples?: Float32Array<ArrayBuffer>;
}

/** As in src/hosts/wasm/page_view.hpp. */
export const enum Manner {
    OnGl = 1,
    KeepsCheckpoints = 2,
    Records = 4,
    IsExact = 8,
    Scrubs = 16,
}

export class View {
    readonly device: 'cpu' | 'gl';
    readonly #engine: Engine;
    readonly #user: GpuUser;
    readonly #address: number;
    #given?: Loaded;

    constructor(engine: Engine, user: GpuUser, device: DeviceName, manner: number) {
        this.#engine = engine;
        this.#user = user;
        const onGl = device !== 'cpu' && joinGpu(engine, user, device === 'gl');
        this.device = onGl ? 'gl' : 'cpu';
        this.#address = engine.module.wm_create(manner | (onGl ? Manner.OnGl : 0));
    }

    destroy(): void {
        this.#engine.module.wm_destroy(this.#address);
        leaveGpu(this.#user);
    }

    /** After it has thrown, the view can only be destroyed. */
    show(loaded: Loaded, still: boolean): void {
        const [engine, view, given] = [this.#engine, this.#address, this.#given];
        const { module, memory } = engine;
        const { scene, background, logos, transcripts, audio, behind, layout } = (this.#given = loaded);
        const put = ({ width, height, data }: ImageData): void => {
            const at = module.wm_picture(view, width, height);
            memory.bytes.set(data, at);
        };
        if (background !== given?.background || `${behind}` !== `${given?.behind}`) {
            // Where there is no picture, one pixel tells what lies behind, and is clear if that is not known.
            put(
                background?.content ??
                    new ImageData(new Uint8ClampedArray(behind ? [...behind, 255] : [0, 0, 0, 0]), 1),
            );
            module.wm_use_background(view);
        }
        engine.ask(() => module.wm_use_layout(view), layout);
        for (const { file, name, content } of logos.filter((logo) => !given?.logos.includes(logo))) {
            put(content);
            const [complaint] = engine.ask<string>(() => module.wm_use_image(view), file);
            if (complaint) throw new Error(`${name}: ${complaint}`);
        }
        for (const { file, name, content } of transcripts.filter((one) => !given?.transcripts.includes(one)))
            engine.demand(() => module.wm_use_captions(view), [file, name, content]);
        if (audio && audio !== given?.audio) {
            const { beats, levels } = audio.content;
            engine.ask(() => module.wm_use_beats(view), beats);
            const at = module.wm_levels(view, levels.length);
            memory.bytes.set(levels, at);
        }
        engine.demand(() => module.wm_show(view, still), scene);
    }

    /** In CSS pixels. It may throw as `show` does. */
    resize(width: number, height: number): void {
        this.#engine.demand((module) => module.wm_resize(this.#address, width, height));
    }

    advance(elapsed: number): Signal[] {
        return this.#engine
            .ask<[string, unknown, number, number]>((module) => module.wm_advance(this.#address, elapsed))
            .map(([name, detail, at, count]) => ({
                name,
                detail,
                samples: count ? this.#engine.memory.floats.subarray(at / 4, at / 4 + count) : undefined,
            }));
    }

    /** Takes up changes while paused, without moving time on. */
    showChanges(): void {
        this.#engine.module.wm_show_changes(this.#address);
    }

    seek(seconds: number): void {
        this.#engine.module.wm_seek(this.#address, seconds);
    }

    /** For calls that only the studio makes. */
    get address(): number {
        return this.#address;
    }

    restart(): void {
        this.#engine.module.wm_restart(this.#address);
    }

    /** Gives the seconds until the title that is showing has left. */
    cutHold(): number {
        return this.#engine.module.wm_cut_hold(this.#address);
    }

    refreshText(): void {
        this.#engine.module.wm_refresh_text(this.#address);
    }

    readings(): Readings {
        return this.#engine.ask<Readings>((module) => module.wm_readings(this.#address))[0];
    }

    time(): number {
        return this.#engine.module.wm_time(this.#address);
    }

    length(): number {
        return this.#engine.module.wm_length(this.#address);
    }

    chapters(): Chapter[] {
        return this.#engine.ask<Chapter[]>((module) => module.wm_chapters(this.#address))[0];
    }

    letters(): Letter[] {
        return this.#engine.ask<Letter[]>((module) => module.wm_letters(this.#address))[0];
    }

    recording(): Scene {
        return this.#engine.ask<Scene>((module) => module.wm_recording(this.#address))[0];
    }

    warnings(): string[] {
        return this.#engine.ask((module) => module.wm_warnings(this.#address));
    }

    point(at: [number, number] | undefined, touch: boolean): void {
        if (at) this.#engine.module.wm_point(this.#address, ...at, touch);
        else this.#engine.module.wm_leave(this.#address, touch);
    }

    click(at: [number, number]): void {
        this.#engine.module.wm_click(this.#address, ...at);
    }

    beat(strength: number): void {
        this.#engine.demand((module) => module.wm_beat(this.#address, strength));
    }

    press(action: string): void {
        this.#engine.demand((module) => module.wm_press(this.#address), action);
    }

    /** `borrow` is as for drawThroughGpu. */
    draw(target: CanvasRenderingContext2D, borrow: boolean): void {
        const { width, height } = target.canvas;
        const { module } = this.#engine;
        if (this.device === 'gl') {
            const draw = (): void => this.#engine.demand(() => module.wm_draw_gl(this.#address, width, height));
            return drawThroughGpu(this.#user, target, draw, borrow);
        }
        const at = module.wm_draw_cpu(this.#address, width, height);
        target.putImageData(
            new ImageData(new Uint8ClampedArray(this.#engine.memory.bytes.buffer, at, 4 * width * height), width),
            0,
            0,
        );
    }
}
