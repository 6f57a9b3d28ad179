// Moving and trimming what is on the timeline, with the pointer or the arrow keys.
import { byId, clock } from '../dom';
import { endOf } from '../model/clips';
import { frameRate } from '../model/draft';
import type { Board } from './board';
import { gripped, timeOf, type Grip, type Item } from './lanes';

const snapReach = 7; // pixels
const leastDrag = 3; // pixels

function marksFor(board: Board, held: Item): number[] {
    const others = board.lanes.flatMap(({ items }) => items).filter((item) => item !== held && item.kind !== 'added');
    const { time, length } = board.preview;
    return [0, length, time, ...board.beats, ...others.flatMap(({ clip }) => [clip.start, endOf(clip)])];
}

// A whole clip snaps by either end. Gives how far to move, and the mark that it then meets.
function snap(edges: number[], marks: number[], reach: number): [by: number, mark: number] | undefined {
    const near = edges.flatMap((edge) => marks.map((mark): [number, number] => [mark - edge, mark]));
    return near.filter(([by]) => Math.abs(by) < reach).sort((a, b) => Math.abs(a[0]) - Math.abs(b[0]))[0];
}

function readout({ kind }: Item, grip: Grip, clip: Item['clip']): string {
    if (grip === 'in') return `Arrives in ${clip.in.toFixed(2)} s`;
    if (grip === 'out') return `Leaves in ${clip.out.toFixed(2)} s`;
    return kind === 'keyframe' ? clock(clip.start) : `${clock(clip.start)} to ${clock(endOf(clip))}`;
}

export function mountDragging(board: Board): void {
    const { editor, preview, tracks } = board;
    const guide = byId('snap');
    const itemAt = (target: EventTarget | null): [HTMLElement, Item] | undefined => {
        const element = (target as HTMLElement).closest<HTMLElement>('.clip');
        const item = board.itemWith(element?.dataset.id);
        return item && [element!, item];
    };
    const choose = (element: HTMLElement, item: Item): void => {
        board.chosenKey = item.keyframe && item.id;
        editor.choose(Number(element.parentElement!.dataset.layer));
    };

    tracks.onpointerdown = (down) => {
        const [element, item] = itemAt(down.target) ?? [];
        // The lanes may be a moment behind the draft, and what they hold would then undo the last edit.
        if (!element || !item || down.button !== 0 || preview.shown !== editor.draft) return;
        const grip = ((down.target as HTMLElement).dataset.grip ?? 'whole') as Grip;
        const [scale, marks, rate] = [board.pixelsASecond, marksFor(board, item), frameRate(editor.draft.scene)];
        let isDrag = false;
        board.isHeld = true;
        choose(element, item);
        tracks.setPointerCapture(down.pointerId);
        tracks.onpointermove = ({ clientX, altKey, shiftKey }) => {
            if (!item.movedTo || !(isDrag ||= Math.abs(clientX - down.clientX) >= leastDrag)) return;
            const free = timeOf(item.clip, grip) + (clientX - down.clientX) / scale;
            const edges = grip === 'whole' ? [free, free + endOf(item.clip) - item.clip.start] : [free];
            const snapped = altKey ? undefined : snap(edges, marks, snapReach / scale);
            const clip = gripped(item, grip, snapped ? free + snapped[0] : Math.round(free * rate) / rate);
            guide.hidden = !snapped;
            guide.style.left = `${(snapped?.[1] ?? 0) * scale}px`;
            byId('readout').textContent =
                readout(item, grip, clip) +
                (item.hasFellows && grip !== 'in' && grip !== 'out' ? ' · Shift moves this layer alone' : '');
            board.place(element, clip);
            editor.edit(item.movedTo(clip, shiftKey), item.id);
        };
        tracks.onlostpointercapture = () => {
            tracks.onpointermove = tracks.onlostpointercapture = null;
            [board.isHeld, guide.hidden, byId('readout').textContent] = [false, true, ''];
            const pressed = (down.clientX - tracks.getBoundingClientRect().x) / scale;
            if (item.keyframe) preview.playing = false;
            if (!isDrag) preview.seek(item.keyframe ? item.clip.start : pressed);
            editor.endGesture();
            board.layOut();
        };
    };

    tracks.onkeydown = (event) => {
        const [element, item] = itemAt(event.target) ?? [];
        const way = { ArrowLeft: -1, ArrowRight: 1, Enter: 0 }[event.key];
        if (!element || !item?.movedTo || way === undefined || preview.shown !== editor.draft) return;
        event.preventDefault();
        choose(element, item);
        const grip = event.shiftKey && item.grips.length > 0 ? 'end' : 'whole';
        const time = timeOf(item.clip, grip) + way / frameRate(editor.draft.scene);
        if (way === 0) preview.seek(item.clip.start + item.clip.in);
        else editor.edit(item.movedTo(gripped(item, grip, time)), item.id);
    };
    tracks.onkeyup = () => editor.endGesture();
}
