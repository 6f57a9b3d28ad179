// A scene in an address, with as many of its files as there is room for.
import { LinkError, pack, unpack } from '../../common/link';
import { dataUrl } from '../dom';
import { documentOf } from './document';
import { fileKeys, usedFiles, type Asset, type Draft, type SceneDocument } from './draft';
import { openDocument } from './opening';
import { blobOf, hasFile } from './storage';

const mostLinkedBytes = 200 << 10; // of all the files in a link, but for transcripts
const mostUnpackedBytes = 16 << 20;

// A file of the top level goes by its key, and any other by its name.
const labelOf = (scene: SceneDocument, name: string): string => fileKeys.find((key) => scene[key] === name) ?? name;

/** Those that the link has room for, beginning with the smallest. A video is never among them. */
export function linkedFiles(draft: Draft): Asset[] {
    const files = usedFiles(draft).filter((asset) => !asset.video && hasFile(asset));
    const sizeOf = (asset: Asset): number => (asset.cues ? 0 : blobOf(asset).size);
    let bytes = 0;
    return files.sort((a, b) => sizeOf(a) - sizeOf(b)).filter((asset) => (bytes += sizeOf(asset)) <= mostLinkedBytes);
}

export async function linkTo(draft: Draft): Promise<string> {
    const scene = documentOf(draft);
    const files: Record<string, string> = {};
    for (const asset of linkedFiles(draft))
        files[labelOf(scene, asset.name)] = (await dataUrl(blobOf(asset))).split(',')[1];
    return `${location.origin}${location.pathname}#scene=${await pack({ scene, files })}`;
}

/** The packed scene in a link, from whichever studio it came. */
export function sceneIn(link: string): string | undefined {
    return /#scene=(\S*)/.exec(link)?.[1];
}

export async function openLink(packed: string): Promise<Draft> {
    type Content = { scene: SceneDocument; files?: Record<string, unknown> } | null;
    const damaged = (): never => {
        throw new Error('The link is damaged or cut short. Ask for it again, and copy all of it.');
    };
    const content = (await unpack(packed, mostUnpackedBytes).catch((error: LinkError) => {
        if (error.fault === 'damaged') damaged();
        throw new Error('The link holds more than the limit of 16 MB. Use a scene file.');
    })) as Content;
    // The first release could name two different files alike, and told them apart by their keys.
    const scene = content?.scene;
    for (const [n, key] of fileKeys.entries()) {
        const isTaken = fileKeys.slice(0, n).some((other) => scene?.[other] === scene?.[key]);
        if (isTaken && scene && content.files?.[key]) scene[key] = `${key}/${scene[key]}`;
    }
    return openDocument(scene, 'The link', async (name) => {
        const base64 = content!.files?.[labelOf(scene!, name)];
        if (typeof base64 !== 'string') return undefined;
        return fetch(`data:;base64,${base64}`).then((response) => response.blob(), damaged);
    });
}
