// A picture and a one-file page, made without the server.
import { escaped } from '../../common/quoting';
import { Projector } from '../engine/projector';
import type { Draft } from '../model/draft';
import { ownWords, passagesOf } from '../model/passages';
import { deviceFor } from './encoding';
import { framesAt, pngOf } from './frames';
import { fontRules, packedScene } from './page_contents';
import { scriptsFor } from './scripts';
import { hasPlainWords, ownFontRule, paragraphs, playsSample } from './texts';

export function stillOf(draft: Draft, time: number): Promise<Blob> {
    return Projector.with(draft, { device: deviceFor(draft), runsIn: true }, async (projector) => {
        const frames = framesAt(draft, projector, [time]);
        return pngOf((await frames.next()).value.canvas).finally(() => frames.return(undefined));
    });
}

export async function pageOf(draft: Draft): Promise<Blob> {
    const scene = await packedScene(draft);
    const { layers, fields } = draft.scene;
    const [{ image, captions }] = layers;
    const title =
        image || captions
            ? (ownWords(layers, fields).at(0) ?? (image ? 'Logo' : 'Captions'))
            : passagesOf(draft, layers[0])[0];
    const html = `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,">
<title>${escaped(title)}</title>
<body>
<word-matter${draft.scene.mute ? '' : ' sound'}${playsSample(draft) ? ' sample' : ''} src="${scene}">${hasPlainWords(draft) ? paragraphs(draft).join('\n') : ''}</word-matter>
<style>
body { margin: 0 }
word-matter { display: block; height: 100dvh; ${ownFontRule(draft)} }
${await fontRules(draft)}
</style>
${await scriptsFor(draft)}
`;
    return new Blob([html], { type: 'text/html' });
}
