import { contextOf, type Read } from './lzma';
import { chanceIn, learn } from './odds';

/** Reads what RangeWriter has written. */
export function rangeReader(bytes: Uint8Array): Read {
    // The range, the code and the next byte's place. As variables, numbers past 31 bits would be boxed.
    const state = Int32Array.of(-1, new DataView(bytes.buffer, bytes.byteOffset).getInt32(0), 4);
    return (tree, count, hint) => {
        let range = state[0];
        let code = state[1];
        let node = 1;
        for (let left = count; left-- > 0;) {
            const context = contextOf(tree, node, left, hint);
            const bound = Math.imul(range >>> 12, context ? chanceIn(context) : 2048);
            const bit = +(code >>> 0 >= bound >>> 0);
            // With masks, since a branch here is hard to predict.
            range = (bound + (-bit & (range - bound - bound))) | 0;
            code = (code - (-bit & bound)) | 0;
            for (; range >>> 24 === 0; range <<= 8) code = (code << 8) | bytes[state[2]++];
            learn(context, bit);
            node += node + bit;
        }
        state[0] = range;
        state[1] = code;
        return node - (1 << count);
    };
}
