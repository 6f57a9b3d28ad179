// Sets the preview's text with the native engine's measures and glyphs, so that an export breaks its lines alike.
import type { LentTypesetter, Measure, MeasureJob, PaintJob, Piece } from '../../../engine/typesetter';
import type { Asset } from '../model/draft';
import type { Server } from './server';

/** An SVG path, or the straight RGBA of a colour glyph. Lengths are ems. */
type SentGlyph = string | { ink: [number, number, number, number]; columns: number; pixels: string };
type Glyph = Path2D | { ink: [number, number, number, number]; picture: OffscreenCanvas };

interface Shaped<Each> {
    middle: number;
    pieces: Piece[];
    /** For each piece. */
    places: [glyph: number, x: number, y: number][][];
    glyphs: Each[];
    missing: string;
}

const [advanceAt, rankAt] = [5, 7] as const;

function readGlyph(sent: SentGlyph): Glyph {
    if (typeof sent === 'string') return new Path2D(sent);
    const pixels = new ImageData(
        Uint8ClampedArray.from(atob(sent.pixels), (byte) => byte.charCodeAt(0)),
        sent.columns,
    );
    const picture = new OffscreenCanvas(pixels.width, pixels.height);
    picture.getContext('2d')!.putImageData(pixels, 0, 0);
    return { ink: sent.ink, picture };
}

// The pieces of one run from left to right, as src/typeset/placement.cpp orders them.
function piecesOf({ pieces }: Shaped<Glyph>, text: string, first: number): number[] {
    const found = [];
    for (let piece = first, length = 0; length < text.length; length += pieces[piece++][0].length) found.push(piece);
    return found.sort((a, b) => pieces[a][rankAt] - pieces[b][rankAt]);
}

export class Outlines implements LentTypesetter {
    /** The file that stands behind each made-up family. */
    readonly fontFiles = new Map<string, Asset>();
    readonly #shaped: Shaped<Glyph>[] = [];
    readonly #numbers = new Map<string, number>();
    readonly #glyphs = new Map<string, Glyph>();
    readonly #pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

    constructor(
        readonly server: Server,
        readonly warn: (words: string) => void,
    ) {}

    /** Throws the engine's words if it cannot use this font. */
    checkFont(font: string): void {
        this.#shape([[font, 0, 0], 'a']);
    }

    measure(job: MeasureJob): Measure | undefined {
        try {
            const number = this.#shape(job);
            return [number, this.#shaped[number].middle, '', ...this.#shaped[number].pieces];
        } catch {
            this.warn(
                'The server does not answer, so the browser sets the text. An export may break its lines elsewhere.',
            );
            return undefined;
        }
    }

    paint([number, em, x, y, width, height, columns, rows, only, ...runs]: PaintJob): ImageData {
        const shaped = this.#shaped[number as number];
        const pen = this.#pen;
        Object.assign(pen.canvas, { width: columns, height: rows });
        pen.fillStyle = '#fff';
        const [across, down] = [columns / width, rows / height];
        for (const [text, left, baseline, , first] of runs) {
            // A run is filled at once, or letters that join would show a seam.
            const outline = new Path2D();
            let start = left;
            for (const piece of piecesOf(shaped, text, first)) {
                const isWanted = !only || (only[0] === shaped.pieces[piece][0] && Math.abs(only[1] - start) < em / 100);
                for (const [index, right, below] of isWanted ? shaped.places[piece] : []) {
                    const [e, f] = [across * (start + right * em - x), down * (baseline + below * em - y)];
                    const place = { a: across * em, d: down * em, e, f };
                    const glyph = shaped.glyphs[index];
                    if (glyph instanceof Path2D) {
                        outline.addPath(glyph, place);
                    } else {
                        pen.setTransform(place);
                        pen.drawImage(glyph.picture, ...glyph.ink);
                        pen.resetTransform();
                    }
                }
                start += shaped.pieces[piece][advanceAt] * em;
            }
            pen.fill(outline);
        }
        const painted = pen.getImageData(0, 0, columns, rows);
        pen.canvas.width = 1;
        return painted;
    }

    #shape(job: MeasureJob): number {
        const key = JSON.stringify(job);
        if (this.#numbers.has(key)) return this.#numbers.get(key)!;
        const [[font, weight, tracking, italic], text] = job;
        const sent = this.server.measure(this.fontFiles.get(font) ?? font, {
            weight,
            tracking,
            italic,
            text,
        }) as Shaped<SentGlyph>;
        if (sent.missing)
            this.warn(`No installed font has “${sent.missing}”, so boxes show. Drop in a font that does.`);
        const glyphs = sent.glyphs.map((glyph) => {
            const name = typeof glyph === 'string' ? glyph : glyph.pixels;
            if (!this.#glyphs.has(name)) this.#glyphs.set(name, readGlyph(glyph));
            return this.#glyphs.get(name)!;
        });
        this.#numbers.set(key, this.#shaped.push({ ...sent, glyphs }) - 1);
        return this.#shaped.length - 1;
    }
}

export let outlines: Outlines | undefined;

/** From now on every player in the page sets its text natively. */
export function lendOutlines(server: Server, warn: (words: string) => void): void {
    outlines = new Outlines(server, warn);
    Reflect.set(self, Symbol.for('wordmatter.typesetter'), outlines);
}
