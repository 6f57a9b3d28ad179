import base64 from 'wordmatter:base64';

export async function moduleBytes(): Promise<ArrayBuffer> {
    return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)).buffer;
}
