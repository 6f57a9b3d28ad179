// What the browser keeps: the database, the files that drafts use, and a few preferences.
import type { Asset, Cue } from './draft';

type Stamped<Kept> = Kept & { id: string; time: number };
type StoredFile = Stamped<{ name: string; blob: Blob }>;

const mostSpareFiles = 20; // that no draft uses, but a scene file may name
const mostTranscripts = 16; // that have an address at once

export const mostBytes = 64 << 20;

const noRoom =
    'The browser has no room to keep your work. It is safe while this tab stays open: save the scene file, or free some space.';

const files = new Map<string, StoredFile>();
const urls = new Map<string | Cue[], string>();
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
export async function write(store: string, change: (store: IDBObjectStore) => void): Promise<void> {
    if (!database) return;
    const transaction = database.transaction(store, 'readwrite');
    change(transaction.objectStore(store));
    transaction.commit();
    return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(new Error(noRoom));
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

/** A large video is not copied, and is read from the disk as it plays. Dropped in again, it gets the same id. */
export async function addVideo(file: File): Promise<Asset> {
    const [id, { name }] = [`${file.size}-${file.lastModified}`, file];
    // The file that had this address may have been moved since.
    urls.delete(id);
    if (file.size <= mostBytes) return addFile(file, name, id);
    files.set(id, { id, name, blob: file, time: 0 });
    return { id, name };
}

/** Whether the browser keeps a copy of it. A transcript is kept with its draft. */
export const isKeepable = ({ id, cues }: Asset): boolean =>
    !cues && (files.get(id)?.blob.size ?? Infinity) <= mostBytes;

export async function keepFile(asset: Asset): Promise<void> {
    if (!isKeepable(asset)) return;
    await write('files', (store) => store.put(Object.assign(files.get(asset.id)!, { time: Date.now() })));
}

/** macOS gives an accent in a file's name apart from its letter, where a scene has the two as one. */
export const isSameName = (one: string, other: string): boolean => one.normalize() === other.normalize();

/** The one of this name that was used here last. It may be another file altogether, so only the user can choose it. */
export function earlierFile(name: string): (Asset & { time: number }) | undefined {
    const named = [...files.values()].filter((file) => isSameName(file.name, name) && file.time);
    const [latest] = named.sort((a, b) => b.time - a.time);
    return latest && { id: latest.id, name, time: latest.time };
}

export const hasFile = ({ id, cues }: Asset): boolean => !!cues || files.has(id);

export function blobOf({ id, name, cues }: Asset): Blob {
    if (cues) return new Blob([JSON.stringify({ cues })], { type: 'application/json' });
    const file = files.get(id);
    if (!file) throw new Error(`${name}: the scene needs this file; drop it in`);
    return file.blob;
}

export function urlOf(asset: Asset): string {
    const key = asset.cues ?? asset.id;
    if (!urls.has(key)) urls.set(key, URL.createObjectURL(blobOf(asset)));
    // Each correction of a transcript makes another, and the early ones are not asked for again.
    const transcripts = [...urls.keys()].filter((each) => typeof each !== 'string' && each !== key);
    for (const old of transcripts.slice(0, -mostTranscripts)) {
        URL.revokeObjectURL(urls.get(old)!);
        urls.delete(old);
    }
    return urls.get(key)!;
}
