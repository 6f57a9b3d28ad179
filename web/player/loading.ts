// All that a scene needs before it can show: the engine, its font, its pictures and its sound.
import { locate, nameOf } from '../engine/download';
import { loadEngine, type Description, type Engine } from '../engine/engine';
import { cssFont } from '../engine/fonts';
import type { Scene } from '../scene';
import { fetchFont, fetchPicture, fetchTrack, fontFile } from './files';
import { fetchPackedTrack, isPackedTrack } from './packed_track';
import type { Track } from './speaker';

interface Fetched<Content> {
    /** As the scene gives it, and as messages do. */
    file: string;
    name: string;
    content: Content;
}

export interface Loaded {
    engine: Engine;
    scene: Scene;
    keys: Description['keys'];
    background?: Fetched<ImageData>;
    image?: Fetched<ImageData>;
    audio?: Fetched<Track>;
}

const fontPatience = 300; // milliseconds; after them a fallback shows until the font arrives

async function fetched<Content>(
    file: string | null | undefined,
    known: Fetched<Content> | undefined,
    fetch: (url: URL) => Promise<Content>,
): Promise<Fetched<Content> | undefined> {
    if (!file) return undefined;
    return file === known?.file ? known : { file, name: nameOf(locate(file)), content: await fetch(locate(file)) };
}

/** Files that `last` has are not fetched again. */
export async function load(given: Scene, last?: Loaded): Promise<Loaded> {
    const scene = { ...given };
    const engine = await loadEngine(scene.effect);
    const backgroundFile = engine.check(scene);
    const { keys } = engine.describe(scene.effect);
    if (scene.font && fontFile.test(scene.font)) scene.font = await fetchFont(locate(scene.font));
    if (scene.font) {
        const font = cssFont(scene.font, 0, 16);
        const text = JSON.stringify(scene.text ?? 'a');
        const patience = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, fontPatience));
        if (!document.fonts.check(font, text))
            await Promise.race([document.fonts.load(font, text).catch(() => []), patience()]);
    }
    const [background, image, audio] = await Promise.all([
        fetched(backgroundFile, last?.background, fetchPicture),
        fetched(scene.image, last?.image, fetchPicture),
        fetched(scene.audio, last?.audio, (url) =>
            isPackedTrack(url) ? fetchPackedTrack(url) : fetchTrack(url, engine),
        ),
    ]);
    return { engine, scene, keys, background, image, audio };
}
