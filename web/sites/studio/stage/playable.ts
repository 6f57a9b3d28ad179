// A draft as a player takes it, and the engine's verdict on one.
import { Player, type PlayerOptions, type Scene } from 'wordmatter';

import { byId, make } from '../dom';
import { documentOf, passagesOf, type Asset, type Draft, type SceneDocument } from '../model/draft';
import { blobOf, urlOf } from '../model/storage';
import { effectNamed } from '../model/table';
import { outlines } from '../server/outlines';

const families = new Map<string, Promise<string>>();

async function loadFont(asset: Asset): Promise<string> {
    const family = `studio-${asset.id}`;
    const face = new FontFace(family, await blobOf(asset).arrayBuffer(), { weight: '1 1000' });
    await face.load().catch(() => {
        throw new Error(`${asset.name}: not a TTF, OTF or WOFF2 font, or a damaged one`);
    });
    document.fonts.add(face);
    outlines?.fontFiles.set(family, asset);
    return family;
}

async function withLocalFiles(document: SceneDocument, files: Draft['files']): Promise<Scene> {
    const scene = { ...document };
    for (const [key, asset] of Object.entries(files)) {
        if (key === 'font' && !families.has(asset.id)) families.set(asset.id, loadFont(asset));
        scene[key] = key === 'font' ? await families.get(asset.id) : urlOf(asset);
    }
    if (typeof scene.font === 'string') outlines?.checkFont(scene.font);
    return scene as unknown as Scene;
}

export async function playable(draft: Draft): Promise<Scene> {
    // A thumbnail or a picture is drawn once, and must not be in a stand-in.
    const own = `1em "${effectNamed(draft.scene.effect).font}"`;
    if (!outlines) await document.fonts.load(own, passagesOf(draft).join()).catch(() => []);
    return withLocalFiles(documentOf(draft), draft.files);
}

/** Throws what the engine says of a scene that it cannot play, with the files under their own names. */
export async function show(player: Player, scene: Scene, files: Draft['files']): Promise<void> {
    await player.show(scene);
    let complaint = player.error;
    if (!complaint) return;
    for (const asset of Object.values(files)) {
        const url = urlOf(asset);
        for (const name of [url, url.replace(/.*\//, '')]) complaint = complaint.replaceAll(name, () => asset.name);
    }
    throw new Error(complaint);
}

/** Lends a paused player that nobody sees, of this size in CSS pixels. */
export async function withHiddenPlayer<Result>(
    [width, height]: number[],
    options: PlayerOptions,
    work: (player: Player) => Promise<Result>,
): Promise<Result> {
    const canvas = byId('backstage').appendChild(make('canvas'));
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    const player = new Player(canvas, { ...options, paused: true });
    try {
        return await work(player);
    } finally {
        player.destroy();
        canvas.remove();
    }
}

export async function checkDocument(document: SceneDocument, files: Draft['files']): Promise<void> {
    const scene = await withLocalFiles(document, files);
    await withHiddenPlayer([64, 64], { exact: true, device: 'cpu' }, (player) => {
        player.seek(0); // or it would simulate a poster
        return show(player, scene, files);
    });
}

export function checkDraft(draft: Draft): Promise<void> {
    return checkDocument(documentOf(draft), draft.files);
}
