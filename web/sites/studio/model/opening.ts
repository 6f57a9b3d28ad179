// Files and links that come in. Each gives a new draft, or throws the reason why not and changes nothing.
import { fetchPicture, parseScene } from '../../../player/files';
import { partsOf, type Part } from '../../../player/scene_parts';
import { LinkError, pack, unpack } from '../../common/link';
import { dataUrl } from '../dom';
import { checkDocument, checkDraft } from '../stage/playable';
import {
    documentOf,
    draftOf,
    fileKeys,
    withFile,
    type Asset,
    type Draft,
    type FileKey,
    type SceneDocument,
} from './draft';
import { addFile, blobOf, findFile, isSameName, keepFile } from './storage';

const mostBytes = 64 << 20;
const mostLinkedBytes = 200 << 10; // of all the files in a link
const mostUnpackedBytes = 16 << 20;

/** What the native engine reads too. */
export const endings: Record<FileKey | 'scene', string[]> = {
    scene: ['.json', '.jsonc'],
    font: ['.ttf', '.otf', '.woff2'],
    image: ['.png', '.svg', '.jpg', '.jpeg', '.webp'],
    audio: ['.wav', '.mp3', '.ogg', '.opus', '.flac', '.m4a', '.aac'],
    background: ['.png', '.jpg', '.jpeg', '.webp'],
};

const isOfKind = (name: string, kind: keyof typeof endings): boolean =>
    endings[kind].some((ending) => name.toLowerCase().endsWith(ending));

function checkSize(file: Blob, name: string): void {
    if (file.size > mostBytes) throw new Error(`${name}: larger than the limit of 64 MB`);
}

async function take(file: Blob, name: string, key: FileKey): Promise<Asset> {
    if (!isOfKind(name, key)) throw new Error(`${name}: use a file that ends in ${endings[key].join(', ')}`);
    checkSize(file, name);
    return addFile(file, name);
}

async function kept(draft: Draft, before?: Draft): Promise<Draft> {
    const fresh = fileKeys.filter((key) => draft.files[key] && draft.files[key] !== before?.files[key]);
    await Promise.all(fresh.map((key) => keepFile(draft.files[key]!)));
    return draft;
}

// The file that a key names, without its folders.
function fileNamed(document: SceneDocument, key: FileKey): string | undefined {
    const name = document[key];
    if (typeof name !== 'string') return undefined;
    const isFile = {
        font: /\/|\.(ttf|otf|ttc|woff2?)$/i,
        background: /^[^(]*\/[^(]*$|\.[a-z]\w*$/i,
        image: /./,
        audio: /./,
    };
    return isFile[key].test(name) ? name.replace(/.*[/\\]/s, '').slice(-100) : undefined;
}

const onlyFirstFormat =
    'the studio cannot edit layers, spans, keyframes or the other keys of format 2; play or render this scene instead';

function usesSecondFormat(document: object): boolean {
    const [scene, ...inner] = partsOf(document);
    const has = (part: Part, keys: string): boolean => keys.split(' ').some((key) => key in part);
    return (
        has(scene, 'layers fields set name at tagline portrait animate out_effect blend captions') ||
        inner.some((part) => has(part, 'spans literal image count effect preset params out_effect'))
    );
}

/** `supply` gives the files that came with the scene. For the rest, one that was used here before will do. */
export async function openDocument(
    document: unknown,
    source: string,
    supply: (key: FileKey, name: string) => Promise<Blob | undefined>,
): Promise<Draft> {
    if (typeof document !== 'object' || document === null || Array.isArray(document)) {
        throw new Error(`${source}: a scene must be a JSON object, with an "effect" in it`);
    }
    const scene = document as SceneDocument;
    if (usesSecondFormat(document)) throw new Error(`${source}: ${onlyFirstFormat}`);
    const files: Draft['files'] = {};
    for (const key of fileKeys) {
        const name = fileNamed(scene, key);
        if (name === undefined) continue;
        const blob = await supply(key, name);
        files[key] = blob ? await take(blob, name, key) : await findFile(name);
        if (!files[key]) throw new Error(`${source}: it needs ${name}; drop that in first, or both together`);
    }
    await checkDocument(scene, files).catch((error: Error) => {
        throw new Error(`${source}: ${error.message}`);
    });
    return kept(draftOf(scene, files));
}

async function isOpaque(file: Blob): Promise<boolean> {
    const url = URL.createObjectURL(file);
    // The engine's check reports one that cannot be read.
    const pixels = await fetchPicture(new URL(url)).catch(() => undefined);
    URL.revokeObjectURL(url);
    return !!pixels?.data.every((level, at) => at % 4 < 3 || level === 255);
}

// A photograph is a background, and any other picture a logo. A WebP may be either, so its transparency decides.
async function usualKey(file: File): Promise<FileKey> {
    checkSize(file, file.name);
    if (/\.jpe?g$/i.test(file.name) || (/\.webp$/i.test(file.name) && (await isOpaque(file)))) return 'background';
    const key = fileKeys.find((each) => isOfKind(file.name, each));
    if (!key) throw new Error(`${file.name}: use a PNG, SVG, JPEG or WebP, a font, a sound or a scene file`);
    return key;
}

export const isScene = ({ name }: File): boolean => isOfKind(name, 'scene');

/** A scene with its files, or files to add to this draft. `as` says what they are for, where the user has. */
export async function openFiles(files: File[], draft: Draft, as?: FileKey): Promise<Draft> {
    const scenes = as ? [] : files.filter(isScene);
    if (scenes.length > 1) throw new Error('Open one scene file at a time.');
    if (scenes.length > 0) {
        const [scene] = scenes;
        checkSize(scene, scene.name);
        const document = parseScene(await scene.arrayBuffer(), scene.name);
        return openDocument(document, scene.name, async (_, name) => files.find((file) => isSameName(file.name, name)));
    }
    let changed = draft;
    for (const file of files) {
        const key = as ?? (await usualKey(file));
        changed = withFile(changed, key, await take(file, file.name, key));
    }
    await checkDraft(changed);
    return kept(changed, draft);
}

/** Whether a link has room for the draft's files. */
export function linkHoldsFiles({ files }: Draft): boolean {
    return Object.values(files).reduce((bytes, asset) => bytes + blobOf(asset).size, 0) <= mostLinkedBytes;
}

export async function linkTo(draft: Draft): Promise<string> {
    const files: Record<string, string> = {};
    if (linkHoldsFiles(draft)) {
        for (const [key, asset] of Object.entries(draft.files))
            files[key] = (await dataUrl(blobOf(asset))).split(',')[1];
    }
    return `${location.origin}${location.pathname}#scene=${await pack({ scene: documentOf(draft), files })}`;
}

/** The packed scene in a link, from whichever studio it came. */
export function sceneIn(link: string): string | undefined {
    return /#scene=(\S*)/.exec(link)?.[1];
}

export async function openLink(packed: string): Promise<Draft> {
    type Content = { scene?: unknown; files?: Record<string, string> } | null;
    const damaged = (): never => {
        throw new Error('The link is damaged or cut short. Ask for it again, and copy all of it.');
    };
    const content = (await unpack(packed, mostUnpackedBytes).catch((error: LinkError) => {
        if (error.fault === 'damaged') damaged();
        throw new Error('The link holds more than the limit of 16 MB. Use a scene file.');
    })) as Content;
    return openDocument(content?.scene, 'The link', async (key) => {
        const base64 = content?.files?.[key];
        return base64 ? fetch(`data:;base64,${base64}`).then((response) => response.blob(), damaged) : undefined;
    });
}
