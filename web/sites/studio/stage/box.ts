// The text's box on the picture, to drag, to resize by its handles, and to nudge with the arrow keys.
import { byId, clamp, make } from '../dom';
import { valueOf, withParam } from '../model/draft';
import type { Editor } from '../model/editor';
import { effectNamed, type Box, type Param } from '../model/table';

/** Along one axis: which ends move. */
type Grip = 'start' | 'end' | 'both' | 'neither';

const leastSide = 0.04;
const snapReach = 6; // pixels
const nudge = 0.01;
const handles: Record<string, [Grip, Grip]> = {
    n: ['neither', 'start'],
    e: ['end', 'neither'],
    s: ['neither', 'end'],
    w: ['start', 'neither'],
    nw: ['start', 'start'],
    ne: ['end', 'start'],
    se: ['end', 'end'],
    sw: ['start', 'end'],
};
const arrows: Record<string, [number, number] | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

const rounded = (share: number): number => Math.round(share * 1000) / 1000;

// Within `snap` of the frame's middle, a box is centred exactly.
function moved(start: number, size: number, grip: Grip, by: number, snap: number): [start: number, size: number] {
    let [from, to] = [start, start + size];
    if (grip === 'both') from = clamp(from + by, 0, 1 - size);
    if (grip === 'start') from = clamp(from + by, 0, Math.max(to - leastSide, 0));
    if (grip === 'end') to = clamp(to + by, Math.min(from + leastSide, 1), 1);
    if (grip === 'both' && Math.abs(from + size / 2 - 0.5) < snap) from = (1 - size) / 2;
    if (grip === 'both') to = from + size;
    return [rounded(from), rounded(rounded(to) - rounded(from))];
}

function dragged([x, y, width, height]: Box, grips: [Grip, Grip], by: number[], snap = [0, 0]): Box {
    const across = moved(x, width, grips[0], by[0], snap[0]);
    const down = moved(y, height, grips[1], by[1], snap[1]);
    return [across[0], down[0], across[1], down[1]];
}

export function mountBox(editor: Editor): void {
    const frame = byId('frame');
    const box = byId('box');
    box.append(...Object.keys(handles).map((name) => make('span', { class: 'handle', 'data-handle': name })));
    const param = (): Param => effectNamed(editor.draft.scene.effect).params.find(({ type }) => type === 'box')!;
    const current = (): Box => valueOf(editor.draft, param()) as Box;
    const set = (value: Box): void => editor.edit(withParam(editor.draft, param(), value), 'box');

    box.onpointerdown = (down) => {
        if (down.button !== 0) return;
        const first = current();
        const grips = handles[(down.target as HTMLElement).dataset.handle ?? ''] ?? ['both', 'both'];
        const { width, height } = frame.getBoundingClientRect();
        box.setPointerCapture(down.pointerId);
        box.onpointermove = ({ clientX, clientY, altKey }) => {
            const by = [(clientX - down.clientX) / width, (clientY - down.clientY) / height];
            const next = dragged(first, grips, by, altKey ? [0, 0] : [snapReach / width, snapReach / height]);
            frame.classList.toggle('centred-across', Math.abs(next[0] + next[2] / 2 - 0.5) < 0.001);
            frame.classList.toggle('centred-down', Math.abs(next[1] + next[3] / 2 - 0.5) < 0.001);
            set(next);
        };
    };
    box.onlostpointercapture = () => {
        box.onpointermove = null;
        frame.classList.remove('centred-across', 'centred-down');
        editor.endGesture();
    };
    box.onkeydown = (event) => {
        const by = arrows[event.key]?.map((way) => way * nudge);
        if (!by) return;
        event.preventDefault();
        set(dragged(current(), event.shiftKey ? ['end', 'end'] : ['both', 'both'], by));
    };
    box.onkeyup = () => editor.endGesture();

    editor.follow(() => {
        const [left, top, width, height] = current().map((share) => `${100 * share}%`);
        Object.assign(box.style, { left, top, width, height });
    });
}
