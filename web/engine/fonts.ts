// From the engine's names for fonts to the browser's.
import { originalOf, withFeatureFace } from './feature_faces';
import { closest } from './flat_tree';

// For the effects' own faces, where the page has not loaded them.
const standIns: Record<string, string> = {
    Anton: 'Impact, sans-serif',
    Cinzel: 'Georgia, serif',
    'Dancing Script': 'cursive',
    'Recursive Mono': 'ui-monospace, monospace',
};

const weights: Record<string, number> = {
    thin: 100,
    extralight: 200,
    light: 300,
    regular: 400,
    medium: 500,
    semibold: 600,
    bold: 700,
    extrabold: 800,
    black: 900,
};

const shorthand = /^(.*?)([\d.]+) 1px (.+)/;
const styleWord = / (italic|thin|(?:extra ?)?light|regular|medium|(?:semi ?|extra ?)?bold|black|\d{3,4})$/i;

/** What the name of an element's font holds, a line each. A scene's own name for one is a single line. */
export type FontParts = [shorthand: string, axes?: string, language?: string, direction?: string, features?: string];

export function languageOf(element: Element): string | undefined {
    return closest(element, '[lang]')?.lang;
}

// The shorthand takes only words, and a canvas takes only the shorthand.
function widthWord(stretch: string): string {
    const percent = parseFloat(stretch);
    const degree = ['semi-', '', 'extra-'][Math.min(Math.round(Math.abs(percent - 100) / 12.5), 3) - 1];
    return degree === undefined ? '' : degree + (percent < 100 ? 'condensed' : 'expanded');
}

// Those of the properties that choose a font's features which are not at their initial values.
function featuresOf(style: CSSStyleDeclaration): string {
    const variants = ['caps', 'numeric', 'ligatures', 'east-asian', 'alternates'].map((kind) => `font-variant-${kind}`);
    return ['font-feature-settings', 'font-kerning', ...variants]
        .filter((name) => !/^(normal|auto|)$/.test(style.getPropertyValue(name)))
        .map((name) => `${name}:${style.getPropertyValue(name)};`)
        .join('');
}

/** A name for all that the page says of how this element's text is set. */
export function fontName(element: Element): string {
    const style = getComputedStyle(element);
    const caps = style.fontVariantCaps === 'small-caps' ? 'small-caps' : '';
    const parts: FontParts = [
        `${style.fontStyle.replace('normal', '')} ${caps} ${widthWord(style.fontStretch)} ${style.fontWeight} 1px ${style.fontFamily}`,
        style.fontVariationSettings,
        languageOf(element),
        style.direction === 'rtl' ? 'rtl' : closest(element, '[dir]')?.dir,
        featuresOf(style),
    ];
    return parts.join('\n');
}

// A scene's own name for one, such as "Manrope Bold Italic".
function fromSceneName(name: string): string {
    let [family, slant, weight] = [name, '', 400];
    for (let found; (found = styleWord.exec(family)); family = family.slice(0, found.index)) {
        const word = found[1].toLowerCase().replace(' ', '');
        if (word === 'italic') slant = word;
        else weight = weights[word] ?? +word;
    }
    const quoted = /^(sans-)?serif$|^monospace$/.test(family) ? family : JSON.stringify(family);
    return `${slant} ${weight} 1px ${quoted}, ${standIns[family] ?? 'system-ui, sans-serif'}`;
}

/** The CSS `font` shorthand. A weight of zero leaves the name's own, and so does no `italic`. */
export function cssFont(name: string, weight: number, pixels: number, italic?: boolean | null): string {
    const [, own = '', ownWeight, families = ''] = shorthand.exec(name) ?? shorthand.exec(fromSceneName(name)) ?? [];
    const slant =
        typeof italic === 'boolean' ? own.replace(/^(normal|italic|oblique( \S+deg)?)?/, italic ? 'italic ' : '') : own;
    const [, axes, , , features] = name.split('\n') as FontParts;
    return `${slant} ${weight || ownWeight} ${pixels}px ${withFeatureFace(families, features, axes)}`;
}

/** The family that a scene names, in quotes. A generic one, or the page's own list of fonts, gives none. */
export function namedFamily(name: string): string | undefined {
    return shorthand.test(name) ? undefined : /1px ("(?:[^"\\]|\\.)*")/.exec(fromSceneName(name))?.[1];
}

/** Whether a scene with these fonts, its labels or the effect's own font could be set in the family. */
export function mayUse(names: string[], family: string): boolean {
    return `${names} Anton Cinzel Dancing Script Manrope Recursive Mono`
        .toLowerCase()
        .includes(originalOf(family).toLowerCase());
}
