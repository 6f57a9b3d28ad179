import type { DeviceName, Motion } from '../scene';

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
    motion?: Motion;
    /** Spends up to 192 MB on making `seek` quick. */
    checkpoints?: boolean;
    /** Keeps what happens, for `recording`. It has no checkpoints then. */
    record?: boolean;
    /** Plays as `render` would: in the shape of the scene's own `size`, on any screen, and always in motion. */
    exact?: boolean;
}
