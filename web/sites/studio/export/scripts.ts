// The element's code, as an embed names it and as a one-file page carries it.
import { dataUrl } from '../dom';

/** The core, and the module of this one effect. */
export const modulesFor = (effect: string): string[] => ['wordmatter.wasm', `wordmatter-${effect}.wasm`];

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

export async function scriptsFor(effect: string): Promise<string> {
    const modules = await Promise.all(modulesFor(effect).map(embedded));
    return `${modules.join('')}<script type="module">${await (await fetched('wordmatter.js')).text()}</script>`;
}
