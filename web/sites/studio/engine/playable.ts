// A draft as the engine takes it: with its fonts loaded, and an address for each of its other files.
import type { Scene } from 'wordmatter';

import { cssFont } from '../../../engine/fonts';
import { effectsOf, namesIn } from '../../../player/scene_parts';
import { documentOf, filesNamedBy, relocated } from '../model/document';
import { isVideoName, type Asset, type Draft, type SceneDocument } from '../model/draft';
import { blobOf, hasFile, urlOf } from '../model/storage';
import { effects } from '../model/table';
import { outlines } from '../server/outlines';

export interface Playable {
    scene: Scene;
    files: Asset[];
}

const families = new Map<string, Promise<void>>();
const familyOf = ({ id }: Asset): string => `studio-${id}`;

async function loadFont(asset: Asset): Promise<void> {
    const face = new FontFace(familyOf(asset), await blobOf(asset).arrayBuffer(), { weight: '1 1000' });
    await face.load().catch(() => {
        throw new Error(`${asset.name}: not a TTF, OTF or WOFF2 font, or a damaged one`);
    });
    document.fonts.add(face);
    outlines?.fontFiles.set(familyOf(asset), asset);
}

// A frame is drawn once, and must not be in a stand-in. The letters reach both halves of each of the studio's fonts.
async function loadOwnFonts(scene: Scene, files: Asset[]): Promise<void> {
    const usual = effects.filter(({ name }) => effectsOf(scene).includes(name)).map(({ font }) => font);
    const letters = `a${JSON.stringify([scene, files])
        .replace(/[\0-\xff]/g, '')
        .slice(0, 5000)}`;
    const fonts = [...usual, ...namesIn(scene, 'font')].map((name) => cssFont(name, 0, 16));
    await Promise.allSettled(fonts.map((font) => document.fonts.load(font, letters)));
}

/** The document calls its files by these assets' names. It plays without any that are missing. */
export async function playableDocument(given: SceneDocument, files: Asset[]): Promise<Playable> {
    const assetNamed = (name: unknown): Asset | undefined => files.find((asset) => asset.name === name);
    for (const [name, key] of filesNamedBy(given)) {
        const asset = assetNamed(name)!;
        if (key !== 'font' || !hasFile(asset)) continue;
        if (!families.has(asset.id)) families.set(asset.id, loadFont(asset));
        await families.get(asset.id);
    }
    const scene: Scene = relocated(given, (name, key) => {
        const asset = assetNamed(name)!;
        // The engine needs only to know that there is a video. The page decodes it.
        if (key === 'background' && isVideoName(name)) return 'footage.mp4';
        return !hasFile(asset) ? undefined : key === 'font' ? familyOf(asset) : urlOf(asset);
    });
    scene.duration ??= assetNamed(given.background)?.video?.seconds;
    if (outlines) namesIn(scene, 'font').forEach((font) => outlines!.checkFont(font));
    else await loadOwnFonts(scene, files);
    return { scene, files };
}

export const playable = (draft: Draft): Promise<Playable> => playableDocument(documentOf(draft), draft.files);

/** The engine knows files by their addresses, which mean nothing to the user. */
export function inUsersTerms(words: string, files: Asset[]): string {
    return files.filter(hasFile).reduce((said, asset) => {
        const url = urlOf(asset);
        return said.replaceAll(url, () => asset.name).replaceAll(url.replace(/.*\//, ''), () => asset.name);
    }, words);
}
