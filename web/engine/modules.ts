// Finds the WebAssembly files, and compiles each while it arrives.
import { files } from 'wordmatter:files';

import { request } from './download';

export const coreFile = 'wordmatter.wasm';

// A module with nothing in it but a type that needs SIMD.
const leastWithSimd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/** None where the name is no effect's. */
export function fileOf(effect: unknown): string | undefined {
    const file = `wordmatter-${effect}.wasm`;
    return typeof effect === 'string' && Object.hasOwn(files, file) ? file : undefined;
}

function unzipped(base64: string): ReadableStream {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
}

async function open(file: string): Promise<ReadableStream | null> {
    // A one-file page carries its own.
    const embedded = document.querySelector(`script[data-wordmatter-file="${file}"]`);
    if (embedded) return unzipped(embedded.textContent);

    const place = await Promise.resolve(files[file].find()).catch((error: Error) => {
        throw new Error(`${file}: cannot read: ${error.message}`);
    });
    if (!(place instanceof URL)) return unzipped(place.default);
    // After an upgrade, no cache can then answer with the earlier release's file.
    place.search = files[file].checksum.toString(16);
    return (await request(place)).body;
}

// The modules share one memory, so those of two builds would corrupt each other's data. The checksum is Adler-32.
function failingUnless(checksum: number): TransformStream<Uint8Array, Uint8Array> {
    let [low, high] = [1, 0];
    return new TransformStream({
        transform(chunk, stream): void {
            for (let at = 0; at < chunk.length; at++) high = (high + (low = (low + chunk[at]) % 65521)) % 65521;
            stream.enqueue(chunk);
        },
        flush(stream): void {
            if (high * 65536 + low !== checksum) stream.error();
        },
    });
}

/** Fails with one line that names the cause. */
export async function compile(file: string): Promise<WebAssembly.Module> {
    const bytes = (await open(file))?.pipeThrough(failingUnless(files[file].checksum));
    // Many servers do not know WebAssembly's type, and the browser compiles no other.
    const response = new Response(bytes, { headers: { 'content-type': 'application/wasm' } });
    const module = await (async () => WebAssembly.compileStreaming(response))().catch(() => undefined);
    if (module) return module;

    await (async () => WebAssembly.compile(new Uint8Array(leastWithSimd)))().catch((error: Error) => {
        throw new Error(`WebAssembly with SIMD cannot run on this page: ${error.message}`);
    });
    throw new Error(`${file}: the file is damaged, or is not the one that came with wordmatter.js`);
}
