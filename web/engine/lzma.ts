// Unpacks what cmake/pack_lzma.py makes. The decoders on npm are several times this size.

// Where each kind of choice keeps its odds. Each place is the root of a tree of bits, less one.
const enum Odds {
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

const odds = new Uint16Array(Odds.Literals + (768 << 4)); // of a 0, in 2048ths
// As variables, numbers past 31 bits would be boxed.
const coder = new Int32Array(3);
let source: Uint8Array;

/** Reads bits, the highest first. A `hint` is the byte that they are likely to be, plus 256. */
function read(place: number, count = 1, hint = 0): number {
    let range = coder[0];
    let code = coder[1];
    let node = 1;
    for (let left = count; left-- > 0;) {
        const isHinted = hint >> (left + 1) === node;
        const at = place && place + node + (isHinted ? 256 << ((hint >> left) & 1) : 0);
        const chance = odds[at];
        const bound = place ? Math.imul(range >>> 11, chance) : range >>> 1;
        const one = -(code >>> 0 >= bound >>> 0); // all bits set, since a branch here is hard to predict
        range = place ? (bound + (one & (range - bound - bound))) | 0 : bound;
        code = (code - (one & bound)) | 0;
        odds[at] = chance + ((2048 - (one & 2017) - chance) >> 5);
        node += node - one;
        if (range >>> 24 === 0) {
            range <<= 8;
            code = (code << 8) | source[coder[2]++];
        }
    }
    coder[0] = range;
    coder[1] = code;
    return node - (1 << count);
}

function readLowFirst(place: number, count: number): number {
    let number = 0;
    for (let shift = 0; shift < count; shift++) number |= read(place + (1 << shift) + number) << shift;
    return number;
}

/** Less two. */
function readLength(place: number, phase: number): number {
    if (!read(place)) return read(place + 256 + 8 * phase, 3);
    return read(place + 1) ? 16 + read(place + 512, 8) : 8 + read(place + 384 + 8 * phase, 3);
}

/** Less one. */
function readDistance(length: number): number {
    const slot = read(Odds.Slots + 64 * Math.min(length, 3), 6);
    const count = (slot >> 1) - 1;
    const least = (2 | (slot & 1)) << count;
    if (slot < 14) return slot < 4 ? slot : least + readLowFirst(Odds.NearBits + least - slot, count);
    return least + 16 * read(Odds.Even, count - 4) + readLowFirst(Odds.LowBits, 4);
}

/** From `at` comes a byte of settings, and then raw LZMA. */
export function unpack(packed: Uint8Array, at: number, size: number): Uint8Array {
    const bytes = new Uint8Array(size);
    const contextBits = packed[at] & 15;
    const phaseMask = packed[at] >> 4;
    const distances = [0, 0, 0, 0]; // the latest first
    source = packed;
    odds.fill(1024);
    coder.set([-1, new DataView(packed.buffer).getInt32(at + 2), at + 6]);

    for (let end = 0, state = 0; end < size;) {
        const phase = end & phaseMask;
        const afterCopy = state > 6;
        if (!read(Odds.IsCopy + 16 * state + phase)) {
            const context = (phase << contextBits) + (end && bytes[end - 1] >> (8 - contextBits));
            bytes[end] = read(Odds.Literals + 768 * context, 8, afterCopy ? 256 + bytes[end - distances[0] - 1] : 0);
            end++;
            state = Math.max(state - (state > 9 ? 6 : 3), 0);
            continue;
        }
        let length = -1;
        let which = 0;
        let distance;
        if (read(Odds.IsRepeat + state)) {
            while (which < 3 && read(Odds.IsRepeat + state + 16 * (which + 1))) which++;
            if (which || read(Odds.IsLong + 16 * state + phase)) length = readLength(Odds.Lengths + 1024, phase);
            distance = distances[which];
            state = afterCopy ? 11 : length < 0 ? 9 : 8;
        } else {
            which = 3;
            length = readLength(Odds.Lengths, phase);
            distance = readDistance(length);
            state = afterCopy ? 10 : 7;
        }
        for (; which > 0; which--) distances[which] = distances[which - 1];
        distances[0] = distance;
        for (length += 2; length-- > 0; end++) bytes[end] = bytes[end - distance - 1];
    }
    return bytes;
}
