// Trades resolution for frame rate, from the times between frames.

const slowInterval = 1 / 45;
const lowestScale = 0.4;
const step = 0.8;
const sampleSeconds = 0.5;

export class Governor {
    /** Of the full resolution, along each side. */
    scale = 1;

    #intervals: number[] = [];
    #seconds = 0;
    #slow = slowInterval;
    #atFullScale = 0; // the interval that began the descent
    #calm = 0; // samples in a row that were quick enough
    #patience = 6; // how many of those it takes to try a step up

    see(interval: number): void {
        this.#intervals.push(interval);
        if ((this.#seconds += interval) < sampleSeconds || this.#intervals.length < 5) return;
        const median = this.#intervals.sort((a, b) => a - b)[this.#intervals.length >> 1];
        this.#intervals = [];
        this.#seconds = 0;
        if (median > this.#slow) this.#lower(median);
        else if (this.scale < 1 && ++this.#calm >= this.#patience) this.#raise();
    }

    #lower(median: number): void {
        this.#calm = 0;
        if (this.scale === 1) this.#atFullScale = median;
        if (this.scale > lowestScale) {
            this.scale = Math.max(this.scale * step, lowestScale);
        } else if (median > 0.9 * this.#atFullScale) {
            // Fewer pixels gained nothing: the display is capped, or the page is busy with something else.
            this.scale = 1;
            this.#slow = 1.3 * median;
        }
    }

    #raise(): void {
        this.scale = Math.min(this.scale / step, 1);
        this.#calm = 0;
        this.#patience *= 1.5;
    }
}
