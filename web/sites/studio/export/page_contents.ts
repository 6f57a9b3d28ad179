// What a one-file page holds of a draft: only what plays. src/hosts/page does the same where there is a server.
import type { PackedTrack } from '../../../player/packed_track';
import { dataUrl } from '../dom';
import { Projector } from '../engine/projector';
import { documentOf, filesNamedBy } from '../model/document';
import { fileNamed, type Asset, type Draft, type FileKey } from '../model/draft';
import { blobOf } from '../model/storage';
import { facesFor, facesOf, ownCharacters, textOf } from './faces';
import { fontSubset } from './font_subset';
import { plainPicture, plainSound } from './plain_files';
import { fetched } from './scripts';

const mostSceneBytes = 64 << 20; // which the element will read
const ticksPerSecond = 60;
const labelFamilies = ['Manrope', 'Recursive Mono'];

async function packedTrack(draft: Draft, asset: Asset): Promise<string> {
    const { track: whole, length } = await Projector.with(draft, { device: 'cpu' }, ({ track, length: all }) => ({
        track: track!,
        length: all,
    }));
    const { rhythm, levels } = whole;
    const seconds = Math.min(rhythm.seconds, length);
    const track: PackedTrack = { seconds, beats: rhythm.beats.filter(([tick]) => tick < seconds * ticksPerSecond) };
    const curves = draft.scene.layers.flatMap(({ animate = {} }) => Object.values(animate));
    if (curves.some((curve) => !Array.isArray(curve)))
        track.levels = (await dataUrl(new Blob([levels.slice()]))).split(',')[1];
    if (!draft.scene.mute) track.sound = await dataUrl((await plainSound(asset, seconds)).blob);
    return JSON.stringify(track);
}

// JSON is escaped and not put in base64, so that the data URLs inside it keep their size.
const jsonUrl = (json: string): string =>
    `data:application/json,${encodeURI(json).replace(/[#&]/g, encodeURIComponent)}`;

async function packedFile(draft: Draft, asset: Asset, key: FileKey): Promise<string> {
    if (key === 'audio') return jsonUrl(await packedTrack(draft, asset));
    if (key === 'captions') return dataUrl(blobOf(asset));
    return dataUrl(
        await (key === 'font' ? fontSubset(blobOf(asset), asset.name, textOf(draft)) : plainPicture(asset, key)),
    );
}

/** A data URL of the scene, with its files inside. */
export async function packedScene(draft: Draft): Promise<string> {
    const files = new Map<string, string>();
    for (const [name, key] of filesNamedBy(documentOf(draft)))
        files.set(name, await packedFile(draft, fileNamed(draft, name)!, key));
    const json = JSON.stringify(documentOf(draft, ({ name }) => files.get(name)));
    if (json.length > mostSceneBytes) {
        throw new Error('With its pictures and sound the page is over the limit of 64 MB. Use smaller files.');
    }
    return jsonUrl(json);
}

/** CSS that holds the studio's own fonts, as far as the scene uses them. */
export async function fontRules(draft: Draft): Promise<string> {
    const text = textOf(draft);
    const faces = new Map(facesFor(draft).map((face) => [face.rule, { ...face, text }]));
    for (const face of labelFamilies.flatMap((family) => facesOf(family, text + ownCharacters))) {
        faces.set(face.rule, { ...face, text: text + ownCharacters });
    }
    const rules = [...faces.values()].map(async (face) => {
        const subset = await fontSubset(await (await fetched(face.file)).blob(), face.file, face.text);
        return face.rule.cssText.replace(/url\(.*?\)/, `url(${await dataUrl(subset)})`);
    });
    return (await Promise.all(rules)).join('\n');
}
