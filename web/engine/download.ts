const mostBytes = 64 << 20;

/** How messages name a file. */
export function nameOf(url: URL): string {
    return url.protocol === 'data:' ? 'an embedded file' : url.pathname.replace(/.*\//, '') || url.href;
}

/** Fails with one line that names the file and the cause. */
export async function download(url: URL): Promise<ArrayBuffer> {
    const refuse = (cause: string): never => {
        throw new Error(`${nameOf(url)}: ${cause}`);
    };
    const broken = (error: Error): never => refuse(`cannot read: ${error.message}`);
    const response = await fetch(url).catch(broken);
    if (!response.ok) refuse(`cannot read: ${response.status} ${response.statusText}`.trim());
    let size = 0;
    const counted = response.body?.pipeThrough(
        new TransformStream<Uint8Array, Uint8Array>({
            transform(chunk, stream): void {
                if ((size += chunk.length) > mostBytes) stream.error();
                else stream.enqueue(chunk);
            },
        }),
    );
    return new Response(counted)
        .arrayBuffer()
        .catch((error: Error) => (size > mostBytes ? refuse('larger than the limit of 64 MB') : broken(error)));
}
