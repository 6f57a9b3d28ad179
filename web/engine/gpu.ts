// The page's one WebGL context, which draws for every player in turn.
import type { Engine } from './engine';
import { drawsCorrectly } from './self_test';

// A page that keeps losing contexts is short of them, and needs its own more than we do.
const mostLosses = 3;

export interface GpuUser {
    /** Destroy everything on the context. */
    close(): void;
    open(): void;
}

const users = new Set<GpuUser>();
let context: WebGL2RenderingContext | null | undefined; // null where it cannot be had
let isSoftware = false;
let works: boolean | undefined; // found when the context is first wanted
let losses = 0;
let borrower: { user: GpuUser; target: CanvasRenderingContext2D; draw: () => void } | undefined;

// A new context does not wait on the browser's restoring the old one, which it may never do.
function replace(): void {
    const waiting = [...users];
    for (const user of waiting) user.close();
    context = ++losses > mostLosses ? null : undefined;
    works = undefined;
    for (const user of waiting) user.open();
}

function open(): WebGL2RenderingContext | null {
    const canvas = document.createElement('canvas');
    canvas.ariaHidden = 'true';
    const made = canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!made?.getExtension('EXT_color_buffer_float')) return null;
    const renderer = made.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? made.RENDERER;
    isSoftware = /llvmpipe|softpipe|SwiftShader|Software|Basic Render/.test(made.getParameter(renderer));
    canvas.addEventListener('webglcontextlost', replace, { once: true });
    return made;
}

/** Says whether there is a context that draws floats correctly. One in software is far slower than the cpu device. */
export function joinGpu(engine: Engine, user: GpuUser, evenInSoftware: boolean): boolean {
    if (context === undefined) context = open();
    if (context === null || (isSoftware && !evenInSoftware)) return false;
    engine.webGl.context = context;
    works ??= drawsCorrectly(context) && !!engine.module.wm_open_gl();
    if (works) users.add(user);
    return works;
}

export function leaveGpu(user: GpuUser): void {
    users.delete(user);
    takeCanvasFrom(user);
}

/** If the context's own canvas is standing in for this user's. */
export function takeCanvasFrom(user: GpuUser): void {
    if (borrower?.user === user) takeCanvasBack();
}

export function gpuIsLost(): boolean {
    return context?.isContextLost() ?? false;
}

function copy(target: CanvasRenderingContext2D, draw: () => void): void {
    const { width, height } = target.canvas;
    const { canvas } = context!;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    draw();
    target.globalCompositeOperation = 'copy';
    target.drawImage(canvas, 0, canvas.height - height, width, height, 0, 0, width, height);
}

function takeCanvasBack(): void {
    (context?.canvas as HTMLCanvasElement | undefined)?.remove();
    borrower = undefined;
}

/**
 * `draw` fills the bottom left of the context with a frame of the target's size. With `borrow`, the context's own canvas
 * goes next to the target and stands in for it, which spares a copy, until someone else draws.
 */
export function drawThroughGpu(
    user: GpuUser,
    target: CanvasRenderingContext2D,
    draw: () => void,
    borrow: boolean,
): void {
    const last = borrower;
    if (last && (last.user !== user || !borrow)) takeCanvasBack();
    if (last && last.user !== user) copy(last.target, last.draw);
    if (!borrow) return copy(target, draw);

    const canvas = context!.canvas as HTMLCanvasElement;
    const { width, height } = target.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (!borrower) {
        target.clearRect(0, 0, width, height);
        target.canvas.after(canvas);
    }
    borrower = { user, target, draw };
    draw();
}
