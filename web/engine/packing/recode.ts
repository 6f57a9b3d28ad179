// For the build alone: takes the choices that liblzma has made, and writes them again with our own odds.
import { contextOf, unpack, type Read } from './lzma';
import { chanceIn, contexts, forget, learn } from './odds';

const top = 2 ** 32;

/** Reads raw LZMA, whose first byte is always 0. */
function lzmaReader(bytes: Uint8Array): (context: number) => number {
    const odds = new Uint16Array(contexts).fill(1024);
    let range = top - 1;
    let code = new DataView(bytes.buffer, bytes.byteOffset).getUint32(1);
    let at = 5;
    return (context) => {
        const bound = context ? (range >>> 11) * odds[context] : range >>> 1;
        const bit = +(code >= bound);
        range = bit && context ? range - bound : bound;
        code -= bit * bound;
        odds[context] += bit ? -(odds[context] >> 5) : (2048 - odds[context]) >> 5;
        for (; range < 1 << 24; range *= 256) code = code * 256 + bytes[at++];
        return bit;
    };
}

export class RangeWriter {
    readonly #bytes: number[] = [];
    #low = 0;
    #range = top - 1;

    number(value: number, bits: number): void {
        while (bits-- > 0) this.#bit(0, (value >> bits) & 1);
    }

    /** `packed` is raw LZMA of that many bytes, with these settings. */
    stream(packed: Uint8Array, settings: number, size: number): void {
        const next = lzmaReader(packed);
        this.number(settings, 8);
        this.number(size, 24);
        forget();
        const copy: Read = (tree, count, hint) => {
            let node = 1;
            for (let left = count; left-- > 0;) {
                const context = contextOf(tree, node, left, hint);
                node += node + this.#bit(context, next(context));
            }
            return node - (1 << count);
        };
        unpack(copy, settings, size);
    }

    finish(): number[] {
        for (let left = 4; left > 0; left--) this.#shift();
        return this.#bytes;
    }

    #bit(context: number, bit: number): number {
        const bound = (this.#range >>> 12) * (context ? chanceIn(context) : 2048);
        this.#range = bit ? this.#range - bound : bound;
        this.#low += bit * bound;
        if (this.#low >= top) this.#carry();
        for (; this.#range < 1 << 24; this.#range *= 256) this.#shift();
        learn(context, bit);
        return bit;
    }

    #carry(): void {
        this.#low -= top;
        for (let at = this.#bytes.length - 1; ++this.#bytes[at] === 256; at--) this.#bytes[at] = 0;
    }

    #shift(): void {
        this.#bytes.push(this.#low >>> 24);
        this.#low = (this.#low << 8) >>> 0;
    }
}
