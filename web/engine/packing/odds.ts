// The odds of each bit of a packed stream. They learn faster than LZMA's own at first, and more finely later, which
// packs 1% smaller.

export const contexts = 1 << 14;

// A quick and a slow estimate of a 0, in 32768ths, and how many bits they have seen.
const cells = new Uint16Array(4 * contexts);
// How much the next bit weighs after that many, in 65536ths.
const weights = Uint16Array.from({ length: 256 }, (_, seen) => 65536 / (seen + 2));

export function forget(): void {
    for (let at = 0; at < cells.length; at++) cells[at] = at & 2 ? 0 : 16384;
}

/** Of a 0, in 4096ths. */
export function chanceIn(context: number): number {
    return ((cells[4 * context] + cells[4 * context + 1]) >> 4) | 1;
}

export function learn(context: number, bit: number): void {
    const at = 4 * context;
    const seen = cells[at + 2];
    const goal = (bit - 1) & 32767;
    cells[at] += Math.imul(goal - cells[at], weights[seen < 12 ? seen : 12]) >> 16;
    cells[at + 1] += (Math.imul(goal - cells[at + 1], weights[seen]) + 32768) >> 16;
    if (seen < 255) cells[at + 2]++;
}
