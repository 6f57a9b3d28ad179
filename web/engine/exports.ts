// What src/hosts/wasm/exports.cpp offers. A view is the address of one PageView; flags come back as 0 or 1.

export interface Module {
    memory: WebAssembly.Memory;
    __indirect_function_table: WebAssembly.Table;
    _initialize(): void;
    wm_start(): void;
    wm_reserve(bytes: number, alignment: number): number;
    wm_effect_entry(): number;
    wm_open_gl(): number;
    wm_describe(): void;
    wm_check(): number;
    wm_samples(count: number): number;
    wm_find_beats(): void;
    wm_create(manner: number): number;
    wm_destroy(view: number): void;
    wm_show(view: number, still: boolean): void;
    wm_resize(view: number, width: number, height: number): void;
    wm_picture(view: number, width: number, height: number): number;
    wm_use_background(view: number): void;
    wm_use_layout(view: number): void;
    wm_use_image(view: number): void;
    wm_use_captions(view: number): void;
    wm_levels(view: number, bytes: number): number;
    wm_use_beats(view: number): void;
    wm_advance(view: number, elapsed: number): void;
    wm_show_changes(view: number): void;
    wm_seek(view: number, seconds: number): void;
    wm_restart(view: number): void;
    wm_cut_hold(view: number): number;
    wm_refresh_text(view: number): void;
    wm_readings(view: number): void;
    wm_time(view: number): number;
    wm_length(view: number): number;
    wm_chapters(view: number): void;
    wm_letters(view: number): void;
    wm_recording(view: number): void;
    wm_warnings(view: number): void;
    wm_point(view: number, x: number, y: number, touch: boolean): void;
    wm_leave(view: number, touch: boolean): void;
    wm_click(view: number, x: number, y: number): void;
    wm_beat(view: number, strength: number): void;
    wm_press(view: number): void;
    wm_draw_gl(view: number, width: number, height: number): void;
    wm_draw_cpu(view: number, width: number, height: number): number;
}
