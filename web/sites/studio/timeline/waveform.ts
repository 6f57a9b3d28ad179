// The sound's loudness and its beats, along the part of the timeline that shows.
import { piecesOf } from '../media/sound';
import type { Asset } from '../model/draft';

const sampleRate = 8000;
const levelsASecond = 100;
const samplesALevel = 24; // that are looked at
const barPitch = 3; // CSS pixels
const workBetweenRests = 12; // milliseconds
const timeBetweenDrawings = 400; // milliseconds, while a long sound is read

/** The levels arrive bit by bit, and `grown` is called as they do. */
export class Waveform {
    readonly #levels: number[] = [];
    #loudest = 1e-4;
    #isWanted = true;

    constructor(
        readonly asset: Asset,
        grown: () => void,
    ) {
        // The preview reports a sound that cannot be read.
        this.#read(grown).then(grown, grown);
    }

    get isSilent(): boolean {
        return this.#levels.length === 0;
    }

    stop(): void {
        this.#isWanted = false;
    }

    /** The canvas spans these seconds. */
    draw(canvas: HTMLCanvasElement, [from, to]: number[], beats: number[]): void {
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
        let [rested, drawn] = [performance.now(), 0];
        for await (const { time, sound } of piecesOf(this.asset, sampleRate)) {
            if (!this.#isWanted) return;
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
            if (performance.now() - rested < workBetweenRests) continue;
            if (rested - drawn > timeBetweenDrawings) {
                drawn = rested;
                grown();
            }
            await new Promise((resolve) => setTimeout(resolve));
            rested = performance.now();
        }
    }
}
