// Fetches a scene's subtitles or transcript, for the engine to read.
import { download, nameOf } from '../engine/download';
import type { Scene } from '../scene';
import { parseScene } from './files';
import { copyOf, partsOf } from './scene_parts';

/** Its text, or the document if it is JSON. */
export async function fetchTranscript(url: URL): Promise<unknown> {
    const bytes = await download(url);
    const [first, second] = new Uint8Array(bytes);
    const encoding = first + second !== 0xff + 0xfe ? 'utf-8' : first === 0xff ? 'utf-16le' : 'utf-16be';
    // The tokens of whisper.cpp may hold parts of characters, so in JSON the engine is left to find what is lost.
    // Python writes NaN, which JSON does not have, where WhisperX could not align a word.
    const text = new TextDecoder(encoding).decode(bytes).replace(/([a-z]": ?)NaN/g, '$1null');
    if (/^\s*(\{\s*\D|\[\s*[{\]])/.test(text)) return parseScene(new TextEncoder().encode(text).buffer, nameOf(url));
    try {
        return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
        throw new Error(`${nameOf(url)}: the text is in another encoding; save as UTF-8`);
    }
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
