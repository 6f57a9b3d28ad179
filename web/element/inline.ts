// Finds where the browser has put an inline element's letters, and the frame round them in which matter may move.
import type { Params } from '../effects';
import { cssFont, fontName } from '../engine/fonts';
import type { Layout } from '../player/setting';
import { toViewport } from '../player/transforms';
import { textOf, transformed, type Run } from './content';
import { edgesFromCss, trackingOf } from './theme';

/** How far the frame reaches past the text, in ems. */
export const margins = { side: 1.5, above: 2, below: 1.5 };
const blank = /^[\s\p{DI}\p{Cc}]+$/u;
// The end of the text before a break at which `hyphens` has the browser draw one.
const hyphenBreaks: Record<string, RegExp | undefined> = {
    manual: /\xad$/,
    auto: /[\xad\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]$/u,
};

export interface DrawnLetter {
    text: string;
    /** In the viewport. None for white space, or for a letter that `text-transform` has added, such as the second of ß. */
    rect?: DOMRect;
}

export interface Placing {
    /** In CSS pixels from the anchor. */
    frame: DOMRect;
    params: Params;
    layout: Layout;
}

let pen: OffscreenCanvasRenderingContext2D | undefined;

const onPixel = (length: number): number => Math.round(length * devicePixelRatio) / devicePixelRatio;
const segmentsOf = (text: string): Intl.SegmentData[] => [...new Intl.Segmenter().segment(text)];

/** Each of a run's letters, with the place that it has in the page. */
export function lettersIn({ text, node, parent, hyphens }: Run): DrawnLetter[] {
    const range = new Range();
    const rects = segmentsOf(node?.data ?? '')
        .filter(({ segment }) => !blank.test(segment))
        .flatMap(({ segment, index }) => {
            range.setStart(node!, index);
            range.setEnd(node!, index + segment.length);
            // The first letter of a line may also have an empty rectangle at the end of the line before.
            const rect = [...range.getClientRects()].filter(({ width }) => width > 0).at(-1);
            const count = segment < '\x80' ? 1 : segmentsOf(transformed(segment, parent, 'a')).length;
            return Array.from({ length: count }, (_, n) => (n === 0 ? rect : undefined));
        });
    return segmentsOf(text).map(({ segment, index }) => ({
        text: segment,
        rect: blank.test(segment) || hyphens?.includes(index) ? undefined : rects.shift(),
    }));
}

/** With a hyphen wherever the browser has broken one of its words. `frame` is as for `placeInline`. */
export function hyphenated(run: Run, frame: HTMLElement): Run {
    const style = getComputedStyle(run.parent);
    const breaks = hyphenBreaks[style.hyphens ?? style.getPropertyValue('-webkit-hyphens')];
    const toOwn = toViewport(frame).inverse();
    const hyphens: number[] = [];
    let text = '';
    let last = NaN;
    for (const { text: letter, rect } of lettersIn(run)) {
        const y = rect ? toOwn.transformPoint({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 }).y : last;
        if (Math.abs(y - last) > parseFloat(style.fontSize) / 2 && breaks?.test(text)) {
            text = text.replace(/\xad$/, '');
            hyphens.push(text.length);
            text += '-';
        }
        text += letter;
        last = y;
    }
    return { ...run, text, hyphens };
}

// A letter's rectangle runs from its font's ascent to its descent.
function metricsOf(parent: Element): TextMetrics {
    pen ??= new OffscreenCanvas(1, 1).getContext('2d')!;
    pen.font = cssFont(fontName(parent), 0, parseFloat(getComputedStyle(parent).fontSize));
    return pen.measureText('x');
}

/**
 * None while the text is not laid out. `frame` is the element that holds the canvas, and its parent is the anchor, which
 * moves with the text.
 */
export function placeInline(host: Element, frame: HTMLElement, passages: Run[][]): Placing | undefined {
    const style = getComputedStyle(host);
    if (/^(vertical|sideways)/.test(style.writingMode))
        throw new Error('inline: vertical text cannot be drawn; give the element writing-mode: horizontal-tb');
    const matrix = toViewport(frame);
    const [a, b, c, d] = [matrix.a, matrix.b, matrix.c, matrix.d].map(Math.abs);
    const toOwn = matrix.inverse();
    // The browser draws the canvas from a whole pixel, and puts the baseline of text that has no transform on one.
    const anchor = frame.parentElement!.getBoundingClientRect();
    const [left, top] = [anchor.x, anchor.y].map(onPixel);
    const [least, most] = [
        [Infinity, Infinity],
        [-Infinity, -Infinity],
    ];

    const originsOf = (run: Run): [number, number][] => {
        const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = metricsOf(run.parent);
        const height = ascent + descent;
        let last: [number, number] | undefined;
        return lettersIn(run).flatMap(({ text, rect }) => {
            // One with no place of its own goes at the end of the one before.
            if (!rect) return blank.test(text) || !last ? [] : [last];
            // Under a rotation, the rectangle is only the bounds of the letter's own.
            const width = a >= b ? (rect.width - c * height) / a : (rect.height - d * height) / b;
            const { x, y } = toOwn.transformPoint({
                x: rect.x + rect.width / 2 - left,
                y: rect.y + rect.height / 2 - top,
            });
            [x - width / 2, y - height / 2].forEach((side, axis) => (least[axis] = Math.min(least[axis], side)));
            [x + width / 2, y + height / 2].forEach((side, axis) => (most[axis] = Math.max(most[axis], side)));
            const exact = y + (ascent - descent) / 2;
            const baseline = matrix.isIdentity ? onPixel(exact) : exact;
            last = [x + width / 2, baseline];
            return [[x - width / 2, baseline]];
        });
    };
    const placed = passages.map((runs) => ({ text: textOf(runs), origins: runs.flatMap(originsOf) }));
    const em = parseFloat(style.fontSize);
    if (![...least, ...most, 1 / em].every(isFinite)) return undefined;

    const [x, y] = [Math.round(least[0] - margins.side * em), Math.round(least[1] - margins.above * em)];
    const [width, height] = [Math.round(most[0] + margins.side * em - x), Math.round(most[1] + margins.below * em - y)];
    const share = (length: number, whole = height): number => +(length / whole).toFixed(5);
    const tracking = trackingOf(style) ?? 0;
    return {
        frame: new DOMRect(x, y, width, height),
        params: {
            box: [
                share(least[0] - x, width),
                share(least[1] - y),
                share(most[0] - least[0], width),
                share(most[1] - least[1]),
            ],
            tracking,
            ...edgesFromCss(style),
        },
        layout: {
            em: share(em),
            tracking,
            passages: placed.map(({ text, origins }) => ({
                text,
                origins: origins.map(([across, down]) => [share(across - x), share(down - y)]),
            })),
        },
    };
}
