// What the mouse, a finger and the keyboard do to a player.
import { fractionsOf } from './transforms';

export interface Controls {
    /** In fractions of the frame; none when the pointer leaves. */
    point(at: [number, number] | undefined, touch: boolean): void;
    click(at: [number, number]): void;
    /** Says whether the effect has an action on this key. */
    pressKey(key: string): boolean;
    togglePause(): void;
}

const keyStep = 0.035; // of the frame
const tapReach = 10; // CSS pixels
const arrows: Record<string, [number, number] | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

// Nothing here prevents a default, so links, selection and scrolling go on working.
export function listenToPointer(
    surface: HTMLElement,
    canvas: HTMLElement,
    controls: Controls,
    signal: AbortSignal,
): void {
    let pressed: PointerEvent | undefined;
    const on = (
        type: `pointer${'down' | 'move' | 'up' | 'leave' | 'cancel'}`,
        act: (event: PointerEvent, at: [number, number], touch: boolean) => void,
    ): void => {
        const listener = (event: PointerEvent): void => {
            const at = event.isPrimary && fractionsOf(canvas, event.clientX, event.clientY);
            if (at) act(event, at, event.pointerType === 'touch');
        };
        surface.addEventListener(type, listener, { signal, passive: true });
    };

    on('pointermove', (_, at, touch) => controls.point(at, touch));
    on('pointerdown', (event, at, touch) => {
        pressed = event;
        controls.point(at, touch);
        if (!touch && event.button === 0) controls.click(at);
    });
    // A finger that comes down may be starting to scroll, so it clicks only when it lifts.
    on('pointerup', (event, at, touch) => {
        if (
            touch &&
            pressed &&
            Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < tapReach
        ) {
            controls.click(at);
        }
    });
    on('pointerleave', (_, __, touch) => controls.point(undefined, touch));
    on('pointercancel', (_, __, touch) => controls.point(undefined, touch));
}

/** `target` has the focus itself; keys on a link or a field inside it are not ours. */
export function listenToKeys(target: HTMLElement, controls: Controls, signal: AbortSignal): void {
    let at: [number, number] | undefined;
    const leave = (): void => {
        if (at) controls.point((at = undefined), false);
    };
    const obey = (key: string): boolean => {
        // Shift or Caps Lock makes a letter a capital, and it is still the same key.
        const acted = controls.pressKey(key) || controls.pressKey(key.toLowerCase());
        const arrow = arrows[key];
        const [x, y] = at ?? [0.5, 0.5];
        const moved = (from: number, by: number): number => Math.min(Math.max(from + by * keyStep, 0), 1);
        if (arrow) controls.point((at = [moved(x, arrow[0]), moved(y, arrow[1])]), false);
        else if (key === 'Enter') controls.click([x, y]);
        else if (key === ' ') controls.togglePause();
        else if (key === 'Escape') leave();
        else return acted;
        return key !== 'Escape';
    };
    target.addEventListener(
        'keydown',
        (event) => {
            if (event.target !== target || event.ctrlKey || event.metaKey || event.altKey) return;
            if (obey(event.key)) event.preventDefault();
        },
        { signal },
    );
    target.addEventListener('blur', leave, { signal });
}
