// Where the preview goes after an edit, and from when it must simulate to get anywhere.
import type { Clip, Projector } from '../engine/projector';
import { clipsOf, endOf } from '../model/clips';
import { isSame, type Draft, type Layer } from '../model/draft';
import { isSpoken, wordsIn } from '../model/passages';

/** The keys that differ. */
export function changedKeys(before: object, after: object): string[] {
    const [a, b] = [before, after] as Record<string, unknown>[];
    return Object.keys({ ...a, ...b }).filter((key) => !isSame(a[key], b[key]));
}

/** A moment at which this passage of the layer is wholly legible. */
export function posterOf(draft: Draft, index: number, projector: Projector, passage: number): number {
    const { layers, length, chapters } = projector;
    const clips = clipsOf(draft, index, layers, length);
    const clip = clips.find((each) => each.passage === passage) ?? clips.at(0);
    if (!clip) return 0;
    // The engine's chapters are those of the first layer that has words, and know when the others have arrived.
    const chapter = chapters.find((each) => each.passage === clip.passage);
    const fits = chapter && chapter.poster >= clip.start + clip.in && chapter.poster <= endOf(clip) - clip.out;
    return fits ? chapter.poster : clip.start + clip.in + Math.min(clip.hold / 2, layers[index].isTimed ? 1 : Infinity);
}

export const holdsAt = ({ start, in: arrival, hold }: Clip, time: number): boolean =>
    time >= start + arrival && time <= start + arrival + hold;

const wordsOf = ({ scene: { fields } }: Draft, layer?: Layer): unknown[] =>
    layer?.text.filter((each) => isSpoken(each, fields)).map((each) => [wordsIn(each, fields), each.spans]) ?? [];

/** An edit of words or of the look goes to where that shows, and any other stays at `time`. */
export function destination(
    [before, draft]: Draft[],
    index: number,
    projector: Projector,
    { time, playing }: { time: number; playing: boolean },
): number {
    const layer = draft.scene.layers[index];
    const isNew =
        before.scene.layers.length !== draft.scene.layers.length || before.notes.template !== draft.notes.template;
    const was = isNew ? undefined : before.scene.layers[index];
    const keys = [...changedKeys(was ?? {}, layer), ...changedKeys(before.scene, draft.scene)];
    const changed = (...some: string[]): boolean => some.some((key) => keys.includes(key));
    const clips = clipsOf(draft, index, projector.layers, projector.length);
    const passage = clips.filter(({ start }) => start <= time).at(-1)?.passage ?? 0;
    const poster = (which: number): number => posterOf(draft, index, projector, which);

    if (typeof layer.captions === 'string') {
        const isHidden = changed('effect', 'style') && !playing && !clips.some((clip) => holdsAt(clip, time));
        return isHidden ? poster(passage) : time;
    }
    if (playing && changed('effect', 'preset', 'image', 'pointer', 'audio', 'seed')) return layer.at ?? 0;
    const [old, now] = [wordsOf(before, was), wordsOf(draft, layer)];
    if (!isSame(old, now)) return poster(now.findIndex((each, n) => !isSame(each, old[n])));
    return changed('effect', 'preset', 'image', 'font', 'tagline') ? poster(passage) : time;
}

/** Nothing before this bears on the frame at `time`, since a title is simulated on its own. */
export function earliestFor(draft: Draft, { layers }: Projector, time: number): number {
    const starts = layers.flatMap(({ isTimed, clips }, n) => {
        const layer = draft.scene.layers[n];
        if (!isTimed || draft.scene.loop) return 0;
        // A counter's digits come and go within a second.
        if (clips.length === 0 || layer.text.some(({ count }) => count)) return [];
        const [at, end] = [layer.at ?? 0, endOf(clips.at(-1)!)];
        if (layer.loop) return time - (Math.max(time - at, 0) % (end - at));
        const isLast = (clip: Clip): boolean => clip === clips.at(-1) && clip.out === 0 && !layer.captions;
        return clips
            .filter((clip) => clip.start <= time && (endOf(clip) >= time || isLast(clip)))
            .map(({ start }) => start);
    });
    return Math.min(time, ...starts);
}
