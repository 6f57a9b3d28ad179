// When the layers' passages come and go, as the engine has it, and what dragging one of them writes into the draft.
import type { Clip, LayerTimes } from '../engine/projector';
import { defined, footageOf, frameRate, inMilliseconds, withKeys, type Draft, type Layer, type Times } from './draft';
import { cuesOf, isCued } from './gesture';
import { withLastKeyframesMoved } from './params';
import { isSpoken, passagesOf } from './passages';

export const endOf = (clip: Clip): number => clip.start + clip.in + clip.hold + clip.out;

/** What shows on the timeline. A gesture has its own cues, of which autoplay knows nothing. */
export function clipsOf(draft: Draft, index: number, times: LayerTimes[], length: number): Clip[] {
    const layer = draft.scene.layers[index];
    if (!isCued(layer) || !times[index]?.clips.length) return times[index]?.clips ?? [];
    const starts = cuesOf(layer).map(({ t, cue }) => [(layer.at ?? 0) + t / (draft.scene.speed ?? 1), cue]);
    return starts.map(([start, passage], n) => {
        return { passage, start, in: 0, hold: (starts[n + 1]?.[0] ?? length) - start, out: 0 };
    });
}

/** Whether each of these clips stands for one passage of the user's, which can then be given times. */
export function canRetime(draft: Draft, layer: Layer, clips: Clip[]): boolean {
    const count = passagesOf(draft, layer).length;
    const own = clips.filter(({ passage }) => passage < count);
    const hasWords = count === 1 || layer.text.some((passage) => isSpoken(passage, draft.scene.fields));
    return !layer.captions && hasWords && own.length === count && own.every(({ passage }, n) => passage === n);
}

/** A passage of autoplay has no entrance or exit, and gets the usual ones when it becomes a title. */
export function asTitle(clip: Clip): Clip {
    const move = Math.min(1.4, clip.hold / 3);
    return { ...clip, in: move, hold: clip.hold - 2 * move, out: move };
}

const noTimes: Times = { at: undefined, in: undefined, hold: undefined, out: undefined };

function timed(layer: Layer, clips: Clip[], draft: Draft): Layer {
    const timesOf = (clip: Clip, since: number): Times => ({
        at: inMilliseconds(clip.start - since),
        in: inMilliseconds(clip.in),
        hold: inMilliseconds(clip.hold),
        out: inMilliseconds(clip.out),
    });
    const events = layer.events?.filter((event) => !('cue' in event));
    // A lone clip is the layer, so its keyframes move with it.
    if (clips.length === 1) {
        const own = timesOf(clips[0], 0);
        const text = layer.text.map((passage) => defined({ ...passage, ...noTimes }));
        return defined({ ...layer, ...own, at: own.at || undefined, text, events });
    }
    const at = inMilliseconds(Math.min(layer.at ?? 0, clips[0].start));
    const spoken = layer.text.filter((passage) => isSpoken(passage, draft.scene.fields));
    const text = layer.text.map((each) =>
        spoken.includes(each) ? { ...each, ...timesOf(clips[spoken.indexOf(each)], at) } : each,
    );
    return defined({ ...layer, at: at || undefined, text, events });
}

/**
 * One clip has new times, and its `fellows`, which are layers, move or are trimmed with it. All the other titles are given the times that they have, since the engine would otherwise
 * stretch those with an open hold to a new end.
 */
export function withClip(
    draft: Draft,
    times: LayerTimes[],
    length: number,
    index: number,
    moved: Clip,
    fellows: number[],
): Draft {
    const frame = 1 / frameRate(draft.scene);
    // The engine ends the last exit a frame early, so that the last frame is empty.
    const whole = (clip: Clip): Clip =>
        clip.out > 0 && Math.abs(length - endOf(clip)) < 1.5 * frame
            ? { ...clip, out: clip.out + length - endOf(clip) }
            : clip;
    const was = times[index].isTimed
        ? whole(times[index].clips.find(({ passage }) => passage === moved.passage) ?? moved)
        : moved;
    const [later, longer] = [moved.start - was.start, endOf(moved) - moved.start - (endOf(was) - was.start)];
    const along = (clip: Clip): Clip => ({
        ...clip,
        start: Math.max(clip.start + later, 0),
        hold: Math.max(clip.hold + longer, 0),
    });
    const ends = { before: 0, after: 0 };
    const layers = draft.scene.layers.map((layer, n) => {
        const { isTimed } = times[n];
        const count = layer.captions ? Infinity : passagesOf(draft, layer).length;
        const all = clipsOf(draft, n, times, length).filter(({ passage }) => passage < count);
        const before = all.map(isTimed ? whole : asTitle);
        const after = before.map((clip) =>
            n === index && clip.passage === moved.passage
                ? moved
                : fellows.includes(n) && before.length === 1
                  ? along(clip)
                  : clip,
        );
        ends.before = Math.max(ends.before, ...before.slice(-1).map(endOf));
        ends.after = Math.max(ends.after, ...after.slice(-1).map(endOf));
        const isFixed = isTimed && canRetime(draft, layer, all) && !layer.text.some(({ count: counter }) => counter);
        return n === index || isFixed ? timed(layer, after, draft) : layer;
    });
    // A length that the titles filled follows them. A longer one only grows.
    const { duration, audio } = draft.scene;
    const follows = !footageOf(draft) && !audio && Math.abs(ends.before - length) < 1.5 * frame;
    const changed = duration && inMilliseconds(follows ? ends.after : Math.max(duration, ends.after));
    return withLastKeyframesMoved(draft, withKeys(draft, { layers, duration: changed }, { isLengthOfTake: undefined }));
}
