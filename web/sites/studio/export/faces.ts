// The effects' typefaces, as the studio's own style sheet declares them, and how much of them a draft needs.
import { partsOf } from '../../../player/scene_parts';
import { textOf as wordsOfCue } from '../model/cues';
import { effectsIn, fileNamed, type Draft, type Layer } from '../model/draft';
import { valueOf } from '../model/params';
import { isSpoken, wordsIn } from '../model/passages';
import { effectNamed } from '../model/table';

export interface Face {
    family: string;
    file: string;
    rule: CSSFontFaceRule;
}

/** The effects' own hints, readings and samples are written with these. */
export const ownCharacters = `°${String.fromCharCode(...Array.from({ length: 95 }, (_, n) => 32 + n))}`;

const stringsIn = (value: unknown): string[] =>
    typeof value === 'string'
        ? [value]
        : typeof value === 'object'
          ? Object.values(value ?? {}).flatMap(stringsIn)
          : [];

function textOfLayer(draft: Draft, layer: Layer, index: number): unknown[] {
    const { effect, text, tagline, image, captions, events = [] } = layer;
    const { fields } = draft.scene;
    const { params, sample } = effectNamed(effect);
    const texts = params.filter(({ type, name }) => type === 'text' && !name.endsWith('_ease'));
    const spoken = text.filter((passage) => isSpoken(passage, fields));
    const own = spoken.map((passage) => (passage.count ? [passage.count, ownCharacters] : wordsIn(passage, fields)));
    const passages = image
        ? []
        : (fileNamed(draft, captions)?.cues?.map(wordsOfCue) ?? (own.length > 0 ? own : [sample, ownCharacters]));
    return [
        passages,
        captions ? stringsIn(passages).join(' ').toUpperCase() : '',
        tagline ? wordsIn(tagline, fields) : '',
        texts.map((param) => valueOf(draft, index, param)),
        [...events, ...(draft.scene.events ?? [])].map((event) => [event.text, event.set]),
    ];
}

/** All that the scene can set in its fonts. */
export function textOf(draft: Draft): string {
    return stringsIn(draft.scene.layers.map((layer, index) => textOfLayer(draft, layer, index))).join(' ');
}

function faces(): Face[] {
    const sheets = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
    const rules = sheets.flatMap(({ cssRules }) => [...cssRules]).filter((rule) => rule instanceof CSSFontFaceRule);
    return rules.map((rule) => ({
        family: rule.style.getPropertyValue('font-family').replaceAll('"', ''),
        file: /url\("(?:\.\/)?(.*?)"\)/.exec(rule.cssText)![1],
        rule,
    }));
}

function covers({ rule }: Face, text: string): boolean {
    const ranges = rule.style.getPropertyValue('unicode-range').replace(/U\+|,|\s/gi, ' ');
    return new RegExp(`[${ranges.replace(/\w+/g, '\\u{$&}').replaceAll(' ', '')}]`, 'u').test(text);
}

/** Those of a family that have some of the text. */
export function facesOf(family: string, text: string): Face[] {
    return faces().filter((face) => face.family === family && covers(face, text));
}

// A font's name may end in a style, as "Manrope Bold".
function familyOf(font: string): string {
    const named = faces().filter(({ family }) => `${font} `.toLowerCase().startsWith(`${family.toLowerCase()} `));
    return named.map(({ family }) => family).sort((a, b) => b.length - a.length)[0];
}

/** The same for those of the draft's fonts that are the studio's. */
export function facesFor(draft: Draft): Face[] {
    const { layers } = draft.scene;
    const usual = layers.flatMap((layer) => (layer.font ? [] : effectsIn(layer).map((name) => effectNamed(name).font)));
    const named = partsOf(draft.scene).flatMap(({ font }) =>
        typeof font === 'string' && !fileNamed(draft, font) ? font : [],
    );
    const text = `${textOf(draft)} `;
    return [...new Set([...usual, ...named].map(familyOf))].flatMap((family) => facesOf(family, text));
}
