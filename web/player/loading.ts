// All that a scene needs before it can show: the engine, its fonts, its pictures and its sound.
import { locate, nameOf } from '../engine/download';
import { loadEngine, type Description, type Engine } from '../engine/engine';
import { followLoadingFonts } from '../engine/font_arrivals';
import { cssFont } from '../engine/fonts';
import type { Scene } from '../scene';
import { fetchTranscript } from './captions';
import { fetchFont, fetchPicture, fetchTrack, fontFile } from './files';
import { fetchPackedTrack, isPackedTrack } from './packed_track';
import { copyOf, effectsOf, namesIn, partsOf } from './scene_parts';
import type { Setting } from './setting';
import type { Track } from './speaker';

interface Fetched<Content> {
    /** As the scene gives it, and as messages do. */
    file: string;
    name: string;
    content: Content;
}

export interface Loaded extends Setting {
    engine: Engine;
    scene: Scene;
    keys: Description['keys'];
    background?: Fetched<ImageData>;
    logos: Fetched<ImageData>[];
    transcripts: Fetched<unknown>[];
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

/** The core, with all the scene's effects ready to play. */
export async function loadEffects(scene: Scene): Promise<Engine> {
    return (await Promise.all([undefined, ...effectsOf(scene)].map(loadEngine)))[0];
}

// Each file's name gives way to that of its family.
async function loadFonts(scene: Scene): Promise<void> {
    const withFiles = partsOf(scene).filter(({ font }) => fontFile.test(String(font)));
    await Promise.all(withFiles.map(async (part) => (part.font = await fetchFont(locate(String(part.font))))));
    const text = JSON.stringify([
        scene.text ?? 'a',
        scene.tagline,
        scene.fields,
        scene.layers?.map(({ text }) => text),
    ]);
    const fonts = namesIn(scene, 'font').map((name) => cssFont(name, 0, 16));
    const loading = fonts
        .filter((font) => !document.fonts.check(font, text))
        .map((font) => document.fonts.load(font, text));
    followLoadingFonts();
    if (loading.length > 0)
        await Promise.race([Promise.allSettled(loading), new Promise((resolve) => setTimeout(resolve, fontPatience))]);
}

/** Files that `last` has are not fetched again. */
export async function load(given: Scene, last: Loaded | undefined, warn: (words: string) => void): Promise<Loaded> {
    const engine = await loadEffects(given);
    const [backgroundFile, ...logoFiles] = engine.check(given);
    const scene = copyOf(given);
    await loadFonts(scene);
    const picture = (url: URL): Promise<ImageData> => fetchPicture(url, warn);
    const transcript = (file: string): Promise<unknown> =>
        fetched(
            file,
            last?.transcripts.find((one) => one.file === file),
            fetchTranscript,
        );
    const [transcripts, background, audio, ...logos] = await Promise.all([
        Promise.all(namesIn(scene, 'captions').map(transcript)),
        fetched(backgroundFile, last?.background, picture),
        fetched(scene.audio, last?.audio, (url) =>
            isPackedTrack(url) ? fetchPackedTrack(url) : fetchTrack(url, engine),
        ),
        ...logoFiles.map((file) =>
            fetched(
                file,
                last?.logos.find((logo) => logo.file === file),
                picture,
            ),
        ),
    ]);
    return {
        engine,
        scene,
        keys: engine.describe(effectsOf(scene)).keys,
        background,
        logos: logos as Loaded['logos'],
        transcripts: transcripts as Loaded['transcripts'],
        audio,
    };
}
