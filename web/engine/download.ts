const mostBytes = 64 << 20;

/** An address, or a file's name as it is on a disk, such as "take #2.wav" or "100%.png". */
export function locate(name: string, base: string | URL = document.baseURI): URL {
    return new URL(name.replace(/#(?=.*\.[a-z]\w*$)|%(?![\da-f]{2})/gi, encodeURIComponent), base);
}

/** How messages name a file. */
export function nameOf(url: URL): string {
    const name = url.protocol === 'data:' ? 'an embedded file' : url.pathname.replace(/.*\//, '') || url.href;
    try {
        return decodeURIComponent(name);
    } catch {
        return name; // it is not in UTF-8
    }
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
