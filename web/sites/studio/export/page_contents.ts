// What a one-file page holds of a draft: only what plays. src/hosts/page does the same where there is a server.
import type { PackedTrack } from '../../../player/packed_track';
import { dataUrl } from '../dom';
import { documentOf, type Asset, type Draft } from '../model/draft';
import { blobOf } from '../model/storage';
import { playable, show, withHiddenPlayer } from '../stage/playable';
import { facesFor, facesOf, ownCharacters, textOf } from './faces';
import { fontSubset } from './font_subset';
import { plainPicture, plainSound } from './plain_files';
import { fetched } from './scripts';

const mostSceneBytes = 64 << 20; // which the element will read
const ticksPerSecond = 60;
const labelFamilies = ['Manrope', 'Recursive Mono'];

async function packedTrack(draft: Draft, asset: Asset): Promise<string> {
    const scene = await playable(draft);
    const { rhythm, length } = await withHiddenPlayer([64, 64], { exact: true, device: 'cpu' }, async (player) => {
        player.seek(0); // or it would simulate a poster
        await show(player, scene, draft.files);
        return { rhythm: player.rhythm!, length: player.length };
    });
    const seconds = Math.min(rhythm.seconds, length);
    const track: PackedTrack = { seconds, beats: rhythm.beats.filter(([tick]) => tick < seconds * ticksPerSecond) };
    if (!draft.scene.mute) track.sound = await dataUrl((await plainSound(asset, seconds)).blob);
    return JSON.stringify(track);
}

// JSON is escaped and not put in base64, so that the data URLs inside it keep their size.
const jsonUrl = (json: string): string =>
    `data:application/json,${encodeURI(json).replace(/[#&]/g, encodeURIComponent)}`;

/** A data URL of the scene, with its files inside. */
export async function packedScene(draft: Draft): Promise<string> {
    const { font, image, audio, background } = draft.files;
    const files = {
        font: font && (await dataUrl(await fontSubset(blobOf(font), font.name, textOf(draft)))),
        image: image && (await dataUrl(await plainPicture(image, 'image'))),
        background: background && (await dataUrl(await plainPicture(background, 'background'))),
        audio: audio && jsonUrl(await packedTrack(draft, audio)),
    };
    const json = JSON.stringify(documentOf(draft, (_, key) => files[key]));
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
