// A draft as a scene file holds it.
import { copyOf, partsOf, type Part } from '../../../player/scene_parts';
import {
    defined,
    fileKeys,
    fileNamed,
    isVideoName,
    only,
    unlessEmpty,
    type Asset,
    type Draft,
    type FileKey,
    type Layer,
    type Passage,
    type SceneDocument,
} from './draft';
import { isSpoken } from './passages';

const isFile: Record<FileKey, RegExp> = {
    font: /\/|\.(ttf|otf|ttc|woff2?)$/i,
    background: /^[^(]*\/[^(]*$|\.[a-z]\w*$/i,
    image: /./,
    audio: /./,
    captions: /./,
};

function eachFile(document: SceneDocument, visit: (name: string, key: FileKey, part: Part) => void): void {
    for (const part of partsOf(document)) {
        for (const key of fileKeys) {
            const name = part[key];
            if (typeof name === 'string' && isFile[key].test(name)) visit(name, key, part);
        }
    }
}

/** Each file that it names, with the first key that does. */
export function filesNamedBy(document: SceneDocument): Map<string, FileKey> {
    const named = new Map<string, FileKey>();
    eachFile(document, (name, key) => named.has(name) || named.set(name, key));
    return named;
}

/** With what `locate` gives in place of each file's name. Where it gives nothing, the scene plays without that file. */
export function relocated(
    document: SceneDocument,
    locate: (name: string, key: FileKey) => string | undefined,
): SceneDocument {
    const moved = copyOf(document);
    const lost = new Set<FileKey>();
    eachFile(moved, (name, key, part) => {
        part[key] = locate(name, key);
        if (part[key] !== undefined) return;
        delete part[key];
        lost.add(key);
        if (key === 'image') part.text ??= 'Logo';
        if (key === 'captions') part.captions = true;
        if (key === 'background' && isVideoName(name)) part.background = 'transparent';
    });
    for (const part of lost.has('audio') ? partsOf(moved) : []) {
        if (part.animate) part.animate = only(part.animate as Part, (_, curve) => Array.isArray(curve));
    }
    return moved;
}

function needsSecondFormat(document: SceneDocument): boolean {
    const [scene, ...inner] = partsOf(document);
    const has = (part: Part, keys: string): boolean => keys.split(' ').some((key) => key in part);
    return (
        has(scene, 'layers fields name at tagline portrait animate out_effect blend captions') ||
        inner.some((part) => has(part, 'spans literal image count effect preset params out_effect')) ||
        isVideoName(String(scene.background))
    );
}

const shortest = (passage: Passage): Passage | string =>
    Object.keys(passage).length === 1 ? (passage.text ?? passage) : passage;

// A layer whose words are blank shows nothing, unless the whole scene would then be empty.
function layersOf({ scene: { layers, fields, audio } }: Draft): SceneDocument[] {
    const shows = ({ text, image, captions }: Layer): boolean =>
        text.length === 0 || !!image || typeof captions === 'string' || text.some((each) => isSpoken(each, fields));
    const sampler = layers.some(shows) ? undefined : layers[0];
    return layers.map((layer) => {
        const { effect, preset, text, tagline, params, animate, pointer, events, ...rest } = layer;
        // A passage that is an empty field stays, for when the field is filled.
        const passages = text.filter((passage) => isSpoken(passage, undefined)).map(shortest);
        return defined({
            effect,
            preset,
            text: layer === sampler ? undefined : shows(layer) ? unlessEmpty(passages) : passages,
            tagline: tagline && isSpoken(tagline, undefined) ? shortest(tagline) : undefined,
            ...rest,
            style: undefined,
            group: undefined,
            params: unlessEmpty(params),
            animate: unlessEmpty(only(animate, (_, curve) => Array.isArray(curve) || !!audio)),
            pointer,
            events: unlessEmpty(events),
        });
    });
}

/** `locate` says what to write for each of its files, if not the name. */
export function documentOf(draft: Draft, locate?: (asset: Asset, key: FileKey) => string | undefined): SceneDocument {
    const keys = only<unknown>({ ...draft.scene }, (key) => key !== 'layers');
    const layers = layersOf(draft);
    const { params, animate, pointer, events, ...first } = layers[0];
    const content = draft.notes.isLayered
        ? { ...keys, layers }
        : { ...first, ...keys, params, animate, pointer, events };
    const document = defined({ version: 2, ...content });
    if (!needsSecondFormat(document)) document.version = 1;
    return locate ? relocated(document, (name, key) => locate(fileNamed(draft, name)!, key)) : document;
}
