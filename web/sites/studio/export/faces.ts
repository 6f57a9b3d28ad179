// The effects' typefaces, as the studio's own style sheet declares them, and how much of them a draft needs.
import { spoken, valueOf, type Draft } from '../model/draft';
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

/** All that the scene can set in its font. */
export function textOf(draft: Draft): string {
    const { effect, text, events = [] } = draft.scene;
    const { params, sample } = effectNamed(effect);
    const texts = params.filter(({ type }) => type === 'text');
    const changes = events.map((event) => [event.text, event.set]);
    const passages = draft.files.image ? [] : spoken(text).length > 0 ? text : [sample, ownCharacters];
    return stringsIn([passages, texts.map((param) => valueOf(draft, param)), changes]).join(' ');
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

/** The same for the draft's font, where that is one of the studio's. Its name may end in a style, as "Manrope Bold". */
export function facesFor(draft: Draft): Face[] {
    const { scene, files } = draft;
    const name = (scene.font ?? effectNamed(scene.effect).font).toLowerCase();
    const named = faces().filter(({ family }) => `${name} `.startsWith(`${family.toLowerCase()} `));
    const [longest] = named.map(({ family }) => family).sort((a, b) => b.length - a.length);
    return files.font ? [] : facesOf(longest, `${textOf(draft)} `);
}
