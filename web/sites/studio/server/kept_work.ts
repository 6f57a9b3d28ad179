// A browser keeps work for one address. The server keeps a copy of each tab's draft, which carries the work over when
// the studio has had to take another port. src/hosts/studio/kept_work.cpp is the other end.
import { addFile, blobOf, hasFile, isKeepable, keepFile, newId } from '../model/storage';
import type { Work } from '../model/works';
import { server } from './server';

const cookie = 'wordmatter-studio';
const longestCookie = 400 * 86400; // seconds; browsers allow no more
const pause = 250; // milliseconds between two copies

let browser: string | undefined;
let unsent: Work | undefined;
let isSending = false;

// Ports share their cookies. So this tells one browser's work from another's, and a private window's stays its own.
function thisBrowser(): string {
    if (!browser) {
        browser = new RegExp(`${cookie}=([\\d-]+)`).exec(document.cookie)?.[1] ?? newId();
        document.cookie = `${cookie}=${browser}; max-age=${longestCookie}; samesite=strict`;
    }
    return browser;
}

/** They have no history. */
export async function carriedWorks(): Promise<Work[]> {
    if (!server?.keepsWork) return [];
    const copies: { browser: string; work: Work }[] = await (await server.ask('work')).json();
    return copies.filter((copy) => copy.browser === thisBrowser()).map(({ work }) => work);
}

/** A file that never reached the server is reported when its draft is shown. */
export async function fetchCarriedFiles(works: Work[]): Promise<void> {
    for (const asset of works.flatMap(({ present }) => present.files)) {
        const response = hasFile(asset) ? undefined : await server!.ask(`work/file?id=${asset.id}`).catch(() => {});
        if (response) await keepFile(await addFile(await response.blob(), asset.name, asset.id));
    }
}

async function send(work: Work): Promise<void> {
    const assets = work.present.files.filter(isKeepable);
    const files = assets.map(({ id }) => id);
    const copy = { id: work.id, files, browser: thisBrowser(), work: { ...work, past: [], future: [] } };
    const missing: string[] = await (await server!.ask('work', JSON.stringify(copy))).json();
    for (const asset of assets.filter(({ id }) => missing.includes(id))) {
        await server!.ask(`work/file?id=${asset.id}`, blobOf(asset));
    }
}

/** It never rejects: the browser has the work too, and the next change tries again. */
export async function carry(work: Work): Promise<void> {
    if (!server?.keepsWork) return;
    unsent = work;
    if (isSending) return;
    isSending = true;
    for (let next; (next = unsent);) {
        unsent = undefined;
        await send(next).catch(() => {});
        await new Promise((resolve) => setTimeout(resolve, pause));
    }
    isSending = false;
}
