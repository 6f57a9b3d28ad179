// What each row of the timeline holds, and what moving each thing in it does to the draft.
import { clock } from '../dom';
import type { Clip, LayerTimes } from '../engine/projector';
import { asTitle, canRetime, clipsOf, endOf, withClip } from '../model/clips';
import { cuesIn, retimed, shortestCue, textOf, withCues } from '../model/cues';
import { fellowsOf, footageOf, inMilliseconds, spliced, withLayer, type Draft, type Keyframe } from '../model/draft';
import { withCurve } from '../model/params';
import { passagesOf, titleOf } from '../model/passages';
import { effects, paramNamed } from '../model/table';

export type Grip = 'whole' | 'start' | 'in' | 'out' | 'end';

export interface Item {
    /** Stays the same from one layout to the next. */
    id: string;
    kind: 'title' | 'added' | 'cue' | 'gesture' | 'keyframe' | 'follows';
    label: string;
    clip: Clip;
    grips: Grip[];
    /** The times between which it must stay. */
    room: [number, number];
    /** The draft in which it has these times. */
    movedTo?(clip: Clip, isAlone?: boolean): Draft;
    hasFellows?: boolean;
    keyframe?: { name: string; place: number };
}

export interface Lane {
    layer: number;
    title: string;
    /** One that belongs to the layer above it. */
    isDetail?: boolean;
    items: Item[];
}

const day = 86400;
const span = (start: number, end: number, passage = 0): Clip => ({ passage, start, in: 0, hold: end - start, out: 0 });

function roomAmong(clips: Clip[], n: number, least: number, most: number): [number, number] {
    const [before, after] = [clips[n - 1], clips[n + 1]];
    return [Math.min(before ? endOf(before) : least, clips[n].start), Math.max(after?.start ?? most, endOf(clips[n]))];
}

function cueItems(draft: Draft, index: number): Item[] | undefined {
    const [cues, at] = [cuesIn(draft, index), draft.scene.layers[index].at ?? 0];
    const clips = cues?.map((cue, n) => span(at + cue.start, at + cue.end, n));
    return clips?.map((clip, n) => ({
        id: `${index} cue ${n}`,
        kind: 'cue',
        label: textOf(cues![n]),
        clip,
        grips: ['start', 'end'],
        room: roomAmong(clips, n, at, day),
        movedTo: (to) => {
            const cue = retimed(cues![n], to.start - at, Math.max(endOf(to), to.start + shortestCue) - at);
            return withCues(draft, index, spliced(cues!, n, 1, cue));
        },
    }));
}

function titleItems(draft: Draft, index: number, times: LayerTimes[], length: number): Item[] {
    const layer = draft.scene.layers[index];
    const passages = passagesOf(draft, layer);
    const clips = clipsOf(draft, index, times, length).filter(({ start }) => start < length);
    const own = clips.filter(({ passage }) => passage < passages.length);
    const fellows = own.length === 1 ? fellowsOf(draft, index) : [];
    const isFree = canRetime(draft, layer, clips);
    return clips.map((clip, n): Item => {
        const isAdded = clip.passage >= passages.length && !layer.captions;
        const label = layer.captions ? 'Sample captions' : (passages[clip.passage] ?? 'Ending');
        const item = {
            id: `${index} title ${n}`,
            kind: isAdded ? 'added' : 'title',
            label,
            clip,
            grips: [] as Grip[],
        } as const;
        if (isAdded) return { ...item, room: [0, day] };
        // Clips that are not one for each passage can only move together.
        const at = (to: Clip): number => inMilliseconds((layer.at ?? 0) + to.start - clip.start);
        if (!isFree)
            return {
                ...item,
                room: [clip.start - (layer.at ?? 0), day],
                movedTo: (to) => withLayer(draft, index, { at: at(to) }),
            };
        return {
            ...item,
            clip: times[index].isTimed ? clip : asTitle(clip),
            grips: ['start', 'in', 'out', 'end'],
            room: roomAmong(own, n, 0, footageOf(draft) ? length : day),
            hasFellows: fellows.length > 0,
            movedTo: (to, isAlone) => withClip(draft, times, length, index, to, isAlone ? [] : fellows),
        };
    });
}

function keyframeItems(draft: Draft, index: number, name: string, keys: Keyframe[], title: string): Item[] {
    const at = draft.scene.layers[index].at ?? 0;
    const gap = 0.01;
    return keys.map((key, place) => ({
        id: `${index} ${name} ${place}`,
        kind: 'keyframe',
        label: `${title} at ${clock(at + key.t)}`,
        clip: span(at + key.t, at + key.t),
        grips: [],
        room: [at + (keys[place - 1]?.t ?? -gap) + gap, at + (keys[place + 1]?.t ?? day) - gap],
        keyframe: { name, place },
        movedTo: ({ start }) =>
            withCurve(draft, index, name, spliced(keys, place, 1, { ...key, t: inMilliseconds(start - at) })),
    }));
}

function detailLanes(draft: Draft, index: number, length: number): Lane[] {
    const { animate = {}, pointer, at = 0 } = draft.scene.layers[index];
    const still = (kind: Item['kind'], label: string, end: number): Item[] => [
        { id: `${index} ${label}`, kind, label, clip: span(at, end), grips: [], room: [0, day] },
    ];
    const lanes = Object.entries(animate).map(([name, curve]): [string, Item[]] => {
        const title = paramNamed(effects, name)?.label.replace(/,.*/, '') ?? name;
        if (Array.isArray(curve)) return [title, keyframeItems(draft, index, name, curve, title)];
        return [title, still('follows', `Follows the ${curve.follow}`, length)];
    });
    if (Array.isArray(pointer))
        lanes.push([
            'Pointer',
            still('gesture', 'Your gesture', at + (pointer.at(-1)?.t ?? 0) / (draft.scene.speed ?? 1)),
        ]);
    return lanes.map(([title, items]) => ({ layer: index, title, isDetail: true, items }));
}

/** From the top layer down. The chosen one also shows its keyframes and its gesture. */
export function lanesOf(draft: Draft, chosen: number, times: LayerTimes[], length: number): Lane[] {
    return [...draft.scene.layers.entries()].reverse().flatMap(([index, layer]) => [
        {
            layer: index,
            title: titleOf(layer, index),
            items: cueItems(draft, index) ?? titleItems(draft, index, times, length),
        },
        ...(index === chosen ? detailLanes(draft, index, length) : []),
    ]);
}

/** When the part that this grip holds comes. */
export function timeOf(clip: Clip, grip: Grip): number {
    return {
        whole: clip.start,
        start: clip.start,
        in: clip.start + clip.in,
        out: endOf(clip) - clip.out,
        end: endOf(clip),
    }[grip];
}

/** With that part at this time, as far as there is room. Trimming takes from the hold, and then from the moves. */
export function gripped({ clip, room: [least, most] }: Item, grip: Grip, time: number): Clip {
    const within = (from: number, to: number): number => Math.min(Math.max(time, from), to);
    const [end, moves] = [endOf(clip), clip.in + clip.out];
    const between = (start: number, stop: number): Clip => {
        const share = Math.min((stop - start) / (moves || 1), 1);
        return { ...clip, start, in: clip.in * share, hold: Math.max(stop - start - moves, 0), out: clip.out * share };
    };
    const shortest = 0.1;
    switch (grip) {
        case 'whole':
            return { ...clip, start: within(least, most - (end - clip.start)) };
        case 'start':
            return between(within(least, end - shortest), end);
        case 'end':
            return between(clip.start, within(clip.start + shortest, most));
        case 'in': {
            const arrival = within(clip.start, end - clip.out) - clip.start;
            return { ...clip, in: arrival, hold: Math.max(clip.hold + clip.in - arrival, 0) };
        }
        case 'out': {
            const out = end - within(clip.start + clip.in, end);
            return { ...clip, out, hold: Math.max(clip.hold + clip.out - out, 0) };
        }
    }
}
