// Where an export is written while it is made: a file in the browser's own storage, so that memory holds none of it.
// A tab holds a lock on each of its files. One that has no lock was left by a tab that has closed.
import type { StreamTargetChunk } from 'mediabunny';

import { newId, remembered } from '../model/storage';
import { announce } from '../notices';

export interface Spool {
    /** Each write says where it goes, since a container's header is finished last. */
    stream: WritableStream<StreamTargetChunk>;
    /** Once the stream has been closed. */
    file(): Promise<Blob>;
    discard(): Promise<void>;
}

const prefix = 'wordmatter-export-';
const downloadTime = 600_000; // milliseconds for which a file outlasts its use, since the browser may still be copying it

// The names of the exports that are under way in any tab, by their locks.
const underWay = (): { value: Record<string, string> } => remembered('exports', {});

function note(id: string, name?: string): void {
    const all = underWay();
    all.value = { ...all.value, [id]: name! };
}

async function folder(): Promise<FileSystemDirectoryHandle | undefined> {
    return navigator.storage?.getDirectory?.().catch(() => undefined);
}

// For a private window, or a browser that cannot write such files. It keeps large blobs on its disk itself.
function inBlobs(): Omit<Spool, 'discard'> {
    let whole = new Blob();
    const write = ({ data, position }: StreamTargetChunk): void => {
        const gap = new Uint8Array(Math.max(position - whole.size, 0));
        whole = new Blob([whole.slice(0, position), gap, data, whole.slice(position + data.length)]);
    };
    // A blob for which there was no room fails only when it is read.
    const file = async (): Promise<Blob> => {
        await whole
            .slice(-1)
            .arrayBuffer()
            .catch(() => {
                throw new DOMException('No room', 'QuotaExceededError');
            });
        return whole;
    };
    return { stream: new WritableStream({ write }), file };
}

/** Runs the work, and gives the file that it wrote. If this tab closes first, the next one to open says so. */
export async function spooled(
    name: string,
    work: (spool: Spool) => Promise<void>,
): Promise<[Blob, release: () => void]> {
    const id = `${prefix}${newId()}`;
    let unlock = (): void => {};
    void navigator.locks?.request(id, () => new Promise<void>((resolve) => (unlock = resolve)));
    note(id, name);
    const root = await folder();
    const handle = await root?.getFileHandle(id, { create: true }).catch(() => undefined);
    const writable = await handle?.createWritable?.().catch(() => undefined);
    const writer = writable?.getWriter();
    const discard = async (): Promise<void> => {
        await writer?.abort().catch(() => {});
        await root?.removeEntry(id).catch(() => {});
        unlock();
    };
    const stream = writer && new WritableStream({ write: (chunk) => writer.write(chunk), close: () => writer.close() });
    const spool = { ...(stream ? { stream, file: () => handle!.getFile() } : inBlobs()), discard };
    try {
        await work(spool);
        return [await spool.file(), () => setTimeout(discard, downloadTime)];
    } catch (error) {
        await discard();
        if ((error as DOMException).name !== 'QuotaExceededError') throw error;
        const words = 'The disk, or the share of it that this browser allows, is full. Your work is unchanged.';
        throw new Error(`${words} Free some space, or choose a lower quality, and export again.`, { cause: error });
    } finally {
        note(id);
    }
}

/** For an export that the server makes, which leaves nothing here. */
export async function noted<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const id = `${prefix}${newId()}`;
    note(id, name);
    return (navigator.locks ? navigator.locks.request(id, work) : work()).finally(() => note(id)) as Promise<Result>;
}

/** Says if a tab was closed in the middle of an export, and deletes what closed tabs have left. */
export async function reportInterrupted(): Promise<void> {
    const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
    // A browser writes to a file of its own, whose name is ours with an ending.
    const isLeft = (id: string): boolean =>
        id.startsWith(prefix) && !held.some(({ name }) => name === id.split('.')[0]);
    for (const [id, name] of Object.entries(underWay().value).filter(([each]) => isLeft(each))) {
        note(id);
        announce(
            `${name} was not finished`,
            'Its tab was closed during the export. Your work is safe, so export it again.',
        );
    }
    const root = (await folder()) as (FileSystemDirectoryHandle & { keys(): AsyncIterable<string> }) | undefined;
    for await (const id of root?.keys() ?? []) {
        const written = await root!.getFileHandle(id).then(
            (handle) => handle.getFile(),
            () => undefined,
        );
        const isInUse = !id.includes('.') && !!written?.size && Date.now() - written.lastModified < downloadTime;
        if (isLeft(id) && !isInUse) await root!.removeEntry(id).catch(() => {});
    }
}
