// The native engine behind `wordmatter studio`. src/hosts/studio is the other end.
import { documentOf, type Asset, type Draft, type FileKey } from '../model/draft';
import { blobOf, remembered } from '../model/storage';

export interface Rendering {
    format: string;
    flags?: { quality?: string; 'motion-blur'?: number; at?: number };
    signal?: AbortSignal;
    progress?(done: number, total: number): void;
    warn?(words: string): void;
}

interface Line {
    done?: number;
    total?: number;
    said?: string;
    failed?: string;
    bytes?: number;
}

const gone = 'The studio’s server has stopped. Run “wordmatter studio” again; Export can still save the scene file.';
const newline = 10;

export class Server {
    /** The scene that the command named. */
    opening: unknown = null;
    families: string[] = [];
    readonly #uploads = new Map<string, Promise<number>>();
    readonly #names: string[] = []; // of the uploads, by number

    constructor(readonly token: string) {}

    async start(): Promise<void> {
        ({ scene: this.opening, families: this.families } = await (await this.#ask('start')).json());
    }

    async openingFile(key: FileKey): Promise<Blob> {
        return (await this.#ask(`opening/${key}`)).blob();
    }

    /** Sends it once, and gives its number. */
    upload(asset: Asset): Promise<number> {
        const send = async (): Promise<number> => {
            const kind = asset.name.replace(/.*\./s, '').toLowerCase();
            const number: number = await (await this.#ask(`upload?kind=${kind}`, blobOf(asset))).json();
            this.#names[number] = asset.name;
            return number;
        };
        const number = this.#uploads.get(asset.id) ?? send();
        this.#uploads.set(asset.id, number);
        number.catch(() => this.#uploads.delete(asset.id));
        return number;
    }

    /** The engine asks for text in the middle of a frame and cannot wait, so this blocks for a millisecond or so. */
    measure(job: object): unknown {
        const request = new XMLHttpRequest();
        request.open('POST', 'api/measure', false);
        request.setRequestHeader('Authorization', `Bearer ${this.token}`);
        try {
            request.send(JSON.stringify(job));
        } catch (cause) {
            throw new Error(gone, { cause });
        }
        if (request.status !== 200) throw new Error(this.#inUsersTerms(request.responseText));
        return JSON.parse(request.responseText);
    }

    async render(draft: Draft, { format, flags, signal, progress, warn }: Rendering): Promise<Blob> {
        const files: Record<string, number> = {};
        for (const [key, asset] of Object.entries(draft.files)) files[key] = await this.upload(asset);
        const scene = documentOf(draft, () => undefined);
        const response = await this.#ask('export', JSON.stringify({ scene, files, format, flags }), signal);

        let lastWords = '';
        let expected: number | undefined;
        const hear = ({ done, total, said, failed, bytes }: Line): void => {
            const [, warning, words] = /^wordmatter: (warning: )?(.*)/.exec(said ?? '') ?? [];
            if (total !== undefined) progress?.(done!, total);
            if (warning) warn?.(this.#inUsersTerms(words));
            else if (words) lastWords = this.#inUsersTerms(words);
            if (failed) lastWords ||= failed;
            expected = bytes;
        };
        // Lines of JSON come first, and the file after the one that gives its size.
        let unread = new Uint8Array();
        const splitter = new TransformStream<Uint8Array, Uint8Array>({
            transform(chunk, file): void {
                if (expected !== undefined) return file.enqueue(chunk);
                unread = Uint8Array.from([...unread, ...chunk]);
                for (let end; expected === undefined && (end = unread.indexOf(newline)) >= 0;) {
                    hear(JSON.parse(new TextDecoder().decode(unread.subarray(0, end))));
                    unread = unread.subarray(end + 1);
                }
                if (expected !== undefined) file.enqueue(unread);
            },
        });
        const blob = await new Response(response.body!.pipeThrough(splitter)).blob().catch(() => undefined);
        signal?.throwIfAborted();
        if (blob && blob.size === expected) return blob;
        throw new Error(
            expected === undefined ? lastWords || gone : 'The file did not arrive whole. Is the disk full?',
        );
    }

    async #ask(path: string, body?: BodyInit, signal?: AbortSignal): Promise<Response> {
        const headers = { Authorization: `Bearer ${this.token}` };
        const response = await fetch(`api/${path}`, { method: body ? 'POST' : 'GET', headers, body, signal }).catch(
            () => {
                signal?.throwIfAborted();
                throw new Error(gone);
            },
        );
        if (!response.ok) throw new Error(this.#inUsersTerms(await response.text()));
        return response;
    }

    // The server's own names for files mean nothing to the user.
    #inUsersTerms(words: string): string {
        return words
            .trim()
            .replace(/\S*\/upload-(\d+)\.\w+/g, (_, number: string) => this.#names[+number])
            .replace(/\S*\/wordmatter-studio-\w+\/(scene\.json: )?/g, '');
    }
}

/** There is one where the address holds its token, now or at an earlier visit. */
export let server: Server | undefined;

export async function connect(): Promise<void> {
    const token = remembered('token', '');
    const given = /^#token=(\w+)/.exec(location.hash)?.[1];
    if (given) {
        token.value = given;
        // So that the address can be shown or shared.
        history.replaceState(null, '', location.pathname);
    }
    if (!token.value) return;
    const found = new Server(token.value);
    await found.start().catch((error: unknown) => {
        token.value = '';
        throw error;
    });
    server = found;
}
