// LZMA's grammar of literals and copies, over any source of bits.

/**
 * Reads a number, the highest bit first, from a tree of contexts; tree 0 has even odds. A `hint` is the byte that it is
 * likely to be, plus 256.
 */
export type Read = (tree: number, count: number, hint: number) => number;

// The first context of each kind of choice.
const enum Context {
    Even = 0,
    IsCopy = 256,
    IsLong = 512,
    IsRepeat = 768, // then the three choices among the last four distances, 16 apart
    Slots = 1024,
    NearBits = 1280,
    LowBits = 1536,
    Lengths = 2048, // 1024 for new distances, and 1024 for repeated ones
    Literals = 4096,
}

/** Of the next bit. `node` is a 1 and then the bits so far, and `left` counts those after this one. */
export function contextOf(tree: number, node: number, left: number, hint: number): number {
    return tree && tree + node + (hint >> (left + 1) === node ? 256 << ((hint >> left) & 1) : 0);
}

function readLowFirst(read: Read, tree: number, count: number): number {
    let number = 0;
    for (let shift = 0; shift < count; shift++) number |= read(tree + (1 << shift) + number, 1, 0) << shift;
    return number;
}

/** Less two. */
function readLength(read: Read, first: number, phase: number): number {
    if (!read(first, 1, 0)) return read(first + 256 + 8 * phase, 3, 0);
    return read(first + 1, 1, 0) ? 16 + read(first + 512, 8, 0) : 8 + read(first + 384 + 8 * phase, 3, 0);
}

/** Less one. */
function readDistance(read: Read, length: number): number {
    const slot = read(Context.Slots + 64 * Math.min(length, 3), 6, 0);
    const count = (slot >> 1) - 1;
    const least = (2 | (slot & 1)) << count;
    if (slot < 14) return slot < 4 ? slot : least + readLowFirst(read, Context.NearBits + least - slot, count);
    return least + 16 * read(Context.Even, count - 4, 0) + readLowFirst(read, Context.LowBits, 4);
}

/**
 * A byte's odds go by some high bits of the one before, and by its phase: some low bits of its place. `settings` has the
 * count of the first in its low four bits, and the mask of the second above.
 */
export function unpack(read: Read, settings: number, size: number): Uint8Array {
    const bytes = new Uint8Array(size);
    const contextBits = settings & 15;
    const distances = [0, 0, 0, 0]; // the latest first

    for (let end = 0, state = 0; end < size;) {
        const phase = end & (settings >> 4);
        const afterCopy = state > 6;
        if (!read(Context.IsCopy + 16 * state + phase, 1, 0)) {
            const tree =
                Context.Literals + 768 * ((phase << contextBits) + (end && bytes[end - 1] >> (8 - contextBits)));
            bytes[end] = read(tree, 8, afterCopy ? 256 + bytes[end - distances[0] - 1] : 0);
            end++;
            state = Math.max(state - (state > 9 ? 6 : 3), 0);
            continue;
        }
        let length = -1;
        let which = 0;
        let distance;
        if (read(Context.IsRepeat + state, 1, 0)) {
            while (which < 3 && read(Context.IsRepeat + state + 16 * (which + 1), 1, 0)) which++;
            if (which || read(Context.IsLong + 16 * state + phase, 1, 0))
                length = readLength(read, Context.Lengths + 1024, phase);
            distance = distances[which];
            state = afterCopy ? 11 : length < 0 ? 9 : 8;
        } else {
            which = 3;
            length = readLength(read, Context.Lengths, phase);
            distance = readDistance(read, length);
            state = afterCopy ? 10 : 7;
        }
        for (; which > 0; which--) distances[which] = distances[which - 1];
        distances[0] = distance;
        for (length += 2; length-- > 0; end++) bytes[end] = bytes[end - distance - 1];
    }
    return bytes;
}
