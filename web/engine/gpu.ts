// The page's one WebGL context, which draws for every player in turn.
import type { Engine } from './engine';

// A page that keeps losing contexts is short of them, and needs its own more than we do.
const mostLosses = 3;

export interface GpuUser {
    /** Destroy everything on the context. */
    release(): void;
    resume(): void;
}

const users = new Set<GpuUser>();
let context: WebGL2RenderingContext | null | undefined; // null where it cannot be had
let isSoftware = false;
let losses = 0;

// A new context does not wait on the browser's restoring the old one, which it may never do.
function replace(): void {
    const waiting = [...users];
    for (const user of waiting) user.release();
    context = ++losses > mostLosses ? null : undefined;
    for (const user of waiting) user.resume();
}

function open(engine: Engine): WebGL2RenderingContext | null {
    const canvas = document.createElement('canvas');
    const made = canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!made?.getExtension('EXT_color_buffer_float')) return null;
    const renderer = made.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? made.RENDERER;
    isSoftware = /llvmpipe|softpipe|SwiftShader|Software|Basic Render/.test(made.getParameter(renderer));
    engine.module.context = made;
    if (!engine.module._wm_open_gl()) return null;
    canvas.addEventListener('webglcontextlost', replace, { once: true });
    return made;
}

/** Says whether there is a context that can draw floats. One in software is far slower than the cpu device. */
export function joinGpu(engine: Engine, user: GpuUser, evenInSoftware: boolean): boolean {
    if (context === undefined) context = open(engine);
    const suits = context !== null && (evenInSoftware || !isSoftware);
    if (suits) users.add(user);
    return suits;
}

export function leaveGpu(user: GpuUser): void {
    users.delete(user);
}

export function gpuIsLost(): boolean {
    return context?.isContextLost() ?? false;
}

/** `draw` fills the bottom left of the context with a frame of the target's size. */
export function drawThroughGpu(target: CanvasRenderingContext2D, draw: () => void): void {
    const { width, height } = target.canvas;
    const { canvas } = context!;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    draw();
    target.globalCompositeOperation = 'copy';
    target.drawImage(canvas, 0, canvas.height - height, width, height, 0, 0, width, height);
}
