import { download } from './download';

export async function moduleBytes(): Promise<ArrayBuffer> {
    return download(new URL('wordmatter.wasm', import.meta.url));
}
