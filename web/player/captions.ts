// Fetches a scene's subtitles or transcript, for the engine to read.
import { download, nameOf } from '../engine/download';
import type { Scene } from '../scene';
import { parseScene } from './files';
import { copyOf, partsOf } from './scene_parts';

/** The text of a file of subtitles, or its document if it is JSON. It is undefined if the text is not in Unicode. */
export function transcriptIn(bytes: ArrayBuffer, name: string): unknown {
    const [first, second] = new Uint8Array(bytes);
    const encoding = first + second !== 0xff + 0xfe ? 'utf-8' : first === 0xff ? 'utf-16le' : 'utf-16be';
    // The tokens of whisper.cpp may hold parts of characters, so in JSON the engine is left to find what is lost.
    // Python writes NaN, which JSON does not have, where WhisperX could not align a word.
    const text = new TextDecoder(encoding).decode(bytes).replace(/([a-z]": ?)NaN/g, '$1null');
    if (/^\s*(\{\s*\D|\[\s*[{\]])/.test(text)) return parseScene(new TextEncoder().encode(text).buffer, name);
    try {
        return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
        return undefined;
    }
}

export const otherEncoding = (name: string): Error =>
    new Error(`${name}: the text is in another encoding; save as UTF-8`);

export async function fetchTranscript(url: URL): Promise<unknown> {
    const content = transcriptIn(await download(url), nameOf(url));
    if (content === undefined) throw otherEncoding(nameOf(url));
    return content;
}

export const hasCaptionFile = (scene: Scene): boolean =>
    partsOf(scene).some(({ captions }) => typeof captions === 'string');

/** For a visitor who wants less motion: words still light in their time, but nothing moves. */
export function calmed(scene: Scene): Scene {
    const calm = copyOf(scene);
    for (const part of partsOf(calm)) {
        if (!part.captions) continue;
        delete part.out_effect;
        delete part.keyword_effect;
    }
    return { ...calm, set: { ...calm.set, word_strength: 0, word_pop: 0 } };
}
