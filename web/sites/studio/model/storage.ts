// What the browser keeps: the database, the files that drafts use, and a few preferences.
import type { Asset } from './draft';

type Stamped<Kept> = Kept & { id: string; time: number };
type StoredFile = Stamped<{ name: string; blob: Blob }>;

const mostSpareFiles = 20; // that no draft uses, but a scene file may name

const files = new Map<string, StoredFile>();
const urls = new Map<string, string>();
let database: IDBDatabase | undefined;

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

function outcome<Result>(request: IDBRequest<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

export async function newestFirst<Kept>(store: string): Promise<Stamped<Kept>[]> {
    const all = await outcome<Stamped<Kept>[]>(database!.transaction(store).objectStore(store).getAll());
    return all.sort((a, b) => b.time - a.time);
}

/** Committed at once, so that a reload in the next moment finds it. */
export function write(store: string, change: (store: IDBObjectStore) => void): Promise<void> {
    if (!database) return Promise.resolve();
    const transaction = database.transaction(store, 'readwrite');
    change(transaction.objectStore(store));
    transaction.commit();
    return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(new Error('The browser has no room to keep this. Export the scene file.'));
    });
}

/** A preference. `tab` keeps it to this tab. */
export function remembered<Value>(name: string, usual: Value, tab = false): { value: Value } {
    const key = `wordmatter.studio.${name}`;
    const store = (): Storage => (tab ? sessionStorage : localStorage);
    let value = usual;
    // A browser that blocks storage throws, and the value then lasts as long as the page.
    try {
        value = JSON.parse(store().getItem(key) ?? 'null') ?? usual;
    } catch {
        value = usual;
    }
    return {
        get value(): Value {
            return value;
        },
        set value(given: Value) {
            value = given;
            try {
                store().setItem(key, JSON.stringify(given));
            } catch {
                return;
            }
        },
    };
}

export async function openDatabase(): Promise<void> {
    const opening = indexedDB.open('wordmatter-studio', 1);
    opening.onupgradeneeded = () => {
        for (const store of ['work', 'files']) opening.result.createObjectStore(store, { keyPath: 'id' });
    };
    database = await outcome(opening);
}

/** Those with these ids, and the newest others. The rest are deleted. */
export async function loadFiles(used: Set<string>): Promise<void> {
    const stored = await newestFirst<StoredFile>('files');
    for (const [age, file] of stored.entries()) if (age < mostSpareFiles || used.has(file.id)) files.set(file.id, file);
    await write('files', (store) => stored.forEach(({ id }) => files.has(id) || store.delete(id)));
}

/** Copies it, since a file on disk may change or go. It lasts as long as the page, unless it is kept. */
export async function addFile(given: Blob, name: string, id = newId()): Promise<Asset> {
    const blob = new Blob([await given.arrayBuffer()], { type: /\.svg$/i.test(name) ? 'image/svg+xml' : given.type });
    files.set(id, { id, name, blob, time: 0 });
    return { id, name };
}

export function keepFile({ id }: Asset): Promise<void> {
    return write('files', (store) => store.put(Object.assign(files.get(id)!, { time: Date.now() })));
}

/** macOS gives an accent in a file's name apart from its letter, where a scene has the two as one. */
export const isSameName = (one: string, other: string): boolean => one.normalize() === other.normalize();

async function isSameFile(one: Blob, other: Blob): Promise<boolean> {
    if (one.size !== other.size) return false;
    const [a, b] = await Promise.all([one, other].map(async (blob) => new Uint8Array(await blob.arrayBuffer())));
    return a.every((byte, at) => byte === b[at]);
}

/**
 * The file of this name that was last dropped in since the page loaded, or else the one that was kept earlier. Where
 * different files have had the name, none of those is a safe guess.
 */
export async function findFile(name: string): Promise<Asset | undefined> {
    const [first, ...rest] = [...files.values()]
        .filter((file) => isSameName(file.name, name) && file.time)
        .sort((a, b) => b.time - a.time);
    if (first?.time > performance.timeOrigin) return { id: first.id, name };
    for (const other of rest) if (!(await isSameFile(first.blob, other.blob))) return undefined;
    return first && { id: first.id, name };
}

export const hasFile = ({ id }: Asset): boolean => files.has(id);

export function blobOf({ id, name }: Asset): Blob {
    const file = files.get(id);
    if (!file) throw new Error(`${name}: the browser has lost this file; drop it in again`);
    return file.blob;
}

export function urlOf(asset: Asset): string {
    if (!urls.has(asset.id)) urls.set(asset.id, URL.createObjectURL(blobOf(asset)));
    return urls.get(asset.id)!;
}
