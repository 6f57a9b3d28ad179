// One stage of the engine, on one device, drawing into a canvas.
import type { Engine } from '../engine/engine';
import { drawThroughGpu, joinGpu, leaveGpu, type GpuUser } from '../engine/gpu';
import type { DeviceName, Readings, Scene } from '../scene';

export interface Signal {
    name: string;
    detail: unknown;
    /** In the module's memory, until the next call. */
    samples?: Float32Array<ArrayBuffer>;
}

export class View {
    readonly onGl: boolean;
    readonly #engine: Engine;
    readonly #user: GpuUser;
    readonly #address: number;
    #picture?: ImageData;

    constructor(engine: Engine, user: GpuUser, device: DeviceName) {
        this.#engine = engine;
        this.#user = user;
        this.onGl = device !== 'cpu' && joinGpu(engine, user, device === 'gl');
        this.#address = engine.module._wm_create(this.onGl);
    }

    destroy(): void {
        this.#engine.module._wm_destroy(this.#address);
        leaveGpu(this.#user);
    }

    /** After it has thrown, the view can only be destroyed. */
    show(scene: Scene, picture: ImageData | undefined, still: boolean): void {
        const { module } = this.#engine;
        if (picture && picture !== this.#picture) {
            const at = module._wm_picture(this.#address, picture.width, picture.height);
            module.HEAPU8.set(picture.data, at);
        }
        this.#picture = picture;
        this.#engine.demand(() => module._wm_show(this.#address, still), scene);
    }

    /** In CSS pixels. It may throw as `show` does. */
    resize(width: number, height: number): void {
        this.#engine.demand((module) => module._wm_resize(this.#address, width, height));
    }

    advance(elapsed: number): Signal[] {
        return this.#engine
            .ask<[string, unknown, number, number]>((module) => module._wm_advance(this.#address, elapsed))
            .map(([name, detail, at, count]) => ({
                name,
                detail,
                samples: count ? new Float32Array(this.#engine.module.HEAPU8.buffer, at, count) : undefined,
            }));
    }

    /** Takes up changes while paused. */
    settle(): void {
        this.#engine.module._wm_settle(this.#address);
    }

    seek(seconds: number): void {
        this.#engine.module._wm_seek(this.#address, seconds);
    }

    restart(): void {
        this.#engine.module._wm_restart(this.#address);
    }

    refreshText(): void {
        this.#engine.module._wm_refresh_text(this.#address);
    }

    readings(): Readings {
        return this.#engine.ask<Readings>((module) => module._wm_readings(this.#address))[0];
    }

    warnings(): string[] {
        return this.#engine.ask((module) => module._wm_warnings(this.#address));
    }

    point(at: [number, number] | undefined, touch: boolean): void {
        if (at) this.#engine.module._wm_point(this.#address, ...at, touch);
        else this.#engine.module._wm_leave(this.#address, touch);
    }

    click(at: [number, number]): void {
        this.#engine.module._wm_click(this.#address, ...at);
    }

    beat(strength: number): void {
        this.#engine.demand((module) => module._wm_beat(this.#address, strength));
    }

    press(action: string): void {
        this.#engine.demand((module) => module._wm_press(this.#address), action);
    }

    /** `borrow` is as for drawThroughGpu. */
    draw(target: CanvasRenderingContext2D, borrow: boolean): void {
        const { width, height } = target.canvas;
        const { module } = this.#engine;
        if (this.onGl) {
            const draw = (): void => this.#engine.demand(() => module._wm_draw_gl(this.#address, width, height));
            return drawThroughGpu(this.#user, target, draw, borrow);
        }
        const at = module._wm_draw_cpu(this.#address, width, height);
        target.putImageData(
            new ImageData(new Uint8ClampedArray(module.HEAPU8.buffer, at, 4 * width * height), width),
            0,
            0,
        );
    }
}
