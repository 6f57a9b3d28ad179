// Reads what the browser would draw of an element's content: its passages, each as runs of text.
import { drawnChildren } from '../engine/flat_tree';
import { languageOf } from '../engine/fonts';

/** The text of one node, or a line break. */
export interface Run {
    text: string;
    /** Whose style it has. */
    parent: Element;
    node?: Text;
    /** The places in the text of hyphens that the node lacks, and the browser has drawn at the ends of lines. */
    hyphens?: number[];
}

// These stand for white space that is to be kept, while the rest is collapsed. Unicode leaves them unassigned for such uses.
const lineBreak = '\ufdd0';
const space = '\ufdd1';
// What they hold is not drawn as text in the line.
const notText =
    'script, style, template, noscript, rt, rp, svg, video, audio, canvas, iframe, object, select, textarea';

export const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join('');

// A word may begin in the text before, and one that begins with a digit, such as "80s", has no letter to raise.
function capitalized(text: string, before: string, language: string): string {
    const words = new Intl.Segmenter(language, { granularity: 'word' }).segment(before + text);
    const raised = Array.from(words, ({ segment, index }) =>
        index < before.length
            ? segment.slice(before.length - index)
            : segment.replace(/^\p{Ll}/u, (letter) => letter.toLocaleUpperCase(language)),
    );
    return raised.join('');
}

/** By the rules of the text's language, such as Turkish's dotted İ, and not of the visitor's. */
export function transformed(text: string, parent: Element, before = ''): string {
    const { textTransform } = getComputedStyle(parent);
    if (textTransform === 'none') return text;
    const language = languageOf(parent)?.match(/^[a-z]{2,3}/i)?.[0] ?? 'en'; // a whole tag may be malformed
    if (textTransform === 'uppercase') return text.toLocaleUpperCase(language);
    if (textTransform === 'lowercase') return text.toLocaleLowerCase(language);
    return textTransform === 'capitalize' ? capitalized(text, before, language) : text;
}

// The usual ways of keeping text for screen readers alone: clipped, squeezed into a pixel, or pushed far off the page.
function isOutOfSight(style: CSSStyleDeclaration): boolean {
    const isClipped = /^inset\((50|100)%\)/.test(style.clipPath) || /^rect\(([01]px,? ?){4}\)/.test(style.clip);
    const isSqueezed =
        style.overflowX !== 'visible' && [style.width, style.height].some((side) => /^[01]px$/.test(side));
    const offsets = style.position === 'static' ? [] : [style.left, style.top, style.right];
    const isAway = [style.textIndent, ...offsets].some((offset) => parseFloat(offset) <= -999);
    return style.display === 'none' || isClipped || isSqueezed || isAway;
}

// Collapses white space as the browser does, across the ends of runs too, and trims the passage.
function tidied(runs: Run[]): Run[] {
    const kept: Run[] = [];
    for (const run of runs) {
        const last = kept.at(-1);
        run.text = run.text.replace(/[ \t\r\n]+/g, ' ').replace(/ ?\ufdd0 ?/g, lineBreak);
        if (last && /[ \ufdd0]$/.test(last.text)) run.text = run.text.replace(/^ /, '');
        if (last && run.text.startsWith(lineBreak)) last.text = last.text.replace(/ $/, '');
        if (run.text) kept.push(run);
    }
    for (const run of kept) run.text = run.text.replaceAll(lineBreak, '\n').replaceAll(space, ' ');
    while (kept.length > 0 && !(kept[0].text = kept[0].text.trimStart())) kept.shift();
    while (kept.length > 0 && !(kept.at(-1)!.text = kept.at(-1)!.text.trimEnd())) kept.pop();
    return kept.filter(({ text }) => text);
}

/** Each block or `data-passage` element is one, and so is each run of text between them. */
export function passagesOf(root: Element, asStyled: boolean): Run[][] {
    const passages: Run[][] = [[]];
    const own = getComputedStyle(root);
    const visit = (parent: Element, children: Node[]): void => {
        const style = getComputedStyle(parent);
        // All that is within a hidden element is hidden too, and must be ready for when that is shown.
        const isUnseen =
            (style.visibility !== 'visible' && own.visibility === 'visible') ||
            (style.fontSize === '0px' && own.fontSize !== '0px');
        for (const node of children) {
            const runs = passages.at(-1)!;
            if (node instanceof Text && !isUnseen) {
                let text = asStyled ? transformed(node.data, parent, runs.at(-1)?.text.slice(-8)) : node.data;
                if (/^pre|^break/.test(style.whiteSpace))
                    text = text.replaceAll('\n', lineBreak).replaceAll(' ', space);
                runs.push({ text, parent, node });
            } else if (node instanceof Element && !node.matches(notText)) {
                const child = getComputedStyle(node);
                if (isOutOfSight(child)) continue;
                if (node instanceof HTMLBRElement) {
                    runs.push({ text: lineBreak, parent });
                    continue;
                }
                const isPassage = node.hasAttribute('data-passage') || !/^(inline|contents|ruby|$)/.test(child.display);
                if (isPassage) passages.push([]);
                visit(node, drawnChildren(node));
                if (isPassage) passages.push([]);
            }
        }
    };
    visit(root, [...root.childNodes]);
    return passages.map(tidied).filter((runs) => runs.length > 0);
}

/** The nodes outside the element's own tree that are drawn within it: those of its slots, and its children's shadows. */
export function borrowedNodes(root: Element): Node[] {
    return [...root.querySelectorAll('*')].flatMap((element) =>
        element instanceof HTMLSlotElement ? drawnChildren(element) : (element.shadowRoot ?? []),
    );
}
