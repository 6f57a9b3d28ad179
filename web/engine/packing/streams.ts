// wordmatter.wasm holds the module with its instructions dealt into streams: opcodes in one, constants in another, and
// so on, each packed as LZMA does. That is a quarter less than gzip makes of the module. deal.ts deals; this gathers.
import { unpack } from './lzma';
import { forget } from './odds';
import { rangeReader } from './range_reader';

export const enum Stream {
    Other,
    Opcodes,
    Gets,
    Sets,
    Calls,
    Offsets,
    Integers,
    Floats,
    Vectors,
    Globals,
    Data,
    count,
}

/** Moves bytes between a module and its streams, in one direction or the other. */
export interface Mover {
    /** Moves one, and gives it. */
    byte(stream: Stream): number;
    /** Passes a hint of alignment, which is always 0, so no stream holds it. */
    alignment(): void;
    /** Moves a vector of four like words, of which the stream holds one; or else says that it is not one. */
    splat(): boolean;
    /** Whether the integer that comes next is added to something, as an offset is. */
    isAdded(): boolean;
    /** Passes the length of what `content` moves, which no stream holds either. */
    sized(content: () => void): void;
}

/**
 * The file is a module with one custom section. In that, at this byte, is a checksum of all that follows, which is
 * range-coded: the true module's length, and then each stream's settings, length and bytes.
 */
export const checksumAt = 16;
export const codedAt = checksumAt + 4;

export const add = 0x6a; // i32.add
const codeSection = 10;
const dataSection = 11; // the last

/** Goes through a module, which may use SIMD and bulk memory. */
export function walk({ byte, alignment, splat, isAdded, sized }: Mover): void {
    const bytes = (stream: Stream, count: number): void => {
        while (count--) byte(stream);
    };
    const number = (stream: Stream): number => {
        const low = byte(stream);
        return low < 128 ? low : low - 128 + 128 * number(stream);
    };
    const address = (): void => {
        alignment();
        number(Stream.Offsets);
    };
    const simd = (op: number): void => {
        if (op < 12 || op === 92 || op === 93) address();
        if (op > 83 && op < 92) for (let parts = 2; parts--;) number(Stream.Offsets); // a lane's address keeps its hint
        if ((op === 12 && !splat()) || op === 13) bytes(Stream.Vectors, 16);
        if ((op > 20 && op < 35) || (op > 83 && op < 92)) byte(Stream.Opcodes); // a lane
    };
    const body = (): void => {
        for (let kinds = number(Stream.Other); kinds--; byte(Stream.Other)) number(Stream.Other); // locals
        for (let depth = 1; depth > 0;) {
            const op = byte(Stream.Opcodes);
            if (op > 1 && op < 5) depth++;
            if (op === 0x0b) depth--;
            else if ((op > 1 && op < 5) || op === 0x0c || op === 0x0d)
                number(Stream.Opcodes); // a type, or a label
            else if (op === 0x0e) for (let labels = number(Stream.Other) + 1; labels--;) number(Stream.Other);
            else if (op === 0x10) number(Stream.Calls);
            else if (op === 0x11) for (let indices = 2; indices--;) number(Stream.Opcodes);
            else if (op === 0x20) number(Stream.Gets);
            else if (op === 0x21 || op === 0x22) number(Stream.Sets);
            else if (op === 0x23) number(Stream.Globals);
            else if (op === 0x24 || op === 0x3f || op === 0x40) number(Stream.Opcodes);
            else if (op > 0x27 && op < 0x3f) address();
            else if (op === 0x41 || op === 0x42) number(isAdded() ? Stream.Offsets : Stream.Integers);
            else if (op === 0x43 || op === 0x44) bytes(Stream.Floats, 4 * (op - 0x42));
            else if (op === 0xfc)
                bytes(Stream.Opcodes, { 10: 2, 11: 1 }[byte(Stream.Opcodes)] ?? 0); // copy, fill
            else if (op === 0xfd) simd(number(Stream.Opcodes));
        }
    };

    bytes(Stream.Other, 8);
    for (let section = 0; section !== dataSection;) {
        section = byte(Stream.Other);
        if (section !== codeSection) bytes(section === dataSection ? Stream.Data : Stream.Other, number(Stream.Other));
        else
            sized(() => {
                for (let count = number(Stream.Other); count--;) sized(body);
            });
    }
}

/** A length in four bytes, as WebAssembly allows, so that it can be filled in afterwards. */
export function padded(length: number): number[] {
    return [length | 128, (length >> 7) | 128, (length >> 14) | 128, length >> 21];
}

export function checksum(file: Uint8Array): number {
    let sum = 1;
    for (let at = codedAt; at < file.length; at++) sum = (Math.imul(sum, 31) + file[at]) | 0;
    return sum;
}

export function gather(file: ArrayBuffer): Uint8Array<ArrayBuffer> {
    const packed = new Uint8Array(file);
    if (new Int32Array(file, 0, packed.length >> 2)[checksumAt / 4] !== checksum(packed)) {
        throw new Error('wordmatter.wasm: the file is damaged, or is not the one that came with wordmatter.js');
    }
    const read = rangeReader(packed.subarray(codedAt));
    const module = new Uint8Array(read(0, 24, 0));
    const streams = Array.from({ length: Stream.count }, () => {
        forget();
        return unpack(read, read(0, 8, 0), read(0, 24, 0));
    });
    const next = new Int32Array(Stream.count);
    let at = 0;
    const byte = (stream: Stream): number => (module[at++] = streams[stream][next[stream]++]);
    walk({
        byte,
        alignment: () => at++,
        splat() {
            if (!streams[Stream.Opcodes][next[Stream.Opcodes]++]) return false;
            for (let place = 0; place < 16; place++) {
                if (place < 4) byte(Stream.Floats);
                else module[at] = module[at++ - 4];
            }
            return true;
        },
        isAdded: () => streams[Stream.Opcodes][next[Stream.Opcodes]] === add,
        sized(content) {
            const start = (at += 4);
            content();
            module.set(padded(at - start), start - 4);
        },
    });
    return module;
}
