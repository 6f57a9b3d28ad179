// Measures and paints text for src/hosts/wasm/canvas_typesetter.cpp, which breaks and places the lines.
import { cssFont, namedFamily, type FontParts } from './fonts';

export type Style = [font: string, weight: number, tracking: number, italic?: boolean | null];
type Area = [x: number, y: number, width: number, height: number];
/** A word, or as much of it as goes one way in one style. Its text is in reading order. */
type Run = [
    text: string,
    left: number,
    baseline: number,
    rightToLeft: boolean,
    firstPiece: number,
    joinedBefore?: boolean,
    joinedAfter?: boolean,
];
type Cluster = [text: string, left: number, inkLeft: number, inkWidth: number];
export type Piece = [text: string, ...ink: Area, advance: number, paragraph: number, rank: number, ...flags: number[]];

export type MeasureJob = [Style, text: string];
/** In ems. `middle` is halfway between the font's ascent and descent, and the pieces are in reading order. */
export type Measure = [forPainting: Style | number, middle: number, missing: string, ...Piece[]];
export type PaintJob = [Measure[0], em: number, ...Area, columns: number, rows: number, only: Cluster | null, ...Run[]];

/** The studio lends the native engine's shapes, which it knows by numbers. Text that it declines is set here. */
export interface LentTypesetter {
    measure(job: MeasureJob): Measure | undefined;
    paint(job: PaintJob): ImageData;
}

type Pen = CanvasRenderingContext2D;

const lent = (): LentTypesetter | undefined => Reflect.get(self, Symbol.for('wordmatter.typesetter'));

// Text is always set at this many pixels and scaled, so that what is painted is what was measured.
const size = 200;
const clustersInNode = 50;
// Letters that change shape beside each other: Arabic to Sinhala, Myanmar, Khmer and Mongolian.
const joins = /[\u0600-\u0dff\u1000-\u109f\u1780-\u18af]/;
const latinWords = /(\w{2,})/g;

// Out of its paragraph, a bracket or a number could turn round. A small letter cannot, and WebKit would make no small
// capital of one that is alone behind the override.
const directed = (text: string, rightToLeft: boolean): string =>
    /^\p{Ll}\p{M}*$/u.test(text) ? text : (rightToLeft ? '\u202e' : '\u202d') + text;

const lettersOf = (text: string): string[] => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
const canvasHas = (property: string): boolean => property in CanvasRenderingContext2D.prototype;

/**
 * Lends a hidden element in the style, and a canvas inside it. A canvas tells neither where clusters lie nor where a
 * line may break, and takes a language and a font's axes and features only from the page.
 */
function withTools<Result>(
    [font, weight, tracking, italic]: Style,
    [width, height]: number[],
    work: (pen: Pen, ruler: HTMLElement) => Result,
): Result {
    const [, axes = '', language, , features = ''] = font.split('\n') as FontParts;
    const ruler = document.documentElement.appendChild(document.createElement('div'));
    const canvas = ruler.appendChild(Object.assign(document.createElement('canvas'), { width, height }));
    const pen = canvas.getContext('2d', { willReadFrequently: true })!;
    const style = { font: cssFont(font, weight, size, italic), letterSpacing: `${tracking * size}px` };
    if (language) ruler.lang = language;
    ruler.style.cssText =
        'position:fixed;width:0;visibility:hidden;text-rendering:geometricPrecision;text-size-adjust:none;' +
        'text-transform:none;word-spacing:0;overflow-wrap:normal;word-break:normal;hyphens:none;text-spacing-trim:space-all';
    Object.assign(ruler.style, style, { lineHeight: 3 });
    canvas.style.cssText = `${features}letter-spacing:normal`;
    canvas.style.fontVariationSettings = weight ? `${axes},"wght" ${weight}` : axes;
    Object.assign(pen, style, { textRendering: 'geometricPrecision', textAlign: 'left', fillStyle: '#fff' });
    for (const name of ['fontKerning', 'fontVariantCaps'] as const) {
        if (canvas.style[name] && canvasHas(name))
            Object.assign(pen, { [name]: (ruler.style[name] = canvas.style[name]) });
    }
    const result = work(pen, ruler);
    ruler.remove();
    canvas.width = 0;
    return result;
}

function inkOf(text: string, pen: Pen): Area {
    const found = pen.measureText(text);
    const [left, top] = [found.actualBoundingBoxLeft, found.actualBoundingBoxAscent];
    const ink = [-left, -top, left + found.actualBoundingBoxRight, top + found.actualBoundingBoxDescent];
    return ink.map((pixels) => pixels / size) as Area;
}

// A browser draws them as it draws a code that has no character. A second font rules out a likeness by chance.
function missingFrom(text: string, pen: Pen): string {
    let suspects = document.fonts.check(pen.font, text) ? [...new Set(text.match(/[^\0-\xff\s\p{DI}]/gu))] : [];
    for (pen.font of [pen.font, `${size}px serif`]) {
        suspects = suspects.filter((character) =>
            ['\u0378', '\u{50000}'].some((none) => `${inkOf(none, pen)}` === `${inkOf(character, pen)}`),
        );
    }
    return suspects.join('');
}

// Whether its letters look just as they do with the font left out. A second fallback rules out a likeness by chance.
function isInOtherFonts(text: string, font: string, pen: Pen): boolean {
    const family = namedFamily(font);
    const letters = text.replace(/[^\p{L}\p{N}\p{Co}]/gu, '').slice(0, 200);
    // A font that is still loading gets its turn when it has arrived.
    if (!family || !letters || !document.fonts.check(pen.font, letters)) return false;
    const inkIn = (families: string): string => {
        pen.font = `${size}px ${families}`;
        return `${inkOf(letters, pen)} ${pen.measureText(letters).width}`;
    };
    return ['serif', 'monospace'].every((other) => inkIn(`${family}, ${other}`) === inkIn(other));
}

// The words that the font draws as icons, as it may draw "home" as a house. They are ligatures, which any spacing undoes.
function iconsIn(text: string, pen: Pen): Set<string> {
    const measured = (word: string, letterSpacing: string): TextMetrics =>
        Object.assign(pen, { letterSpacing }).measureText(word);
    const isBlank = (ink: TextMetrics): boolean => ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent <= 0;
    const isIcon = (word: string): boolean => {
        const [whole, apart] = [measured(word, '0px'), measured(word, '0.1px')];
        return !isBlank(whole) && (isBlank(apart) || whole.width < 0.75 * apart.width);
    };
    return new Set([...new Set(text.match(latinWords))].filter(isIcon));
}

// Gives where each cluster begins. Measuring one takes time in proportion to its node's length, so nodes are short.
function fill(ruler: HTMLElement, clusters: string[]): [Text, number][] {
    let node: Text;
    ruler.textContent = '';
    return clusters.map((cluster, n) => {
        if (n % clustersInNode === 0) node = ruler.appendChild(new Text());
        node.data += cluster;
        return [node, node.length - cluster.length];
    });
}

function measureParagraph(text: string, paragraph: number, icons: Set<string>, pen: Pen, ruler: HTMLElement): Piece[] {
    const clusters = icons.size
        ? text.split(latinWords).flatMap((part) => (icons.has(part) ? part : lettersOf(part)))
        : lettersOf(text);
    const places = fill(ruler, clusters);
    const range = new Range();
    const rectangles = (whiteSpace: string): DOMRect[] => {
        ruler.style.whiteSpace = whiteSpace;
        return places.map(([node, start], n) => {
            range.setStart(node, start);
            range.setEnd(node, start + clusters[n].length);
            return range.getBoundingClientRect();
        });
    };
    const cells = rectangles('pre');
    const wrapped = rectangles('pre-wrap');
    const pixels = (ruler.getBoundingClientRect().height / ruler.offsetHeight) * size || size; // the page may be zoomed
    const backwards = +(getComputedStyle(ruler).direction === 'rtl');
    const startsWord = (n: number): boolean => n === 0 || wrapped[n].bottom > wrapped[n - 1].bottom + pixels;
    const leadsLeft = (n: number): boolean => Math.abs(cells[n]?.left - cells[n + 1]?.right) < 2;
    const isRightToLeft = (n: number): boolean => leadsLeft(n) || leadsLeft(n - 1);

    // Letters that join are measured as a word, and each has the slice of its ink that lies in its cell.
    const pieces: Piece[] = [];
    for (let first = 0, end; first < clusters.length; first = end) {
        end = first + 1;
        while (joins.test(clusters[end - 1]) && joins.test(clusters[end]) && !startsWord(end)) end++;
        const word = clusters.slice(first, end).join('');
        const [x, y, width, height] = inkOf(directed(word, isRightToLeft(first)), pen);
        const lefts = cells.slice(first, end).map(({ left }) => left);
        const [leftmost, rightmost] = [Math.min(...lefts), Math.max(...lefts)];
        lefts.forEach((left, part) => {
            const n = first + part;
            const advance = cells[n].width / pixels;
            const from = left === leftmost ? x : 0;
            const to = left === rightmost ? x + width - (left - leftmost) / pixels : advance;
            const ink: Area = [from, y, word.trim() ? to - from : 0, height];
            const rank = Math.round(left + cells[n].width / 2);
            pieces.push([clusters[n], ...ink, advance, paragraph, rank, +isRightToLeft(n), backwards, +startsWord(n)]);
        });
    }
    return pieces;
}

function measureHere([[font, weight, tracking, italic], text]: MeasureJob): Measure {
    const icons = withTools([font, weight, 0], [1, 1], (pen) => iconsIn(text, pen));
    const isSpaced = !icons.size && !joins.test(text);
    const style: Style = [font, weight, isSpaced ? tracking : 0, italic];
    const [, axes, , direction = '', features] = font.split('\n') as FontParts;
    const widthWithout = (part: number): number => {
        const plain = font
            .split('\n')
            .fill('', part, part + 1)
            .join('\n');
        return withTools([plain, weight, style[2], italic], [1, 1], (pen) => pen.measureText(text).width);
    };
    const measured = (pen: Pen, ruler: HTMLElement): Measure => {
        const { fontBoundingBoxAscent, fontBoundingBoxDescent, width } = pen.measureText(text);
        // Not every browser's canvas follows the axes and the features, and the ruler must agree with it.
        if (axes && width !== widthWithout(1))
            ruler.style.fontVariationSettings = pen.canvas.style.fontVariationSettings;
        if (features && width !== widthWithout(4)) ruler.style.cssText += features;
        // Where the page does not say, each paragraph goes the way of its first letter.
        ruler.dir = direction || 'auto';
        const pieces = text
            .split('\n')
            .flatMap((words, paragraph) =>
                measureParagraph(words.replace(/\p{Cc}/gu, ' '), paragraph, icons, pen, ruler),
            );
        return [style, (fontBoundingBoxDescent - fontBoundingBoxAscent) / size / 2, missingFrom(text, pen), ...pieces];
    };
    return withTools(style, [1, 1], measured);
}

export function measure(job: MeasureJob): [Measure, inOtherFonts: number] {
    const borrowed = lent()?.measure(job);
    if (borrowed) return [borrowed, 0];
    const [style, text] = job;
    return [measureHere(job), +withTools(style, [1, 1], (pen) => isInOtherFonts(text, style[0], pen))];
}

// For a canvas that has no `letterSpacing`, as in Safari before 18.4. Each letter keeps its kerning with the next.
function fillSpaced(pen: Pen, [text, , , rightToLeft]: Run, x: number, y: number, spacing: number): void {
    const letters = rightToLeft ? lettersOf(text).reverse() : lettersOf(text);
    letters.forEach((letter, n) => {
        pen.fillText(directed(letter, rightToLeft), x, y);
        const next = letters[n + 1] ?? '';
        x += pen.measureText(letter + next).width - pen.measureText(next).width + spacing;
    });
}

function paintHere([style, em, x, y, width, height, columns, rows, only, ...runs]: PaintJob): ImageData {
    return withTools(style as Style, [columns, rows], (pen) => {
        const unit = size / em;
        const spacing = canvasHas('letterSpacing') ? 0 : (style as Style)[2] * size;
        pen.scale(columns / width / unit, rows / height / unit);
        pen.translate(-x * unit, -y * unit);
        for (const run of runs) {
            const [text, left] = only && !joins.test(only[0]) ? only : run;
            if (only && text !== only[0]) {
                pen.rect(only[2] * unit, y * unit, only[3] * unit, height * unit);
                pen.clip();
            }
            pen.direction = run[3] ? 'rtl' : 'ltr'; // which is where a last space goes
            // A letter keeps its joined form where the rest of its word is in another style.
            const [before, after] = [run[5], run[6]].map((isJoined) => (isJoined && joins.test(text) ? '\u200d' : ''));
            if (spacing && !only) fillSpaced(pen, run, left * unit, run[2] * unit, spacing);
            else pen.fillText(directed(before + text + after, run[3]), left * unit, run[2] * unit);
        }
        return pen.getImageData(0, 0, columns, rows);
    });
}

/** Adds to one byte of coverage a pixel, or writes straight RGBA. The top row is first. */
export function paint(job: PaintJob, pixels: Uint8Array, inColour: boolean): void {
    const { data } = typeof job[0] === 'number' ? lent()!.paint(job) : paintHere(job);
    if (inColour) return pixels.set(data);
    for (let at = 0; at < data.length / 4; at++) {
        // Privacy modes flip low bits, which must not become ink or holes.
        const alpha = data[4 * at + 3];
        if (alpha >= 8) pixels[at] = alpha + pixels[at] > 247 ? 255 : alpha + pixels[at];
    }
}
