// A value as text that fits in a link. It is JSON under zlib, whose checksum shows up a link that was cut or mistyped.

export class LinkError extends Error {
    constructor(readonly fault: 'damaged' | 'oversized') {
        super(`the link is ${fault}`);
    }
}

export async function pack(value: unknown): Promise<string> {
    const deflated = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream('deflate'));
    const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Throws only a LinkError. It stops inflating once the JSON has passed `mostBytes`. */
export async function unpack(text: string, mostBytes: number): Promise<unknown> {
    let size = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, output) {
            if ((size += chunk.length) > mostBytes) throw new LinkError('oversized');
            output.enqueue(chunk);
        },
    });
    // Base64 adds a third, and zlib a few bytes.
    if (text.length > 2 * mostBytes) throw new LinkError('oversized');
    try {
        const bytes = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
        const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
        return await new Response(inflated.pipeThrough(limit)).json();
    } catch {
        throw new LinkError(size > mostBytes ? 'oversized' : 'damaged');
    }
}
