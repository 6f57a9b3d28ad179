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
    /** Comes before the messages of each run of the server. */
    look(look: Look): void;
    /** Call `shown` when it has left, and the server makes room for another. */
    message(message: Message, shown: () => void): void;
    refused(): void;
}

/** One run of the server, whose ids begin at 1. */
interface Run {
    name: string;
    received?: number;
    shown: number;
}

const pause = 500; // milliseconds between tries
const token = new URLSearchParams(location.search).get('token') ?? '';

function address(path: string, query: Record<string, string | number> = {}): URL {
    const url = new URL(path, location.href);
    for (const [name, value] of Object.entries({ token, ...query })) url.searchParams.set(name, String(value));
    return url;
}

// One that is lost does no harm, since each connection begins by telling how far the page has come.
function post(url: URL, body?: string): void {
    fetch(url, { method: 'POST', body, keepalive: true }).catch(() => {});
}

/** Has the server print it, since OBS shows nobody the console. */
export function reportTrouble(words: string): void {
    post(address('trouble'), words);
}

let run: Run | undefined;

// Until the connection ends.
function listen(own: Run, listener: Listener): Promise<void> {
    const tellShown = (): void => {
        if (own === run && own.shown > 0) post(address('shown', { run: own.name, id: own.shown }));
    };
    const after = own.received === undefined ? undefined : { after: own.received };
    const source = new EventSource(address('messages', { run: own.name, ...after }));
    source.onopen = tellShown;
    source.onmessage = ({ data }: MessageEvent<string>) => {
        const { id, ...message } = JSON.parse(data) as Message & { id: number };
        own.received = id;
        listener.message(message, () => {
            own.shown = Math.max(own.shown, id);
            tellShown();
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
    if (name !== run?.name) {
        // A page that was waiting for this run wants all of it; a new page wants only what nobody has shown.
        run = { name, received: run && 0, shown: 0 };
        listener.look(look);
    }
    await listen(run, listener);
}

export async function stayConnected(listener: Listener): Promise<never> {
    for (;;) {
        await connect(listener).catch(() => {});
        await new Promise((resolve) => setTimeout(resolve, pause));
    }
}
