// The sound's loudness and its beats, along the part of the timeline that shows.
import { piecesOf, type Piece } from '../media/sound';
import type { Asset } from '../model/draft';

const sampleRate = 8000;
const levelsASecond = 100;
const samplesALevel = 24; // that are looked at
const barPitch = 3; // CSS pixels
const partLength = 30; // seconds of a video that are read at a time

/** The levels arrive part by part, beginning with what is in sight, and `grown` is called as they do. */
export class Waveform {
    readonly #levels: number[] = [];
    #loudest = 1e-4;
    #isWanted = true;
    #sight = 0; // seconds, at the left of the canvas

    constructor(
        readonly asset: Asset,
        grown: () => void,
    ) {
        // The preview reports a sound that cannot be read.
        this.#read(grown).catch(() => {});
    }

    get isSilent(): boolean {
        return this.#levels.length === 0;
    }

    stop(): void {
        this.#isWanted = false;
    }

    /** The canvas spans these seconds. */
    draw(canvas: HTMLCanvasElement, [from, to]: number[], beats: number[]): void {
        this.#sight = from;
        const [width, height] = [canvas.clientWidth, canvas.clientHeight];
        const pen = Object.assign(canvas, {
            width: width * devicePixelRatio,
            height: height * devicePixelRatio,
        }).getContext('2d')!;
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.fillStyle = getComputedStyle(canvas).color;
        const levelAt = (x: number): number => Math.floor((from + ((to - from) * x) / width) * levelsASecond);
        for (let x = 0; x < width; x += barPitch) {
            const levels = this.#levels.slice(levelAt(x), Math.max(levelAt(x + barPitch), levelAt(x) + 1));
            const level = Math.sqrt(levels.reduce((sum, each) => sum + each * each, 0) / (levels.length || 1));
            const tall = Math.sqrt(level / this.#loudest) * (height - 6);
            pen.fillRect(x, (height - tall) / 2, barPitch - 1, tall);
        }
        const shown = beats.filter((beat) => beat >= from && beat <= to);
        pen.fillStyle = '#e6fffb';
        if (shown.length < width / barPitch / 2)
            for (const beat of shown) pen.fillRect(Math.round(((beat - from) / (to - from)) * width), 0, 1, 5);
    }

    async #read(grown: () => void): Promise<void> {
        const count = Math.ceil((this.asset.video?.seconds ?? 1) / partLength);
        const unread = Array.from({ length: count }, (_, n) => n * partLength);
        while (unread.length > 0 && this.#isWanted) {
            const [from] = unread.splice(
                Math.max(
                    unread.findIndex((start) => start + partLength > this.#sight),
                    0,
                ),
                1,
            );
            for await (const piece of piecesOf(this.asset, sampleRate, [from, from + partLength])) this.#measure(piece);
            grown();
        }
    }

    #measure({ time, sound }: Piece): void {
        const [left, right] = [0, 1].map((side) => sound.getChannelData(side));
        const span = sound.sampleRate / levelsASecond;
        for (let first = 0; first < sound.length; first += span) {
            let energy = 0;
            for (let n = 0; n < samplesALevel; n++) {
                const at = Math.min(Math.floor(first + (n * span) / samplesALevel), sound.length - 1);
                energy += left[at] ** 2 + right[at] ** 2;
            }
            const level = Math.sqrt(energy / samplesALevel);
            this.#levels[Math.max(Math.round((time + first / sound.sampleRate) * levelsASecond), 0)] = level;
            this.#loudest = Math.max(this.#loudest, level);
        }
    }
}
