// A browser's decodeAudioData takes a file's first sound track, where a player takes the one that is marked as the
// default. Matroska, WebM and MP4 refer to tracks by number, so their descriptions can be put in another order.

/** An element of Matroska or a box of MP4, as places in the file. */
interface Part {
    id: number;
    start: number;
    content: number;
    end: number;
}

type Header = (bytes: Uint8Array, start: number) => Omit<Part, 'start'>;
type Described = Part & { isSound: boolean; isDefault: boolean };

const numberIn = (bytes: Uint8Array, start: number, count: number): number =>
    bytes.subarray(start, start + count).reduce((number, byte) => 256 * number + byte, 0);

// An ID and a size, each as long as the zeros that begin it say. A size that is unknown reads as a huge one.
const elementHeader: Header = (bytes, start) => {
    const idLength = Math.clz32(bytes[start]) - 23;
    const at = start + idLength;
    const length = Math.clz32(bytes[at]) - 23;
    const size = (bytes[at] & (255 >> length)) * 256 ** (length - 1) + numberIn(bytes, at + 1, length - 1);
    const isUnknown = size >= 2 ** (7 * length) - 1;
    return {
        id: numberIn(bytes, start, idLength),
        content: at + length,
        end: isUnknown ? Infinity : at + length + size,
    };
};

// A size and a name. A size of 1 is followed by a longer one, and 0 reaches to the file's end.
const boxHeader: Header = (bytes, start) => {
    const size = numberIn(bytes, start, 4);
    const id = numberIn(bytes, start + 4, 4);
    if (size === 1) return { id, content: start + 16, end: start + numberIn(bytes, start + 8, 8) };
    return { id, content: start + 8, end: size ? start + size : Infinity };
};

/** The parts within `parent` that this path of IDs leads to. */
function* find(bytes: Uint8Array, header: Header, parent: Part, [id, ...rest]: number[]): Generator<Part> {
    for (let start = parent.content; start < parent.end;) {
        const part = { start, ...header(bytes, start) };
        part.end = Math.min(Math.max(part.end, part.content), parent.end);
        if (part.id === id) yield* rest.length ? find(bytes, header, part, rest) : [part];
        start = part.end;
    }
}

function matroskaTracks(bytes: Uint8Array, file: Part): Described[] {
    const [segment, tracks, entry, type, flagDefault] = [0x18538067, 0x1654ae6b, 0xae, 0x83, 0x88];
    const [list] = find(bytes, elementHeader, file, [segment, tracks]);
    return [...(list ? find(bytes, elementHeader, list, [entry]) : [])].map((track) => {
        const value = (id: number): number | undefined => {
            const [part] = find(bytes, elementHeader, track, [id]);
            return part && bytes[part.end - 1];
        };
        return { ...track, isSound: value(type) === 2, isDefault: value(flagDefault) !== 0 };
    });
}

function mp4Tracks(bytes: Uint8Array, file: Part): Described[] {
    const named = (...names: string[]): number[] => names.map((name) => numberIn(new TextEncoder().encode(name), 0, 4));
    const [movie] = find(bytes, boxHeader, file, named('moov'));
    return [...(movie ? find(bytes, boxHeader, movie, named('trak')) : [])].map((track) => {
        const [head] = find(bytes, boxHeader, track, named('tkhd'));
        const [handler] = find(bytes, boxHeader, track, named('mdia', 'hdlr'));
        return {
            ...track,
            isSound: handler && numberIn(bytes, handler.content + 8, 4) === named('soun')[0],
            isDefault: head && (bytes[head.content + 3] & 1) === 1, // MP4 calls it enabled
        };
    });
}

/** In place. Any other kind of file stays as it is. */
export function putDefaultTrackFirst(bytes: Uint8Array): void {
    const file = { id: 0, start: 0, content: 0, end: bytes.length };
    const isMatroska = numberIn(bytes, 0, 4) === 0x1a45dfa3;
    const sounds = (isMatroska ? matroskaTracks : mp4Tracks)(bytes, file).filter((track) => track.isSound);
    const chosen = sounds.find((track) => track.isDefault);
    if (!chosen) return;
    const description = bytes.slice(chosen.start, chosen.end);
    bytes.copyWithin(sounds[0].start + description.length, sounds[0].start, chosen.start);
    bytes.set(description, sounds[0].start);
}
