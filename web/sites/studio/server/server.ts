// The native engine behind `wordmatter studio`. src/hosts/studio is the other end.
import { documentOf } from '../model/document';
import { usedFiles, type Asset, type Draft } from '../model/draft';
import { blobOf, remembered } from '../model/storage';

/** As `render` takes them. */
export type Flags = { quality?: string; 'motion-blur'?: number; at?: number; size?: string; fps?: number };

export interface Rendering {
    format: string;
    flags?: Flags;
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

const gone = 'The studio’s server has stopped. Run “wordmatter studio” again, and this tab will carry on.';
const newline = 10;

const uploadPath = ({ name, cues }: Asset): string =>
    `upload?kind=${cues ? 'json' : name.replace(/.*\./s, '').toLowerCase()}`;

export class Server {
    /** The scene that the command named, the files of it that can be had, and a digest of them all. */
    opening: { scene: unknown; files: string[]; digest: string } | null = null;
    families: string[] = [];
    /** Whether it keeps a copy of the work. */
    keepsWork = false;
    // The server names an upload after its bytes, so a name holds in any run that has been sent the file.
    readonly #uploads = new Map<string, { upload: string; name: string }>();

    constructor(readonly token: string) {}

    async start(): Promise<void> {
        const { opening, families, keepsWork } = await (await this.ask('start')).json();
        Object.assign(this, { opening, families, keepsWork });
    }

    async openingFile(name: string): Promise<Blob | undefined> {
        const place = this.opening!.files.indexOf(name);
        return place < 0 ? undefined : (await this.ask(`opening/${place}`)).blob();
    }

    /** The engine asks for text in the middle of a frame and cannot wait, so this blocks for a millisecond or so. */
    measure(font: string | Asset, job: object): unknown {
        const measureIn = (named: unknown): unknown => this.#askNow('measure', JSON.stringify({ font: named, ...job }));
        if (typeof font === 'string') return measureIn(font);
        const upload = this.#uploads.get(font.id)?.upload;
        try {
            if (upload) return measureIn({ upload });
        } catch {
            // The server may have started again, and lost the font.
        }
        return measureIn({ upload: this.#note(font, this.#askNow(uploadPath(font), blobOf(font))) });
    }

    async render(draft: Draft, { format, flags, signal, progress, warn }: Rendering): Promise<Blob> {
        // Each is sent every time, since the server may have started again.
        const files: Record<string, string> = {};
        for (const asset of usedFiles(draft)) {
            files[asset.name] = this.#note(
                asset,
                await (await this.ask(uploadPath(asset), blobOf(asset), signal)).json(),
            );
        }
        const scene = documentOf(draft);
        const response = await this.ask('export', JSON.stringify({ scene, files, format, flags }), signal);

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

    /** With a body it is a POST. Throws the server's words where that refuses. */
    async ask(path: string, body?: BodyInit, signal?: AbortSignal): Promise<Response> {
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

    #askNow(path: string, body: string | Blob): unknown {
        const request = new XMLHttpRequest();
        request.open('POST', `api/${path}`, false);
        request.setRequestHeader('Authorization', `Bearer ${this.token}`);
        try {
            request.send(body);
        } catch (cause) {
            throw new Error(gone, { cause });
        }
        if (request.status !== 200) throw new Error(this.#inUsersTerms(request.responseText));
        return JSON.parse(request.responseText);
    }

    #note({ id, name }: Asset, upload: unknown): string {
        this.#uploads.set(id, { upload: String(upload), name });
        return String(upload);
    }

    // The server's own names for files mean nothing to the user.
    #inUsersTerms(words: string): string {
        const nameOf = (upload: string): string =>
            [...this.#uploads.values()].find((each) => each.upload === upload)?.name ?? upload;
        return words
            .trim()
            .replace(/\S*\/(upload-\w+\.\w+)/g, (_, upload: string) => nameOf(upload))
            .replace(/\S*\/wordmatter-studio-\w+\/(scene\.json: )?/g, '');
    }
}

/** There is one where the address holds its token, now or at an earlier visit. */
export let server: Server | undefined;

/** Says whether the page was opened at the address that the command printed, which a reload is not. */
export async function connect(): Promise<boolean> {
    const token = remembered('token', '');
    const given = /^#token=([\w-]+)/.exec(location.hash)?.[1];
    if (given) {
        token.value = given;
        // So that the address can be shown or shared.
        history.replaceState(null, '', location.pathname);
    }
    if (!token.value) return false;
    const found = new Server(token.value);
    await found.start().catch((error: unknown) => {
        token.value = '';
        throw error;
    });
    server = found;
    return !!given;
}
