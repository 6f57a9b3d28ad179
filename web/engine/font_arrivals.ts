// Tells when a web font has arrived. Safari never fires `loadingdone`, so each face's own promise is followed.
import { unquoted } from './feature_faces';

type Listener = (families: string[]) => void;

const listeners = new Set<Listener>();
let followed: Set<FontFace> | undefined;
let arrived: string[] = [];

// Faces that arrive together are announced together.
function announce({ family }: FontFace): void {
    if (arrived.push(unquoted(family)) > 1) return;
    queueMicrotask(() => {
        const families = arrived;
        arrived = [];
        for (const listener of [...listeners]) listener(families);
    });
}

/** Call it after anything that may have made the browser fetch a font. */
export function followLoadingFonts(): void {
    for (const face of document.fonts) {
        if (face.status === 'unloaded' || !followed || followed.has(face)) continue;
        followed.add(face);
        face.loaded.then(announce, () => {}); // one that fails leaves its fallback in place
    }
}

export function onFontsArrived(listener: Listener, signal: AbortSignal): void {
    if (!followed) {
        followed = new Set([...document.fonts].filter(({ status }) => status === 'loaded'));
        for (const type of ['loading', 'loadingdone']) document.fonts.addEventListener(type, followLoadingFonts);
    }
    listeners.add(listener);
    signal.addEventListener('abort', () => listeners.delete(listener));
    followLoadingFonts();
}
