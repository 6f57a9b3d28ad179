// A picture and a one-file page, made without the server.
import { dataUrl } from '../dom';
import { documentOf, passagesOf, type Draft } from '../model/draft';
import { blobOf } from '../model/storage';
import { playable, show, withHiddenPlayer } from '../stage/playable';
import { faces } from './faces';
import { scriptsFor } from './scripts';
import { escaped, ownFontRule, paragraphs } from './texts';

export async function stillOf(draft: Draft, time: number): Promise<Blob> {
    const [width, height] = draft.scene.size;
    const scene = await playable(draft);
    // A player draws at the screen's density, up to 2.
    const cssSize = [width, height].map((side) => Math.ceil(side / Math.min(devicePixelRatio, 2)));
    const drawn = await withHiddenPlayer(cssSize, { exact: true }, async (player) => {
        player.seek(0);
        await show(player, scene, draft.files);
        player.seek(time);
        return createImageBitmap(await player.snapshot());
    });
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')!.drawImage(drawn, 0, 0, width, height);
    return canvas.convertToBlob();
}

async function fetched(name: string): Promise<Blob> {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name}: cannot read: ${response.status}`);
    return response.blob();
}

async function fontRules(): Promise<string> {
    const inlined = faces().map(async ({ file, rule }) =>
        rule.cssText.replace(/url\(.*?\)/, `url(${await dataUrl(await fetched(file))})`),
    );
    return (await Promise.all(inlined)).join('\n');
}

export async function pageOf(draft: Draft): Promise<Blob> {
    const files: Record<string, string> = {};
    for (const [key, asset] of Object.entries(draft.files)) files[key] = await dataUrl(blobOf(asset));
    const scene = await dataUrl(new Blob([JSON.stringify(documentOf(draft, (_, key) => files[key]))]));
    // Content would replace the scene's passages, and their times with them.
    const isTimed = draft.scene.text.some((passage) => Object.keys(passage).length > 1);
    const html = `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,">
<title>${escaped(passagesOf(draft)[0])}</title>
<body>
<word-matter${draft.scene.mute ? '' : ' sound'} src="${scene}">${isTimed ? '' : paragraphs(draft).join('\n')}</word-matter>
<style>
body { margin: 0 }
word-matter { display: block; height: 100dvh; ${ownFontRule(draft)} }
${await fontRules()}
</style>
${await scriptsFor(draft.scene.effect)}
`;
    return new Blob([html], { type: 'text/html' });
}
