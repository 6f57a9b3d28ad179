// The times that an element gives its passages where the page has left them open.
import { isFinished } from '../player/scene_parts';
import type { Passage, Scene, TitleTimes, Trigger } from '../scene';

// Seconds.
const rotatingHold = 2.5;
const untilLetGo = 3600;
// These are also the shares of its way through the viewport.
const scrolled = { in: 1.5, hold: 1.2, out: 1.2 };

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

function withLast(scene: Scene, times: TitleTimes): Scene {
    const passages = [scene.text ?? []].flat();
    if (passages.length < 2 || scene.image) return { ...scene, ...times };
    const last = passages.pop()!;
    return {
        ...scene,
        text: [...passages, { ...(typeof last === 'string' ? { text: last } : last), ...times } as Passage],
    };
}

export function withTimes(scene: Scene, trigger: Trigger, isInline: boolean): Scene {
    if (trigger === 'scroll') scene = { ...scene, loop: false, pointer: 'none' };
    if (isFinished(scene)) return scene;
    const passages = [scene.text ?? []].flat();
    const has = (...keys: string[]): boolean =>
        [scene, passages.at(-1)].some((part) => keys.some((key) => isGiven((part as Record<string, unknown>)?.[key])));
    const hasEnd = scene.loop || has('hold', 'duration', 'count');
    // A heading that is only told how to arrive is not meant to leave.
    const stays = !hasEnd && !has('out', 'out_effect');

    if (trigger === 'hover' || trigger === 'click') {
        if (!hasEnd) return withLast(scene, { hold: untilLetGo });
    } else if (trigger === 'scroll') {
        const whole = { ...scrolled, ...scene };
        return stays && has('in') ? withLast(whole, { out: 0 }) : whole;
    } else if (stays && (has('in') || (isInline && (passages.length < 2 || scene.loop === false)))) {
        return withLast(scene, { out: 0 });
    }
    // Autoplay has a pointer of its own, which has no place in a line of text, and it never ends for good.
    const needsTitles = (isInline || trigger !== 'view') && !has('in', 'hold', 'out');
    return needsTitles ? { loop: passages.length > 1 && !has('duration'), ...scene, hold: rotatingHold } : scene;
}
