// Decides which previews load and play. Only those in view load, one after another, and never while the page scrolls.
// With a GPU all of those then play. Without one they take turns, since one core can simulate only one in real time.
import { Preview } from './preview';

const scrollingPause = 150; // milliseconds

const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
const all: Preview[] = [];
const inView = new Set<Preview>();
let chosen: Preview | undefined; // by the visitor
let inTurn: Preview | undefined;
let isPaused = false;
let isRunning = false;
let scrolledAt = 0;

async function giveWay(): Promise<void> {
    do await new Promise(requestAnimationFrame);
    while (performance.now() < scrolledAt + scrollingPause);
}

function passTurn(to: Preview | undefined): void {
    if (to !== inTurn && !Preview.hasGpu) inTurn?.rest();
    inTurn = to;
}

function nextAfter(last: Preview | undefined): Preview | undefined {
    const able = all.filter((preview) => inView.has(preview) && !preview.error);
    return able[(able.indexOf(last!) + 1) % able.length];
}

function thoseToPlay(): Preview[] {
    const own = chosen && inView.has(chosen) && !chosen.error ? chosen : undefined;
    if (isPaused || lessMotion.matches) return own ? [own] : [];
    if (Preview.hasGpu) return [...inView].filter(({ error }) => !error);
    passTurn(own ?? (inTurn && inView.has(inTurn) && !inTurn.error ? inTurn : nextAfter(undefined)));
    return inTurn ? [inTurn] : [];
}

/** Does one frame's work, and says whether there is more. */
async function work(): Promise<boolean> {
    const playing = thoseToPlay();
    // What the visitor has chosen does not wait for the stills of the others.
    const due = playing[0] === chosen && chosen && !Preview.hasGpu ? [chosen] : all.filter((one) => inView.has(one));
    const next = due.find(({ isDrawn }) => !isDrawn) ?? playing.find(({ isOpen }) => !isOpen);
    for (const preview of all) {
        if (!playing.includes(preview) || (next && !Preview.hasGpu)) preview.pause();
        else if (preview.isDrawn && preview.play()) passTurn(nextAfter(inTurn));
    }
    if (next && performance.now() > scrolledAt + scrollingPause) await next.open(giveWay);
    return !!next || playing.length > 0;
}

/** Call it when a preview has been given another scene. */
export async function wake(): Promise<void> {
    if (isRunning) return;
    isRunning = true;
    do await new Promise(requestAnimationFrame);
    while (await work());
    isRunning = false;
}

/** `picture` is the part of the page that shows it. */
export function enlist(preview: Preview, picture: Element): void {
    all.push(preview);
    const look = (entries: IntersectionObserverEntry[]): void => {
        if (entries.at(-1)!.isIntersecting) {
            inView.add(preview);
        } else if (inView.delete(preview)) {
            preview.rest();
            preview.close();
        }
        void wake();
    };
    new IntersectionObserver(look, { threshold: 0.25 }).observe(picture);
}

/** The visitor wants to see this one, even while the rest are paused. */
export function choose(preview: Preview | undefined): void {
    chosen = preview;
    void wake();
}

export function isChosen(preview: Preview): boolean {
    return chosen === preview;
}

/** Whether previews play without being asked to. */
export function playsUnasked(): boolean {
    return !isPaused && !lessMotion.matches;
}

export function pauseAll(paused: boolean): void {
    isPaused = paused;
    choose(undefined);
}

addEventListener('scroll', () => (scrolledAt = performance.now()), { passive: true });
lessMotion.addEventListener('change', wake);
