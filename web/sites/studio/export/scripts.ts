// The element's code, as an embed names it and as a one-file page carries it.
import { dataUrl } from '../dom';
import { effectsIn, type Draft } from '../model/draft';

/** The core, and the modules of the scene's effects. */
export function modulesFor({ scene }: Draft): string[] {
    return [
        'wordmatter.wasm',
        ...new Set(scene.layers.flatMap(effectsIn).map((effect) => `wordmatter-${effect}.wasm`)),
    ];
}

export async function fetched(name: string): Promise<Response> {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name}: cannot read: ${response.status}`);
    return response;
}

// web/engine/modules.ts looks for this element before it fetches the file.
async function embedded(name: string): Promise<string> {
    const gzipped = await new Response((await fetched(name)).body!.pipeThrough(new CompressionStream('gzip'))).blob();
    const [, base64] = (await dataUrl(gzipped)).split(',');
    return `<script type="text/plain" data-wordmatter-file="${name}">${base64}</script>\n`;
}

export async function scriptsFor(draft: Draft): Promise<string> {
    const modules = await Promise.all(modulesFor(draft).map(embedded));
    return `${modules.join('')}<script type="module">${await (await fetched('wordmatter.js')).text()}</script>`;
}
