// An element's content as passages.
import { languageOf } from '../engine/fonts';
import type { Counter, Scene } from '../scene';

// These stand for white space that is to be kept, while the rest is collapsed. Unicode leaves them unassigned for such uses.
const lineBreak = '\ufdd0';
const space = '\ufdd1';

// By the rules of the text's language, such as Turkish's dotted İ, and not of the visitor's.
function transformed(text: string, transform: string, parent: Element): string {
    const language = languageOf(parent)?.match(/^[a-z]{2,3}/i)?.[0] ?? 'en'; // a whole tag may be malformed
    const capitals = (letters: string): string => letters.toLocaleUpperCase(language);
    if (transform === 'uppercase') return capitals(text);
    if (transform === 'lowercase') return text.toLocaleLowerCase(language);
    return transform === 'capitalize' ? text.replace(/(?<![\p{L}\p{M}'’])\p{L}/gu, capitals) : text;
}

/** Each block or `data-passage` element is one, and so is each run of text between them. */
export function passagesOf(root: Element, asStyled: boolean): string[] {
    const passages = [''];
    const visit = (parent: Element): void => {
        const style = getComputedStyle(parent);
        for (const node of parent.childNodes) {
            if (node instanceof Text) {
                const text = /^pre|^break/.test(style.whiteSpace)
                    ? node.data.replaceAll('\n', lineBreak).replaceAll(' ', space)
                    : node.data;
                passages[passages.length - 1] += asStyled ? transformed(text, style.textTransform, parent) : text;
            } else if (node instanceof HTMLBRElement) {
                passages[passages.length - 1] += lineBreak;
            } else if (node instanceof Element && !node.matches('script, style, template, noscript, rt')) {
                const { display } = getComputedStyle(node);
                if (display === 'none') continue;
                const isPassage = node.hasAttribute('data-passage') || !/^(inline|contents|ruby|$)/.test(display);
                if (isPassage) passages.push('');
                visit(node);
                if (isPassage) passages.push('');
            }
        }
    };
    visit(root);
    return passages
        .map((passage) =>
            passage
                .replace(/[ \t\r\n]+/g, ' ')
                .replace(/ ?\ufdd0 ?/g, '\n')
                .replaceAll(space, ' ')
                .trim(),
        )
        .filter(Boolean);
}

// Of a passage that may not have been checked yet.
function wordsOf(passage: unknown): string {
    if (typeof passage !== 'object' || passage === null) return String(passage);
    const { text, spans, count } = passage as { text?: unknown; spans?: unknown; count?: Counter };
    return Array.isArray(spans) ? spans.map(wordsOf).join('') : String(text ?? count?.from ?? '');
}

/** A scene's, without their times and styles. */
export const passagesIn = (text: Scene['text']): string[] => [text ?? []].flat().map(wordsOf);

/** All that a scene says, in any layer, for those who cannot see it. */
export function allWords(scene: Scene): string[] {
    const fields = new Map(Object.entries(scene.fields ?? {}));
    const layers = [scene, ...(Array.isArray(scene.layers) ? scene.layers : [])];
    // Text at a top level with no effect takes the place of the first layer's.
    if (!scene.effect && scene.text) layers.splice(layers.findIndex((layer, n) => n > 0 && layer?.text) >>> 0, 1);
    return layers
        .filter((layer) => typeof (layer?.captions && (scene.captions ?? layer.captions)) !== 'string')
        .flatMap((layer) => [layer?.text ?? [], layer?.tagline ?? []].flat())
        .map((passage) =>
            (passage as { literal?: boolean } | null)?.literal
                ? wordsOf(passage)
                : wordsOf(passage).replace(/\{([^{}]+)\}/g, (whole, name: string) => String(fields.get(name) ?? whole)),
        )
        .filter(Boolean);
}

/** Content that gives these passages back. */
export function contentFor(passages: string[]): Node[] {
    return passages.map((passage) => {
        const span = document.createElement('span');
        span.dataset.passage = '';
        span.style.display = 'block';
        span.innerText = passage;
        return span;
    });
}
