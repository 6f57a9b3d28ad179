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

function refuse(url: URL, cause: string): never {
    throw new Error(`${nameOf(url)}: ${cause}`);
}

/** Like `download`, it fails with one line that names the file and the cause. */
export async function request(url: URL): Promise<Response> {
    const response = await fetch(url).catch((error: Error) => refuse(url, `cannot read: ${error.message}`));
    if (!response.ok) refuse(url, `cannot read: ${response.status} ${response.statusText}`.trim());
    return response;
}

export async function download(url: URL): Promise<ArrayBuffer> {
    const response = await request(url);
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
        .catch((error: Error) =>
            refuse(url, size > mostBytes ? 'larger than the limit of 64 MB' : `cannot read: ${error.message}`),
        );
}
