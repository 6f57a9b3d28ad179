// A picture and a one-file page, made without the server.
import { passagesOf, spoken, type Draft } from '../model/draft';
import { playable, show, withHiddenPlayer } from '../stage/playable';
import { fontRules, packedScene } from './page_contents';
import { scriptsFor } from './scripts';
import { escaped, ownFontRule, paragraphs, playsSample } from './texts';

const largestGlSide = 4096; // pixels; past it a player on gl would draw fewer

export async function stillOf(draft: Draft, time: number): Promise<Blob> {
    const [width, height] = draft.scene.size;
    const scene = await playable(draft);
    // A player draws at the screen's density, up to 2.
    const cssSize = [width, height].map((side) => Math.ceil(side / Math.min(devicePixelRatio, 2)));
    const device = Math.max(width, height) > largestGlSide ? 'cpu' : 'auto';
    const drawn = await withHiddenPlayer(cssSize, { exact: true, device }, async (player) => {
        player.seek(0);
        await show(player, scene, draft.files);
        player.seek(time);
        return createImageBitmap(await player.snapshot());
    });
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')!.drawImage(drawn, 0, 0, width, height);
    return canvas.convertToBlob();
}

export async function pageOf(draft: Draft): Promise<Blob> {
    const scene = await packedScene(draft);
    // Content would replace the scene's passages, and their times with them.
    const isTimed = draft.scene.text.some((passage) => Object.keys(passage).length > 1);
    const title = draft.files.image ? (spoken(draft.scene.text).at(0)?.text ?? 'Logo') : passagesOf(draft)[0];
    const html = `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,">
<title>${escaped(title)}</title>
<body>
<word-matter${draft.scene.mute ? '' : ' sound'}${playsSample(draft) ? ' sample' : ''} src="${scene}">${isTimed ? '' : paragraphs(draft).join('\n')}</word-matter>
<style>
body { margin: 0 }
word-matter { display: block; height: 100dvh; ${ownFontRule(draft)} }
${await fontRules(draft)}
</style>
${await scriptsFor(draft.scene.effect)}
`;
    return new Blob([html], { type: 'text/html' });
}
