// The page's side of `wordmatter overlay`. It outlives the server, and takes up with the next where it left off.
import type { Scene, WordMatterElement } from 'wordmatter';

export interface Look {
    scene: Scene;
    /** CSS that holds the fonts. */
    style: string;
    sound: boolean;
}

export interface Message {
    text: string;
    options: Parameters<WordMatterElement['say']>[1];
}

export interface Listener {
    /** Comes before the messages of each connection. */
    look(look: Look): void;
    /** Call `shown` when it has left, and the server makes room for another. */
    message(message: Message, shown: () => void): void;
    refused(): void;
}

/** One numbering of the messages, from 1. It lasts through a restart of the server if any of them are waiting. */
interface Run {
    name: string;
    received?: number;
    shown: number;
}

const pause = 500; // milliseconds between tries
const progressKey = 'wordmatter.overlay.progress';
const token = new URLSearchParams(location.search).get('token') ?? '';

function address(path: string, query: Record<string, string | number> = {}): URL {
    const url = new URL(path, location.href);
    for (const [name, value] of Object.entries({ token, ...query })) url.searchParams.set(name, String(value));
    return url;
}

// One that is lost does no harm, since each connection begins by telling how far the page has come.
function post(url: URL, body?: string): Promise<unknown> {
    return fetch(url, { method: 'POST', body, keepalive: true }).catch(() => {});
}

/** Has the server print it, since OBS shows nobody the console. */
export function reportTrouble(words: string): void {
    void post(address('trouble'), words);
}

let run: Run | undefined;

// A page goes on showing while the server is away, and may be refreshed before it has told how far it came.
// A browser that blocks storage throws, and such a page then repeats those messages.
function storedProgress(name: string): number {
    try {
        const stored = JSON.parse(localStorage.getItem(progressKey)!) as Run;
        return stored.name === name ? stored.shown : 0;
    } catch {
        return 0;
    }
}

function storeProgress({ name, shown }: Run): void {
    try {
        if (shown > storedProgress(name)) localStorage.setItem(progressKey, JSON.stringify({ name, shown }));
    } catch {
        return;
    }
}

const tellShown = ({ name, shown }: Run): Promise<unknown> => post(address('shown', { run: name, id: shown }));

// Until the connection ends.
function listen(own: Run, listener: Listener): Promise<void> {
    const after = own.received === undefined ? undefined : { after: own.received };
    const source = new EventSource(address('messages', { run: own.name, ...after }));
    source.onmessage = ({ data }: MessageEvent<string>) => {
        const { id, ...message } = JSON.parse(data) as Message & { id: number };
        own.received = id;
        listener.message(message, () => {
            own.shown = Math.max(own.shown, id);
            if (own !== run) return;
            storeProgress(own);
            void tellShown(own);
        });
    };
    // Its own retries would give up on the first refusal.
    return new Promise((resolve) => (source.onerror = () => resolve(source.close())));
}

async function connect(listener: Listener): Promise<void> {
    const response = await fetch(address('look'));
    // Once it has worked, it may be on the air.
    if (response.status === 401 && !run) listener.refused();
    if (!response.ok) return;
    const { run: name, ...look } = (await response.json()) as Look & { run: string };
    // A page that was waiting for this run wants all of it; a new page wants only what nobody has shown.
    if (name !== run?.name) run = { name, received: run && 0, shown: storedProgress(name) };
    listener.look(look);
    if (run.shown > 0) await tellShown(run);
    await listen(run, listener);
}

export async function stayConnected(listener: Listener): Promise<never> {
    for (;;) {
        await connect(listener).catch(() => {});
        await new Promise((resolve) => setTimeout(resolve, pause));
    }
}
