// Turns a host's actions into what is on air at any time. Live play and an editor's seeks both draw through it.
import type { Fields } from '../scene';
import type { Take } from './take';

/** One appearance of a take. */
interface Showing {
    take: Take;
    /** On the host's clock: when it is to begin, when it is to leave, and when it is to vanish with no exit. */
    due: number;
    stop: number;
    cut: number;
    /** For how long it fades, if it cannot play its exit. */
    fade: number;
    /** On the take's own clock: where it begins, and its last moment, which is found by playing its exit. */
    from: number;
    end: number;
}

const usualFade = 0.4; // seconds

/** Times are in seconds, and actions must come in their order. */
export class Rundown {
    readonly #showings: Showing[] = [];
    #next: Take;
    #drawn?: Take;

    /** With `endsItself`, a take is over at its length. */
    constructor(
        public fields: Fields,
        readonly takeOf: (fields: Fields) => Take,
        readonly endsItself: boolean,
    ) {
        this.#next = takeOf(fields);
    }

    isOnAir(time: number): boolean {
        const last = this.#showings.at(-1);
        return last?.stop === Infinity && (!this.endsItself || last.from + time - last.due < last.take.length);
    }

    play(time: number, skipsAnimation = false): void {
        // A fade between two showings would let the programme flash through a full-screen graphic.
        if (this.isOnAir(time)) this.#showings.at(-1)!.fade = 0;
        this.stop(time, skipsAnimation);
        const [take, from] = [this.#next, skipsAnimation ? this.#next.arrival : 0];
        this.#showings.push({ take, due: time, stop: Infinity, cut: Infinity, fade: usualFade, from, end: Infinity });
    }

    stop(time: number, skipsAnimation = false): void {
        for (const showing of this.#showings) {
            showing.stop = Math.min(showing.stop, time);
            if (skipsAnimation) showing.cut = Math.min(showing.cut, time);
        }
    }

    /** On air, the old words leave and then the new ones come in. Wrong fields throw, and change nothing. */
    update(time: number, fields: Fields, skipsAnimation = false): void {
        if (JSON.stringify(fields) === JSON.stringify(this.fields)) return;
        this.#next = this.takeOf(fields);
        this.fields = fields;
        if (this.isOnAir(time)) this.play(time, skipsAnimation);
    }

    /** Fills the canvas, and says whether it is empty, shows an entrance or an exit, or holds. */
    draw(pen: CanvasRenderingContext2D, time: number): 'empty' | 'moving' | 'holding' {
        let free = -Infinity; // when the showing before has left
        for (const showing of this.#showings) {
            const { take, due, stop, cut, fade, from } = showing;
            const start = Math.max(due, free);
            // One that was replaced while it waited for its turn is never shown.
            if (time < due || time >= cut || stop <= start) continue;
            const own = from + Math.max(time - start, 0);
            const last = this.endsItself ? take.length : Infinity;
            while (own <= showing.end) {
                if (this.#drawn !== take) this.close();
                this.#drawn = take;
                showing.end =
                    take.seek(Math.min(own, last), from + (stop - start), fade) ?? (own > last ? last : showing.end);
                if (own <= showing.end && take.draw(pen))
                    return time >= stop || own < take.arrival ? 'moving' : 'holding';
            }
            free = start + showing.end - from;
        }
        pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
        return 'empty';
    }

    close(): void {
        this.#drawn?.close();
    }
}
