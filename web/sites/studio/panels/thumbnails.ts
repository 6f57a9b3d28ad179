// Small pictures of drafts. Each is a still, which plays while the pointer or the keyboard's focus is on it. Only those
// that are in sight are drawn, and until then a tile shows the words in plain type.
import { make } from '../dom';
import { playable } from '../engine/playable';
import { Projector } from '../engine/projector';
import { endOf } from '../model/clips';
import { fileNamed, type Draft } from '../model/draft';
import { passagesOf } from '../model/passages';
import { hasFile, urlOf } from '../model/storage';
import { effectNamed, paramNamed } from '../model/table';

export interface Sketch {
    draft: Draft;
    /** Of the still, in seconds. By default it is when the first passage is legible. */
    time?: number;
}

const size = { width: 384, height: 216 };
const stride = 0.2; // seconds that are simulated at a stretch
const restBeforeRedrawing = 400; // milliseconds
const restBeforePlaying = 250;
const mostRemembered = 120;

const stills = new Map<string, string>();
const waiting = new Set<Thumbnail>();
const thumbnails = new WeakMap<Element, Thumbnail>();
let timer: number | undefined;
let isDrawing = false;

const sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) thumbnails.get(target)!.isInSight = isIntersecting;
    void drawWaiting();
});

// To typing, and for as long as the preview is catching up, a gesture is being recorded or lyrics are being timed.
async function giveWay(): Promise<void> {
    const mustWait = !!document.querySelector(
        '.recording, .tapping, main:not(:has(dialog[open])) #frame[aria-busy=true]',
    );
    await new Promise((resolve) => setTimeout(resolve, mustWait ? restBeforeRedrawing : 0));
    if (mustWait) await giveWay();
}

function stillOf({ draft, time }: Sketch, isWanted: () => boolean): Promise<Blob | null> {
    return Projector.with(draft, {}, async (projector) => {
        const end = time ?? projector.chapters[0].poster;
        for (let reached = 0; reached < end; projector.seek((reached = Math.min(reached + stride, end)))) {
            await giveWay();
            if (!isWanted()) return null;
        }
        const canvas = make('canvas', size);
        projector.draw(canvas.getContext('2d')!);
        return new Promise((resolve) => canvas.toBlob(resolve));
    });
}

// Each waits for a frame, so that a hidden tab does no work. Those of an open dialog come first.
async function drawWaiting(): Promise<void> {
    if (isDrawing) return;
    isDrawing = true;
    for (;;) {
        await new Promise(requestAnimationFrame);
        for (const each of waiting) if (!each.element.isConnected) waiting.delete(each);
        const due = timer === undefined ? [...waiting].filter(({ isInSight }) => isInSight) : [];
        const next = due.find(({ element }) => element.closest('dialog')) ?? due.at(0);
        if (!next) break;
        waiting.delete(next);
        await next.draw();
    }
    isDrawing = false;
}

export class Thumbnail {
    readonly #image = make('img', { alt: '', draggable: 'false' });
    readonly #words = make('span', { 'aria-hidden': 'true', dir: 'auto' });
    readonly element = make('span', { class: 'thumbnail' }, this.#words, this.#image);
    isInSight = false;
    #sketch?: Sketch;
    #key = '';
    #effect = '';
    #stop?: () => void;

    /** `tile` is what the user points at. */
    constructor(tile: HTMLElement) {
        tile.addEventListener('pointerenter', ({ pointerType }) => pointerType === 'mouse' && this.#play());
        tile.addEventListener('focusin', () => tile.matches(':focus-visible, :has(:focus-visible)') && this.#play());
        for (const type of ['pointerleave', 'focusout', 'click']) tile.addEventListener(type, () => this.#stop?.());
        thumbnails.set(this.element, this);
        sight.observe(this.element);
    }

    show(sketch: Sketch): void {
        this.#sketch = sketch;
        if (this.#key === (this.#key = JSON.stringify(sketch))) return;
        const known = stills.get(this.#key);
        waiting.delete(this);
        if (known) return void (this.#image.src = known);
        this.#showPlainly(sketch.draft);
        waiting.add(this);
        // The picker has just been asked for. Any other tile changes because the user is typing.
        if (this.element.closest('dialog')) return void drawWaiting();
        clearTimeout(timer);
        timer = setTimeout(() => {
            timer = undefined;
            void drawWaiting();
        }, restBeforeRedrawing);
    }

    async draw(): Promise<void> {
        const key = this.#key;
        const isWanted = (): boolean => key === this.#key && this.isInSight;
        // An effect may refuse what another plays. It says why when it is chosen.
        const still = stills.has(key) ? null : await stillOf(this.#sketch!, isWanted).catch(() => null);
        if (still) stills.set(key, URL.createObjectURL(still));
        for (const [old, address] of [...stills].slice(0, -mostRemembered)) {
            URL.revokeObjectURL(address);
            stills.delete(old);
        }
        if (key !== this.#key) return;
        if (stills.has(key)) this.#image.src = stills.get(key)!;
        else if (!this.isInSight) waiting.add(this);
    }

    #showPlainly(draft: Draft): void {
        const [layer] = draft.scene.layers;
        const effect = effectNamed(layer.effect);
        // While words are typed, the last picture does better than none. One of another effect does not.
        if (this.element.closest('dialog') || this.#effect !== (this.#effect = layer.effect))
            this.#image.removeAttribute('src');
        this.#words.textContent = layer.image
            ? ''
            : passagesOf(draft, layer)[0].replace(/^(?=.{29})(.{1,27}(?=\s)|.{27}).*/su, '$1…');
        const logo = fileNamed(draft, layer.image);
        this.#words.style.background =
            logo && hasFile(logo) ? `url(${urlOf(logo)}) center / contain no-repeat content-box` : '';
        this.#words.style.font = `${effect.font_weight} 1em/1.1 "${effect.font}"`;
        this.#words.style.color = `color-mix(in srgb, ${paramNamed([effect], 'accent')!.default} 40%, #ddd)`;
    }

    #play(): void {
        this.#stop?.();
        if (matchMedia('(prefers-reduced-motion)').matches) return;
        const canvas = make('canvas', size);
        const projector = new Projector();
        let [isStopped, last] = [false, 0];
        const step = (now: number): void => {
            if (isStopped || !this.isInSight) return projector.close();
            const end = Math.min(
                projector.length,
                Math.max(...projector.layers.flatMap(({ clips }) => clips.map(endOf))),
            );
            if (projector.time >= end) projector.seek(0);
            else projector.advance(Math.min((now - (last || now)) / 1000, 0.1));
            last = now;
            projector.draw(canvas.getContext('2d')!);
            if (!canvas.isConnected) this.element.append(canvas);
            requestAnimationFrame(step);
        };
        const start = async (): Promise<void> => {
            await projector.show(await playable(this.#sketch!.draft));
            requestAnimationFrame(step);
        };
        const starting = setTimeout(() => start().catch(() => {}), restBeforePlaying);
        this.#stop = () => {
            clearTimeout(starting);
            isStopped = true;
            canvas.remove();
        };
    }
}
