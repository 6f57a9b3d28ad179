// A layer's words: their fields, their spans, and how typing changes them.
import type { Span } from 'wordmatter';

import { copyOf } from '../../../player/scene_parts';
import { templates } from '../../../templates';
import { titled } from '../dom';
import {
    addedWords,
    defined,
    fileNamed,
    firstWords,
    footageOf,
    isSame,
    type Draft,
    type Layer,
    type Passage,
} from './draft';
import { effectNamed } from './table';

type Fields = Record<string, string> | undefined;
export type Style = Omit<Span, 'text'>;

/** Each field's name in braces gives way to its value. */
export function filled<Value>(value: Value, fields: Fields): Value {
    const fill = (text: string): string =>
        text.replace(/{([^{}]*)}/g, (all, name: string) => (Object.hasOwn(fields!, name) ? fields![name] : all));
    if (!fields || (value as Passage | undefined)?.literal) return value;
    if (typeof value === 'string') return fill(value) as Value;
    if (Array.isArray(value)) return value.map((item) => filled(item, fields)) as Value;
    return copyOf(value, (_, member) => filled(member, fields));
}

/** The field that is the whole of a passage's words. */
export function fieldOf({ text, literal }: Passage, fields: Fields): string | undefined {
    return literal ? undefined : Object.keys(fields ?? {}).find((name) => text === `{${name}}`);
}

export function wordsIn(passage: Passage, fields: Fields): string {
    const { text, spans } = filled(passage, fields);
    return spans?.map((span) => span.text).join('') ?? text ?? '';
}

/** One that is still blank is no passage. */
export const isSpoken = (passage: Passage, fields: Fields): boolean =>
    !!passage.image || !!passage.count || wordsIn(passage, fields).trim() !== '';

const standIns = new Set<unknown>([
    firstWords,
    addedWords,
    ...Object.values(templates).flatMap(({ fields, captions, text }): unknown[] =>
        captions ? [text].flat() : Object.values(fields ?? {}),
    ),
]);

/** Whether the studio or a template wrote these words, for the user to replace. */
export const isStandIn = (words: string): boolean => standIns.has(words);

/** Those that the user wrote. */
export function ownWords(layers: Layer[], fields: Fields): string[] {
    const all = layers.flatMap(({ text, tagline }) => (tagline ? [...text, tagline] : text));
    return all.map((passage) => wordsIn(passage, fields)).filter((words) => /[^\s“]/.test(words) && !isStandIn(words));
}

/** Beside a logo, words are its name and go into pages, so none may be a stand-in. */
export function withoutStandIns(layer: Layer, fields: Fields): Layer {
    if (!layer.image) return layer;
    return { ...layer, text: layer.text.filter((passage) => !isStandIn(wordsIn(passage, fields))) };
}

// One style for each UTF-16 unit, which is how a text field counts.
function stylesOf(passage: Passage, fields: Fields): Style[] {
    const { text = '', spans = [{ text }] } = filled(passage, fields);
    return spans.flatMap(({ text: words, ...style }) => Array<Style>(words.length).fill(style));
}

function rewritten(passage: Passage, words: string, styles: Style[], fields: Fields): Passage {
    const spans: Span[] = [];
    styles.forEach((style, at) => {
        if (at > 0 && isSame(style, styles[at - 1])) spans.at(-1)!.text += words[at];
        else spans.push({ text: words[at], ...style });
    });
    const isPlain = spans.every((span) => Object.keys(span).length === 1);
    const content = isPlain ? { text: words, spans: undefined } : { text: undefined, spans };
    // What the user types is never a field.
    return defined({ ...passage, ...content, literal: (fields && words.includes('{')) || undefined });
}

/** How many items at the start, and then at the end, are the same in both. */
export function commonEnds(was: ArrayLike<string>, now: ArrayLike<string>): [head: number, tail: number] {
    const most = Math.min(was.length, now.length);
    let [head, tail] = [0, 0];
    while (head < most && was[head] === now[head]) head++;
    while (head + tail < most && was[was.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
    return [head, tail];
}

/** New letters take the style of those that they replace, or else of the one before them. */
export function retyped(passage: Passage, words: string, fields: Fields): Passage {
    const styles = stylesOf(passage, fields);
    const [head, tail] = commonEnds(wordsIn(passage, fields), words);
    const style = styles[head + tail < styles.length ? head : Math.max(head - 1, 0)] ?? {};
    const added = Array<Style>(words.length - head - tail).fill(style);
    return rewritten(
        passage,
        words,
        [...styles.slice(0, head), ...added, ...styles.slice(styles.length - tail)],
        fields,
    );
}

export const styleAt = (passage: Passage, at: number, fields: Fields): Style => stylesOf(passage, fields)[at] ?? {};

/** An undefined member of `change` goes back to the layer's own. */
export function styled(passage: Passage, [from, to]: number[], change: Style, fields: Fields): Passage {
    const changed = ({ font, weight, italic, size, ink }: Style): Style =>
        defined({ font, weight, italic, size, ink, ...change });
    const styles = stylesOf(passage, fields).map((style, at) => (at >= from && at < to ? changed(style) : style));
    return rewritten(passage, wordsIn(passage, fields), styles, fields);
}

/** The passages that play, by their words. */
export function passagesOf({ scene: { fields } }: Draft, layer: Layer): string[] {
    if (layer.image) return [layer.image];
    if (typeof layer.captions === 'string') return [layer.captions];
    const own = layer.text.filter((passage) => isSpoken(passage, fields));
    const words = own.map((passage) => passage.image ?? (passage.count ? 'Counter' : wordsIn(passage, fields)));
    return words.length > 0 ? words : effectNamed(layer.effect).sample;
}

export function titleOf({ name, captions, image }: Layer, index: number): string {
    return name ? titled(name) : captions ? 'Captions' : image ? 'Logo' : `Layer ${index + 1}`;
}

/** For the files that are taken away, such as "open-late". A video's gets a second word, so as not to replace it. */
export function stemOf(draft: Draft): string {
    const [first] = draft.scene.layers;
    const withoutEnding = (name: string): string => (fileNamed(draft, name) ? name.replace(/\.[\w.]+$/, '') : name);
    const footage = footageOf(draft);
    const words = withoutEnding(footage?.name ?? passagesOf(draft, first)[0]);
    const stem = [...(words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-')].slice(0, 40).join('');
    const hasCaptions = draft.scene.layers.some(({ captions }) => typeof captions === 'string');
    return (stem || first.effect) + (hasCaptions ? '-captioned' : footage ? '-titled' : '');
}
