// The layers on the picture: a click chooses one, whose box is then dragged, resized by its handles, or nudged by keys.
import { byId, clamp, make } from '../dom';
import { endOf } from '../model/clips';
import { fellowsOf } from '../model/draft';
import type { Editor } from '../model/editor';
import { valueOf, withParam } from '../model/params';
import { effectNamed, paramNamed, type Box, type Param } from '../model/table';
import type { Preview } from './preview';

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

const leastForCaptions = 0.2;

// Captions stand at the foot of a box that fills most of the frame, so theirs is squashed against the top as it rises.
function squashed(first: Box, next: Box, down: number): Box {
    const past = Math.min(first[1] + down, 0);
    return [next[0], next[1], next[2], rounded(Math.max(next[3] + past, Math.min(leastForCaptions, next[3])))];
}

function place(element: HTMLElement, box: Box): void {
    const [left, top, width, height] = box.map((share) => `${100 * share}%`);
    Object.assign(element.style, { left, top, width, height });
}

export function mountBox(editor: Editor, preview: Preview): void {
    const [frame, box, other] = ['frame', 'box', 'other-box'].map((id) => byId(id));
    box.append(...Object.keys(handles).map((name) => make('span', { class: 'handle', 'data-handle': name })));
    // Each effect has its own usual box.
    const paramOf = (index: number): Param =>
        paramNamed([effectNamed(editor.draft.scene.layers[index].effect)], 'box')!;
    const boxOf = (index: number): Box => valueOf(editor.draft, index, paramOf(index), preview.time) as Box;
    const set = (value: Box): void =>
        editor.edit(withParam(editor.draft, editor.index, paramOf(editor.index), value, preview.time), 'box');

    // Of the layers that show now, the one with the smallest box there. Failing that, the chosen one.
    const layerUnder = ({ clientX, clientY }: PointerEvent): number | undefined => {
        const { x, y, width, height } = frame.getBoundingClientRect();
        const [across, down] = [(clientX - x) / width, (clientY - y) / height];
        const isUnder = ([left, top, wide, high]: Box): boolean =>
            across >= left && across <= left + wide && down >= top && down <= top + high;
        const area = (index: number): number => boxOf(index)[2] * boxOf(index)[3];
        const shows = (index: number): boolean =>
            !!preview.projector.layers[index]?.clips.some(
                (clip) => clip.start <= preview.time && preview.time <= endOf(clip),
            );
        const under = [...editor.draft.scene.layers.keys()].filter((index) => isUnder(boxOf(index)));
        return (
            under.filter(shows).sort((a, b) => area(a) - area(b))[0] ?? under.find((index) => index === editor.index)
        );
    };
    const hover = (event: PointerEvent): void => {
        const index = layerUnder(event) ?? editor.index;
        other.hidden = index === editor.index;
        place(other, boxOf(index));
    };

    frame.onpointermove = hover;
    frame.onpointerleave = () => (other.hidden = true);
    frame.onpointerdown = (down) => {
        const grips = handles[(down.target as HTMLElement).dataset.handle ?? ''];
        const index = grips ? editor.index : layerUnder(down);
        if (down.button !== 0 || index === undefined || document.body.classList.contains('recording')) return;
        editor.choose(index);
        other.hidden = true;
        const [first, time, before] = [boxOf(index), preview.time, editor.draft];
        const fellows = (grips ? [] : fellowsOf(before, index)).map((each): [number, Box] => [each, boxOf(each)]);
        const { width, height } = frame.getBoundingClientRect();
        frame.setPointerCapture(down.pointerId);
        frame.onpointermove = ({ clientX, clientY, altKey, shiftKey }) => {
            const others = shiftKey ? [] : fellows;
            // Those that move together all stop when one meets the edge.
            const within = (move: number, axis: number): number =>
                others.reduce((most, [, each]) => clamp(most, -each[axis], 1 - each[axis] - each[axis + 2]), move);
            const by = [(clientX - down.clientX) / width, (clientY - down.clientY) / height].map(within);
            if (!editor.inGesture && Math.hypot(by[0] * width, by[1] * height) < snapReach / 2) return;
            const next = dragged(
                first,
                grips ?? ['both', 'both'],
                by,
                altKey ? [0, 0] : [snapReach / width, snapReach / height],
            );
            frame.classList.toggle('centred-across', Math.abs(next[0] + next[2] / 2 - 0.5) < 0.001);
            frame.classList.toggle('centred-down', Math.abs(next[1] + next[3] / 2 - 0.5) < 0.001);
            const boxes = [
                [index, editor.layer.captions && !grips ? squashed(first, next, by[1]) : next] as const,
                ...others.map(
                    ([each, own]) =>
                        [each, dragged(own, ['both', 'both'], [next[0] - first[0], next[1] - first[1]])] as const,
                ),
            ];
            byId('readout').textContent = others.length > 0 ? 'Shift moves this layer alone' : '';
            editor.edit(
                boxes.reduce((draft, [each, own]) => withParam(draft, each, paramOf(each), own, time), before),
                'box',
            );
        };
    };
    frame.onlostpointercapture = () => {
        frame.onpointermove = hover;
        byId('readout').textContent = '';
        frame.classList.remove('centred-across', 'centred-down');
        editor.endGesture();
    };
    box.onkeydown = (event) => {
        const by = arrows[event.key]?.map((way) => way * nudge);
        if (!by) return;
        event.preventDefault();
        set(dragged(boxOf(editor.index), event.shiftKey ? ['end', 'end'] : ['both', 'both'], by));
    };
    box.onkeyup = () => editor.endGesture();

    const show = (): void => place(box, boxOf(editor.index));
    editor.follow(show);
    for (const type of ['time', 'change']) preview.addEventListener(type, () => editor.layer.animate?.box && show());
}
