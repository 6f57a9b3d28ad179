// The build's half of streams.ts.
import { padded, Stream, tableAt, walk } from './streams';

export function deal(module: Uint8Array): Uint8Array {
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

    let length = tableAt + 4 * (2 + Stream.count);
    const starts = streams.map((stream) => (length += stream.length) - stream.length);
    const file = new Uint8Array(length);
    file.set([...module.subarray(0, 8), 0, ...padded(length - 13)]);
    new Uint32Array(file.buffer, tableAt, 2 + Stream.count).set([length, size, ...starts]);
    streams.forEach((stream, index) => file.set(stream, starts[index]));
    return file;
}
