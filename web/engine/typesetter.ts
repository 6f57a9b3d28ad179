// Measures and paints text for src/hosts/wasm/canvas_typesetter.cpp, which breaks and places the lines.
import { cssFont } from './fonts';

export type Style = [font: string, weight: number, tracking: number];
type Area = [x: number, y: number, width: number, height: number];
type Line = [text: string, left: number, baseline: number, rightToLeft: boolean, firstPiece: number];
type Cluster = [text: string, left: number, advance: number];
export type Piece = [text: string, ...ink: Area, advance: number, paragraph: number, rank: number, ...flags: number[]];

export type MeasureJob = [Style, text: string];
/** What painting needs; halfway between the font's ascent and descent; each cluster in reading order. In ems. */
export type Measure = [Style | number, middle: number, ...Piece[]];
export type PaintJob = [
    Measure[0],
    em: number,
    ...Area,
    columns: number,
    rows: number,
    only: Cluster | null,
    ...Line[],
];

/** The studio lends the native engine's shapes, which it knows by numbers. Text that it declines is set here. */
export interface LentTypesetter {
    measure(job: MeasureJob): Measure | undefined;
    paint(job: PaintJob, coverage: Uint8Array): void;
}

const lent = (): LentTypesetter | undefined => Reflect.get(self, Symbol.for('wordmatter.typesetter'));

// Text is always set at this many pixels and scaled, so that what is painted is what was measured.
const size = 200;
// Scripts whose letters change shape beside each other.
const joins = /[\p{sc=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Mongolian}\u0900-\u0dff]/u;
const rightToLeft = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

let scratch: OffscreenCanvasRenderingContext2D | undefined;

function penFor([font, weight]: Style, spacing: string, columns = 1, rows = 1): OffscreenCanvasRenderingContext2D {
    const pen = (scratch ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!);
    pen.canvas.width = columns;
    pen.canvas.height = rows;
    pen.font = cssFont(font, weight, size);
    pen.textRendering = 'geometricPrecision';
    pen.letterSpacing = spacing;
    pen.textAlign = 'left';
    pen.fillStyle = '#fff';
    return pen;
}

function spacingFor([, , tracking]: Style, text: string): string {
    return `${joins.test(text) || !('letterSpacing' in OffscreenCanvasRenderingContext2D.prototype) ? 0 : tracking * size}px`;
}

// A canvas tells neither where clusters lie nor where a line may break, but a hidden element does.
function measureParagraph(text: string, paragraph: number, ruler: HTMLElement, inkOf: (text: string) => Area): Piece[] {
    const clusters = [...new Intl.Segmenter().segment(text)];
    ruler.textContent = text;
    const range = new Range();
    const rectangles = (whiteSpace: string): DOMRect[] => {
        ruler.style.whiteSpace = whiteSpace;
        return clusters.map(({ index, segment }) => {
            range.setStart(ruler.firstChild!, index);
            range.setEnd(ruler.firstChild!, index + segment.length);
            return range.getBoundingClientRect();
        });
    };
    const inOneLine = rectangles('pre');
    const wrapped = rectangles('pre-wrap');
    const pixels = (ruler.getBoundingClientRect().height / ruler.offsetHeight) * size || size; // the page may be zoomed
    const backwards = +(getComputedStyle(ruler).direction === 'rtl');

    return clusters.map(({ segment }, n) => {
        const { left, width } = inOneLine[n];
        const advance = width / pixels;
        const ink = inkOf(joins.test(segment) ? `\u200d${segment}\u200d` : segment);
        if (joins.test(segment)) [ink[0], ink[2]] = [0, advance];
        const startsWord = n === 0 || wrapped[n].bottom > wrapped[n - 1].bottom + pixels;
        const rank = Math.round(left + width / 2);
        return [segment, ...ink, advance, paragraph, rank, +rightToLeft.test(segment), backwards, +startsWord];
    });
}

export function measure([style, text]: MeasureJob): Measure {
    const theirs = lent()?.measure([style, text]);
    if (theirs) return theirs;
    const pen = penFor(style, '0px');
    const inkOf = (cluster: string): Area => {
        const found = pen.measureText(cluster);
        const [left, top] = [found.actualBoundingBoxLeft / size, found.actualBoundingBoxAscent / size];
        const width = cluster.trim() ? left + found.actualBoundingBoxRight / size : 0;
        return [-left, -top, width, top + found.actualBoundingBoxDescent / size];
    };
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = pen.measureText('x');

    const ruler = document.documentElement.appendChild(document.createElement('div'));
    ruler.dir = 'auto';
    ruler.style.cssText =
        'position:fixed;width:0;visibility:hidden;text-rendering:geometricPrecision;text-size-adjust:none';
    ruler.style.cssText += ';text-transform:none;word-spacing:0;overflow-wrap:normal;word-break:normal;hyphens:none';
    Object.assign(ruler.style, { font: pen.font, lineHeight: '3', letterSpacing: spacingFor(style, text) });
    const pieces = text
        .split('\n')
        .flatMap((words, paragraph) => measureParagraph(words.replace(/\p{Cc}/gu, ' '), paragraph, ruler, inkOf));
    ruler.remove();
    return [style, (fontBoundingBoxDescent - fontBoundingBoxAscent) / size / 2, ...pieces];
}

/** One byte a pixel, top row first. */
export function paint(job: PaintJob, coverage: Uint8Array): void {
    const [style, em, x, y, width, height, columns, rows, only, ...lines] = job;
    if (typeof style === 'number') return lent()?.paint(job, coverage);
    const pen = penFor(style, spacingFor(style, lines.join()), columns, rows);
    const unit = size / em;
    pen.scale(columns / width / unit, rows / height / unit);
    pen.translate(-x * unit, -y * unit);
    for (const [text, left, baseline, backwards] of lines) {
        pen.direction = backwards ? 'rtl' : 'ltr';
        if (only && !joins.test(only[0])) {
            pen.fillText(only[0], only[1] * unit, baseline * unit);
            continue;
        }
        if (only) {
            pen.rect(only[1] * unit, y * unit, only[2] * unit, height * unit);
            pen.clip();
        }
        pen.fillText(text, left * unit, baseline * unit);
    }

    const { data } = pen.getImageData(0, 0, columns, rows);
    for (let at = 0; at < data.length; at += 4) {
        // Privacy modes flip low bits, which must not become ink. An emoji's darker parts are fainter.
        if (data[at + 3] < 8) continue;
        const level = (data[at + 3] * (255 + data[at] + data[at + 1])) / 765;
        coverage[at / 4] = level > 247 ? 255 : level;
    }
    pen.canvas.width = 1;
}
