// Files and links that come in. Each gives a draft or a change to one, or throws the reason why not and changes nothing.
import { fetchPicture, parseScene } from '../../../player/files';
import { readTranscriptFile, looksLikeTranscript } from '../captions/reading';
import { engine } from '../engine/core';
import { playableDocument } from '../engine/playable';
import { Projector } from '../engine/projector';
import { factsOf } from '../media/footage';
import { complain } from '../notices';
import { documentOf, filesNamedBy, relocated } from './document';
import {
    defined,
    firstDraft,
    freeName,
    isVideoName,
    usedFiles,
    withKeys,
    type Asset,
    type Draft,
    type FileKey,
    type SceneDocument,
} from './draft';
import { withFile, withFileReplaced } from './files';
import { draftOf } from './reading';
import { addFile, addVideo, hasFile, isSameName, keepFile, mostBytes, newId } from './storage';

/** It is applied to the draft as that is when the file has been read, so nothing that was done meanwhile is lost. */
export type Change = (draft: Draft, layer: number) => Draft;

/** What the native engine reads too. */
export const endings: Record<FileKey | 'scene' | 'video', string[]> = {
    scene: ['.json', '.jsonc'],
    font: ['.ttf', '.otf', '.woff2'],
    image: ['.png', '.svg', '.jpg', '.jpeg', '.webp'],
    audio: ['.wav', '.mp3', '.ogg', '.opus', '.flac', '.m4a', '.aac'],
    background: ['.png', '.jpg', '.jpeg', '.webp'],
    video: ['.mp4', '.m4v', '.mov', '.webm', '.mkv'],
    captions: ['.srt', '.vtt', '.lrc', '.ass', '.ssa', '.json', '.txt'],
};

const isOfKind = (name: string, kind: keyof typeof endings): boolean =>
    endings[kind].some((ending) => name.toLowerCase().endsWith(ending));

function checkSize({ size, name }: File): void {
    if (size > mostBytes) throw new Error(`${name}: larger than the limit of 64 MB`);
}

async function take(file: File, key: FileKey): Promise<Asset> {
    const { name } = file;
    if (key === 'background' && isVideoName(name))
        return { video: await factsOf(file, warnSoon), ...(await addVideo(file)) };
    checkSize(file);
    if (key === 'captions') return readTranscriptFile(file, warnSoon);
    const isSoundOfVideo = key === 'audio' && isOfKind(name, 'video');
    if (!isOfKind(name, key) && !isSoundOfVideo)
        throw new Error(`${name}: use a file that ends in ${endings[key].join(', ')}`);
    return addFile(file, name);
}

// The edit that follows an opening clears the notices, so these wait for it.
const warnings: string[] = [];
const warnSoon = (words: string): unknown => warnings.push(words);

export function tellWarnings(): void {
    if (warnings.length > 0) complain(warnings.splice(0).slice(0, 3).join(' · '));
}

// With no room in the browser, the file still plays for as long as the tab is open.
async function keep(assets: Asset[]): Promise<void> {
    await Promise.all(assets.map(keepFile)).catch((error: Error) => warnSoon(error.message));
}

async function check(document: SceneDocument, files: Asset[]): Promise<void> {
    await Projector.with(await playableDocument(document, files), { device: 'cpu' }, () => {});
}

const withoutFolders = (path: string): string => path.replace(/.*[/\\]/s, '').slice(-100);

/** `supply` gives the files that came with the scene. It opens without the rest, and the studio then asks for them. */
export async function openDocument(
    document: unknown,
    source: string,
    supply: (path: string, key: FileKey) => Promise<Blob | undefined>,
): Promise<Draft> {
    if (typeof document !== 'object' || document === null || Array.isArray(document)) {
        throw new Error(`${source}: a scene must be a JSON object, with an "effect" in it`);
    }
    const given = document as SceneDocument;
    const inSource = (error: Error): never => {
        throw new Error(`${source}: ${error.message}`);
    };
    await (async () => engine.check(given))().catch(inSource);
    const assets = new Map<string, Asset>();
    for (const [path, key] of filesNamedBy(given)) {
        const own = withoutFolders(path);
        const blob = await supply(path, key);
        const file = blob instanceof File ? blob : blob && new File([blob], own);
        const asset = file ? await take(file, key) : { id: newId(), name: own };
        const name = freeName(
            asset.isMade ? asset.name : own,
            [...assets.values()].map((other) => other.name),
        );
        assets.set(path, defined({ ...asset, name, isMade: name !== own || undefined }));
    }
    const files = [...assets.values()];
    const scene = relocated(given, (path) => assets.get(path)!.name);
    await check(scene, files).catch(inSource);
    await keep(files);

    const draft = draftOf(scene, files);
    const footage = files.find(({ name }) => name === scene.background && isVideoName(name));
    if (!footage) return draft;
    const awaits = (['size', 'fps'] as const).filter((key) => !(key in given));
    return withFileReplaced(withKeys(draft, {}, { awaits }), footage, footage);
}

/** Of these files, the scene's own are those that it names. A name that it has in two folders is left for the user. */
export async function openSceneFile(scene: File, files: File[]): Promise<Draft> {
    checkSize(scene);
    const document = parseScene(await scene.arrayBuffer(), scene.name);
    return openDocument(document, scene.name, async (path) => {
        const isIt = (other: string): boolean => isSameName(withoutFolders(other), withoutFolders(path));
        const found = files.filter(({ name }) => isIt(name));
        const paths = [...filesNamedBy(document as SceneDocument).keys()].filter(isIt);
        return found.length === 1 && paths.length === 1 ? found[0] : undefined;
    });
}

async function isOpaque(file: Blob): Promise<boolean> {
    const url = URL.createObjectURL(file);
    // The engine's check reports one that cannot be read.
    const pixels = await fetchPicture(new URL(url)).catch(() => undefined);
    URL.revokeObjectURL(url);
    return !!pixels?.data.every((level, at) => at % 4 < 3 || level === 255);
}

/** A photograph is a background, and any other picture a logo. A WebP may be either, so its transparency decides. */
export async function kindOf(file: File): Promise<FileKey | 'scene'> {
    const { name } = file;
    if (isVideoName(name)) return 'background';
    checkSize(file);
    if (isOfKind(name, 'scene')) return (await looksLikeTranscript(file)) ? 'captions' : 'scene';
    if (/\.jpe?g$/i.test(name) || (/\.webp$/i.test(name) && (await isOpaque(file)))) return 'background';
    const key = (['font', 'image', 'audio', 'captions'] as const).find((each) => isOfKind(name, each));
    if (!key)
        throw new Error(`${name}: use a PNG, SVG, JPEG or WebP, a font, a sound, a video, subtitles or a scene file`);
    return key;
}

export const missingFiles = (draft: Draft): Asset[] => usedFiles(draft).filter((asset) => !hasFile(asset));

export const keyOf = (draft: Draft, { name }: Asset): FileKey => filesNamedBy(documentOf(draft)).get(name) ?? 'font';

/** With `inPlaceOf`, it stands for a file that the scene lacks. */
export async function openFile(file: File, key: FileKey, inPlaceOf?: Asset): Promise<Change> {
    const asset = await take(file, key);
    const alone = withFile(firstDraft, 0, key, asset);
    if (!asset.cues && !asset.video) await check(documentOf(alone), alone.files);
    await keep([asset]);
    return (draft, layer) => {
        const isWanted = draft.files.some(({ name }) => name === inPlaceOf?.name);
        return isWanted ? withFileReplaced(draft, inPlaceOf!, asset) : withFile(draft, layer, key, asset);
    };
}
