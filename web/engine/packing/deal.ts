// The build's half of streams.ts.
import { RangeWriter } from './recode';
import { add, checksum, checksumAt, codedAt, padded, Stream, walk } from './streams';

// Of context and of phase, found by trying.
const bestBits: Partial<Record<Stream, number[]>> = {
    [Stream.Opcodes]: [3, 0],
    [Stream.Floats]: [0, 2],
    [Stream.Data]: [3, 0],
};

/** `pack` runs cmake/pack_lzma.py. */
export function deal(module: Uint8Array, pack: (stream: Uint8Array, bits: number[]) => Uint8Array): Uint8Array {
    const streams: number[][] = Array.from({ length: Stream.count }, () => []);
    let at = 0;
    let size = 0; // once it has been gathered
    walk({
        byte(stream) {
            if (at >= module.length) throw new Error('the module ends early');
            size++;
            streams[stream].push(module[at]);
            return module[at++];
        },
        alignment() {
            size++;
            if (module[at++] !== 0) throw new Error(`the module has a hint of alignment at byte ${at - 1}`);
        },
        splat() {
            const vector = module.subarray(at, at + 16);
            const isSplat = vector.every((byte, place) => byte === vector[place % 4]);
            streams[Stream.Opcodes].push(+isSplat);
            if (!isSplat) return false;
            streams[Stream.Floats].push(...vector.subarray(0, 4));
            size += 16;
            at += 16;
            return true;
        },
        isAdded() {
            let last = at;
            while (module[last] > 127) last++;
            return module[last + 1] === add;
        },
        sized(content) {
            size += 4;
            let length = 0;
            for (let shift = 0, more = true; more; shift += 7) {
                more = module[at] > 127;
                length |= (module[at++] & 127) << shift;
            }
            const end = at + length;
            content();
            if (at !== end) throw new Error(`the module has an instruction of unknown length before byte ${end}`);
        },
    });

    const writer = new RangeWriter();
    writer.number(size, 24);
    streams.forEach((stream, kind: Stream) => {
        const [context, phase] = bestBits[kind] ?? [1, 0];
        const settings = (((1 << phase) - 1) << 4) | context;
        writer.stream(pack(Uint8Array.from(stream), [context, phase]), settings, stream.length);
    });
    const coded = writer.finish();
    const file = new Uint8Array(codedAt + coded.length);
    file.set([...module.subarray(0, 8), 0, ...padded(file.length - 13)]);
    file.set(coded, codedAt);
    new Int32Array(file.buffer, checksumAt, 1)[0] = checksum(file);
    return file;
}
