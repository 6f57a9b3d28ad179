// Small pictures of drafts. Each is a still, which plays while the pointer or the keyboard's focus is on it.
import { Player } from 'wordmatter';

import { make } from '../dom';
import type { Draft } from '../model/draft';
import { playable, show, withHiddenPlayer } from '../stage/playable';

const size = [320, 180]; // CSS pixels; the picture is scaled down from this
const underWay = 0.35; // of the performance: the words have begun to move, and presets differ in more than colour
const stride = 0.2; // seconds that are simulated at a stretch
const restBeforeRedrawing = 500; // milliseconds
const restBeforePlaying = 250;
const mostRemembered = 60;

const stills = new Map<string, Blob>();
const waiting = new Set<Thumbnail>();
let timer: number | undefined;
let isDrawing = false;

// To typing and the preview, and for as long as a gesture is being recorded.
async function giveWay(): Promise<void> {
    const isRecording = document.body.classList.contains('recording');
    await new Promise((resolve) => setTimeout(resolve, isRecording ? restBeforeRedrawing : 0));
    if (isRecording) await giveWay();
}

async function stillOf(draft: Draft, isWanted: () => boolean): Promise<Blob | undefined> {
    const scene = await playable(draft);
    return withHiddenPlayer(size, { exact: true }, async (player) => {
        player.seek(0);
        await show(player, scene, draft.files);
        const time = Math.max(player.chapters.at(0)?.poster ?? 0, underWay * player.length);
        for (let reached = 0; reached < time; player.seek((reached = Math.min(reached + stride, time)))) {
            await giveWay();
            if (!isWanted()) return undefined;
        }
        return player.snapshot();
    });
}

// Each waits for a frame, so that a hidden tab does no work.
async function drawWaiting(): Promise<void> {
    if (isDrawing) return;
    isDrawing = true;
    for (const thumbnail of waiting) {
        await new Promise(requestAnimationFrame);
        if (timer !== undefined) break;
        waiting.delete(thumbnail);
        await thumbnail.draw();
    }
    isDrawing = false;
}

function drawSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
        timer = undefined;
        void drawWaiting();
    }, restBeforeRedrawing);
}

export class Thumbnail {
    readonly #image = make('img', { alt: '', draggable: 'false' });
    readonly element = make('span', { class: 'thumbnail' }, this.#image);
    #draft?: Draft;
    #key = '';
    #stop?: () => void;

    /** `tile` is what the user points at. */
    constructor(tile: HTMLElement) {
        tile.addEventListener('pointerenter', ({ pointerType }) => pointerType === 'mouse' && this.#play());
        tile.addEventListener('focusin', () => tile.querySelector(':focus-visible') && this.#play());
        for (const type of ['pointerleave', 'focusout', 'change']) tile.addEventListener(type, () => this.#stop?.());
    }

    set draft(draft: Draft) {
        this.#draft = draft;
        if (this.#key === (this.#key = JSON.stringify(draft))) return;
        if (stills.has(this.#key)) {
            void this.draw();
        } else {
            waiting.add(this);
            drawSoon();
        }
    }

    async draw(): Promise<void> {
        const key = this.#key;
        if (!this.element.isConnected && !stills.has(key)) return;
        // An effect may refuse what another plays. It says why when it is chosen.
        const still =
            stills.get(key) ??
            (await stillOf(this.#draft!, () => key === this.#key && this.element.isConnected).catch(() => undefined));
        if (!still) return;
        stills.set(key, still);
        if (stills.size > mostRemembered) stills.delete(stills.keys().next().value!);
        if (key !== this.#key) return;
        URL.revokeObjectURL(this.#image.src);
        this.#image.src = URL.createObjectURL(still);
    }

    #play(): void {
        this.#stop?.();
        if (matchMedia('(prefers-reduced-motion)').matches) return;
        const canvas = make('canvas');
        let player: Player | undefined;
        const starting = setTimeout(() => {
            const scale = this.element.clientWidth / size[0];
            Object.assign(canvas.style, { width: `${size[0]}px`, height: `${size[1]}px`, scale });
            player = new Player(this.element.appendChild(canvas), { exact: true, surface: make('div') });
            playable(this.#draft!).then((scene) => player?.show(scene), this.#stop);
        }, restBeforePlaying);
        this.#stop = () => {
            clearTimeout(starting);
            player?.destroy();
            canvas.remove();
            player = undefined;
        };
    }
}
