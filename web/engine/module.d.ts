// What Emscripten builds from src/hosts/wasm. A view is the address of one stage; flags come back as 0 or 1.
declare module 'wordmatter:module' {
    export interface Module {
        HEAPU8: Uint8Array<ArrayBuffer>;
        context: WebGL2RenderingContext;
        _wm_open_gl(): number;
        _wm_describe(): void;
        _wm_check(): number;
        _wm_create(onGl: boolean): number;
        _wm_destroy(view: number): void;
        _wm_show(view: number, still: boolean): void;
        _wm_resize(view: number, width: number, height: number): void;
        _wm_picture(view: number, width: number, height: number): number;
        _wm_advance(view: number, elapsed: number): void;
        _wm_settle(view: number): void;
        _wm_seek(view: number, seconds: number): void;
        _wm_restart(view: number): void;
        _wm_refresh_text(view: number): void;
        _wm_readings(view: number): void;
        _wm_warnings(view: number): void;
        _wm_point(view: number, x: number, y: number, touch: boolean): void;
        _wm_leave(view: number, touch: boolean): void;
        _wm_click(view: number, x: number, y: number): void;
        _wm_beat(view: number, strength: number): void;
        _wm_press(view: number): void;
        _wm_draw_gl(view: number, width: number, height: number): void;
        _wm_draw_cpu(view: number, width: number, height: number): number;
    }

    export default function start(settings: {
        host: object;
        instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
    }): Promise<Module>;
}

// The module's bytes: engine/fetched.ts or engine/inline.ts, by the build.
declare module 'wordmatter:bytes' {
    export function moduleBytes(): Promise<ArrayBuffer>;
}

declare module 'wordmatter:base64' {
    const text: string;
    export default text;
}
