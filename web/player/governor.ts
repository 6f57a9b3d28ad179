// Trades resolution for frame rate, from the times between frames.

const slowInterval = 1 / 45;
// Of a screen or a recorder that is held to 30 frames a second, as a phone is when it saves power. Fewer pixels would
// gain nothing there.
const cappedIntervals = { least: 1 / 33, most: 1 / 28 };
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
        // OBS runs its pages at whatever rate the streamer has chosen.
        if ('obsstudio' in globalThis) return;
        this.#intervals.push(interval);
        if ((this.#seconds += interval) < sampleSeconds || this.#intervals.length < 5) return;
        const median = this.#intervals.sort((a, b) => a - b)[this.#intervals.length >> 1];
        this.#intervals = [];
        this.#seconds = 0;
        const isCapped = median > cappedIntervals.least && median < cappedIntervals.most;
        if (median > this.#slow && !isCapped) this.#lower(median);
        else if (this.scale < 1 && ++this.#calm >= this.#patience) this.#raise();
    }

    #lower(median: number): void {
        this.#calm = 0;
        if (this.scale === 1) this.#atFullScale = median;
        if (this.scale === 1 || median < 0.95 * this.#atFullScale) {
            this.scale = Math.max(this.scale * step, lowestScale);
        } else {
            // Fewer pixels gained nothing: the display has another cap, or the page is busy with something else.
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
