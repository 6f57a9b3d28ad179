// Corrections to a transcript. Its cues stay in order, and their words within them.
import { readTranscript } from '../engine/core';
import { defined, fileNamed, inMilliseconds, spliced, type Cue, type Draft, type Word } from './draft';
import { withFileReplaced } from './files';
import { commonEnds } from './passages';

export const shortestCue = 0.05; // seconds

export const cuesIn = (draft: Draft, index: number): Cue[] | undefined =>
    fileNamed(draft, draft.scene.layers[index].captions)?.cues;

/** The scene then names a transcript of the studio's, and not the user's file, which lacks the corrections. */
export function withCues(draft: Draft, index: number, cues: Cue[]): Draft {
    const old = fileNamed(draft, draft.scene.layers[index].captions)!;
    const name = old.isMade ? old.name : old.name.replace(/(\.captions)?\.\w+$|$/, '.captions.json');
    return withFileReplaced(draft, old, {
        ...old,
        name,
        isMade: true,
        cues: [...cues].sort((a, b) => a.start - b.start),
    });
}

export const spaceBefore = (word: Word, n: number): string => (n > 0 && word.space !== false ? ' ' : '');
export const textOf = ({ words }: Cue): string => words.map((word, n) => spaceBefore(word, n) + word.text).join('');

function fitted(words: Word[], start: number, end: number): Word[] {
    if (words.length === 0) return words;
    const [from, to] = [words[0].start, words.at(-1)!.end];
    const moved = (time: number): number => inMilliseconds(start + ((time - from) / (to - from || 1)) * (end - start));
    return words.map((word) => ({ ...word, start: moved(word.start), end: moved(word.end) }));
}

/** The engine finds the words, in any script, and shares the time out among them. */
export function cueOf(text: string, start: number, end: number): Cue {
    const { cues } = readTranscript('The line', { segments: [{ start, end, text: text.replace(/\s+/g, ' ') }] });
    return cues[0];
}

/** Words that stay keep their times and marks. New ones share the time of those that they replace. */
export function retyped(cue: Cue, text: string): Cue {
    const [old, { words }] = [cue.words, cueOf(text, cue.start, cue.end)];
    const inPlaceOf = (word: Word, former: Word): Word => defined({ ...former, text: word.text, space: word.space });
    if (words.length === old.length) return { ...cue, words: words.map((word, n) => inPlaceOf(word, old[n])) };

    let [head, tail] = commonEnds(...([old, words].map((all) => all.map((word) => word.text)) as [string[], string[]]));
    // Words that are only added take their time from a neighbour.
    if (head + tail === old.length) [head, tail] = head > 0 ? [head - 1, tail] : [head, tail - 1];
    const middle = fitted(words.slice(head, words.length - tail), old[head].start, old[old.length - tail - 1].end);
    const marked = middle.map((word) =>
        defined({ ...word, keyword: old.find((each) => each.text === word.text)?.keyword }),
    );
    const kept = (n: number): Word => inPlaceOf(words[n], old[n < head ? n : n + old.length - words.length]);
    return { ...cue, words: words.map((_, n) => marked[n - head] ?? kept(n)) };
}

/** Its words keep their shares of its time. */
export function retimed(cue: Cue, start: number, end: number): Cue {
    const moved = (time: number): number =>
        inMilliseconds(start + ((time - cue.start) / (cue.end - cue.start || 1)) * (end - start));
    const words = cue.words.map((word) => ({ ...word, start: moved(word.start), end: moved(word.end) }));
    return { ...cue, start: inMilliseconds(start), end: inMilliseconds(end), words };
}

/** The range within which this word can begin. */
export const roomFor = ({ words, end }: Cue, n: number): [number, number] => [
    words[n - 1]?.start ?? 0,
    words[n + 1]?.start ?? end,
];

export function withWordAt(cue: Cue, n: number, start: number): Cue {
    const words = cue.words.map((word, at) => {
        if (at === n) return { ...word, start, end: word.end > start ? word.end : roomFor(cue, n)[1] };
        // A word that ran straight into this one still does.
        return at === n - 1 && word.end >= Math.min(start, cue.words[n].start) ? { ...word, end: start } : word;
    });
    return { ...cue, start: n === 0 ? start : cue.start, words };
}

export function withKeyword(cue: Cue, n: number, isOn: boolean): Cue {
    return { ...cue, words: spliced(cue.words, n, 1, defined({ ...cue.words[n], keyword: isOn || undefined })) };
}

/** In two, before the first word that begins at or after this place in its text. */
export function split(cue: Cue, place: number): Cue[] {
    const lengthOf = (count: number): number => textOf({ ...cue, words: cue.words.slice(0, count) }).length;
    const n = cue.words.findIndex((_, count) => count > 0 && lengthOf(count) + 1 >= place);
    if (n < 0) return [cue];
    const { start } = cue.words[n];
    return [
        { ...cue, end: start, words: cue.words.slice(0, n) },
        { ...cue, start, words: cue.words.slice(n) },
    ];
}

export function joined(one: Cue, other: Cue): Cue {
    const words = [...one.words, ...other.words].sort((a, b) => a.start - b.start);
    return { ...one, end: Math.max(one.end, other.end), words };
}
