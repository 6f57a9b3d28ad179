// A recorded gesture, and the cues by which an untimed layer then goes from one passage to the next.
import type { TrackPoint } from 'wordmatter';

import {
    footageOf,
    hasTitles,
    inMilliseconds,
    withKeys,
    withLayer,
    type Draft,
    type Layer,
    type SceneEvent,
} from './draft';
import { passagesOf } from './passages';

// Seconds at speed 1.
const usualPassage = 3;
const shortestPassage = 1.5;

const isCue = (event: SceneEvent): boolean => 'cue' in event;

/** Whether its own cues, and not autoplay, say when each passage comes. */
export const isCued = (layer: Layer): boolean =>
    !hasTitles(layer) && (Array.isArray(layer.pointer) || !!layer.events?.some(isCue));

/** Each passage's cue, in order of time. The first passage needs none. */
export function cuesOf({ events = [] }: Layer): { t: number; cue: number }[] {
    const cues = events.filter(isCue).map(({ t, cue }) => ({ t, cue: Number(cue) }));
    cues.sort((a, b) => a.t - b.t);
    return cues[0]?.t <= 0 ? cues : [{ t: 0, cue: 0 }, ...cues];
}

// Some effects show words only where the pointer passes, so a passage that comes after the gesture gets it again.
function repeated(track: TrackPoint[], starts: number[], end: number): TrackPoint[] {
    const all = [...track];
    starts.forEach((start, n) => {
        if (start < (all.at(-1)?.t ?? 0)) return;
        const moved = track.map((point) => ({ ...point, t: inMilliseconds(point.t + start) }));
        all.push(...moved.filter(({ t }) => t < (starts[n + 1] ?? end)));
    });
    return all;
}

/** Gives a cue to each passage that lacks one, and drops any for a passage that is gone. */
export function withEveryPassageCued(draft: Draft, index: number): Draft {
    const layer = draft.scene.layers[index];
    const count = passagesOf(draft, layer).length;
    const kept = layer.events?.filter((event) => !(Number(event.cue) >= count));
    const tidy = withLayer(draft, index, { events: kept });
    const cues = cuesOf(tidy.scene.layers[index]);
    const uncued = [...Array(count).keys()].filter((passage) => !cues.some(({ cue }) => cue === passage));
    if (!isCued(layer) || uncued.length === 0) return tidy;

    const { speed = 1, duration } = draft.scene;
    const track = Array.isArray(layer.pointer) ? layer.pointer : undefined;
    const given = duration === undefined ? undefined : (duration - (layer.at ?? 0)) * speed;
    const from = Math.max(track?.at(-1)?.t ?? 0, cues.at(-1)!.t + shortestPassage);
    const mayGrow = given === undefined || !!draft.notes.isLengthOfTake;
    const end = mayGrow ? Math.max(from + uncued.length * usualPassage, given ?? 0) : given;
    // Where the user's own length has no room after the gesture, all the passages share it evenly.
    const hasRoom = end - from >= uncued.length * shortestPassage;
    const [passages, start] = hasRoom ? [uncued, from] : [[...Array(count).keys()], 0];
    const added = passages.map((cue, n) => ({ t: inMilliseconds(start + (n * (end - start)) / passages.length), cue }));
    const events = [...(kept ?? []).filter((event) => hasRoom || !isCue(event)), ...added];
    const pointer = track
        ? repeated(
              track,
              added.map(({ t }) => t),
              end,
          )
        : layer.pointer;
    const cued = withLayer(tidy, index, { events, pointer });
    if (!mayGrow) return cued;
    return withKeys(cued, { duration: inMilliseconds((layer.at ?? 0) + end / speed) }, { isLengthOfTake: true });
}

export function withAutoplay(draft: Draft, index: number): Draft {
    const events = draft.scene.layers[index].events?.filter(
        (each) => !['cue', 'key', 'click'].some((key) => key in each),
    );
    const auto = withLayer(draft, index, { pointer: undefined, events });
    return draft.notes.isLengthOfTake ? withKeys(auto, { duration: undefined }, { isLengthOfTake: undefined }) : auto;
}

/** The scene keeps a length that the user, its titles, a sound or a video gave it. Otherwise it is the take. */
export function withTake(draft: Draft, index: number, take: Partial<Layer>, taken: number, length: number): Draft {
    const { layers, duration, audio } = draft.scene;
    const layer = layers[index];
    const kinds = hasTitles(layer) ? ['key', 'click'] : ['key', 'click', 'cue'];
    const gesture = (take.events ?? []).filter((event) => kinds.some((kind) => kind in event));
    const recorded = withLayer(draft, index, { pointer: take.pointer, events: [...(layer.events ?? []), ...gesture] });
    if (duration !== undefined || hasTitles(layer)) return withEveryPassageCued(recorded, index);

    const isSetElsewhere = !!audio || !!footageOf(draft) || layers.length > 1;
    const timed = withKeys(recorded, { duration: inMilliseconds(Math.max(taken, isSetElsewhere ? length : 0)) });
    const noted = (given: Draft): Draft => withKeys(given, {}, { isLengthOfTake: true });
    return noted(withEveryPassageCued(isSetElsewhere ? timed : noted(timed), index));
}
