// The picture: a player that follows the draft, and shows at each time what an export would.
import { Player, type Chapter } from 'wordmatter';

import { byId, clamp, make } from '../dom';
import { documentOf, hasTitles, isSame, spoken, type Draft, type SceneDocument } from '../model/draft';
import type { Editor } from '../model/editor';
import { complain } from '../notices';
import { playable, show } from './playable';

const restBeforeReplay = 200; // milliseconds
const sliceTime = 70; // milliseconds of simulation between two looks at the pointer
const longestRunUp = 60; // seconds
const strides = [0.1, 2] as const; // seconds of the scene in one slice

const identified = (draft: Draft): SceneDocument => documentOf(draft, ({ id }) => id);

/** The keys of the scene file that differ. */
function changedKeys(before: Draft, after: Draft): string[] {
    const [a, b] = [before, after].map(identified);
    return Object.keys({ ...a, ...b }).filter((key) => !isSame(a[key], b[key]));
}

const playsOn = (keys: string[]): boolean => keys.every((key) => ['params', 'background', 'speed'].includes(key));

/** It fires `time` for each frame that plays, and `change` when anything else has changed. */
export class Preview extends EventTarget {
    readonly player: Player;
    readonly #editor: Editor;
    readonly #canvas = byId<HTMLCanvasElement>('picture');
    readonly #cover = byId<HTMLCanvasElement>('cover');

    #shown?: Draft;
    #isShowing = false;
    #playing: boolean;
    #time: number; // while paused or on the way there
    #isSeeking = false;
    #isScrubbing = false;
    #isMixed = false; // a change came in mid-play, so the state is not the one that playing from the start gives
    #reached = 0; // the player has checkpoints this far
    #stride: number = strides[0];
    #frame = 0;
    #delay?: number;
    #mending?: number;

    constructor(editor: Editor, time: number, playing: boolean) {
        super();
        this.#editor = editor;
        this.#time = time;
        this.#playing = playing;
        // The user's pointer is no part of an export, so the player listens to an element that gets none.
        this.player = new Player(this.#canvas, { exact: true, checkpoints: true, paused: true, surface: make('div') });
        this.player.seek(0);
        // Whether text is too small to read depends on the export's size, and is said then.
        this.player.addEventListener(
            'warning',
            ({ detail }) => /too small to read/.test(detail.message) || complain(detail.message),
        );
        editor.follow((draft) => {
            clearTimeout(this.#delay);
            clearTimeout(this.#mending);
            const canWait = editor.inGesture && this.#shown && !playsOn(changedKeys(this.#shown, draft));
            if (canWait) this.#delay = setTimeout(() => this.#follow(), restBeforeReplay);
            else void this.#follow();
        });
    }

    get length(): number {
        return this.player.length;
    }

    get time(): number {
        if (!this.#isRunning) return this.#time;
        return this.#shown?.scene.loop ? this.player.time % this.length : Math.min(this.player.time, this.length);
    }

    get playing(): boolean {
        return this.#playing;
    }

    /** Whether the picture is still behind the draft or the playhead. */
    get isBusy(): boolean {
        return this.#isSeeking || this.#isShowing;
    }

    /** Where each passage begins. A gesture has its own. */
    get chapters(): Chapter[] {
        const { pointer, events = [], speed = 1 } = this.#shown?.scene ?? {};
        const cues = events.filter((event) => 'cue' in event).sort((a, b) => a.t - b.t);
        const isPlanned =
            !this.#shown || hasTitles(this.#shown.scene) || (!Array.isArray(pointer) && cues.length === 0);
        if (isPlanned) return this.player.chapters;
        if (!(cues[0]?.t <= 0)) cues.unshift({ t: 0, cue: 0 });
        return cues.map(({ t, cue }, n) => {
            const [start, end] = [t / speed, n + 1 < cues.length ? cues[n + 1].t / speed : this.length];
            return { passage: Number(cue), start, poster: (start + end) / 2 };
        });
    }

    set playing(playing: boolean) {
        this.#time = this.time;
        this.#playing = playing;
        if (playing ? this.#time >= this.length : this.#isMixed) this.#replayTo(playing ? 0 : this.#time);
        this.#keepUp();
    }

    /** While this is set, the picture stays where it was sought. */
    set scrubbing(scrubbing: boolean) {
        this.#time = this.time;
        this.#isScrubbing = scrubbing;
        this.#keepUp();
    }

    /** It returns at once. A place that has not been simulated yet is reached in slices. */
    seek(time: number): void {
        if (!this.#shown) return;
        if (this.#isMixed) this.#forget();
        this.#time = clamp(time, 0, this.length);
        if (!this.#isSeeking) setTimeout(() => this.#approach());
        this.#isSeeking = true;
        this.#keepUp();
    }

    /** Goes to where this passage is wholly legible. */
    showPassage(passage: number): void {
        const chapter = this.chapters.find((each) => each.passage === passage) ?? this.chapters.at(0);
        this.#replayTo(chapter?.poster ?? 0);
    }

    // An exported loop has already gone round when it begins, unless titles leave its first frame empty.
    get #runUp(): number {
        const scene = this.#shown?.scene;
        return scene?.loop && !hasTitles(scene) && this.length <= longestRunUp ? this.length : 0;
    }

    get #isRunning(): boolean {
        return this.#playing && !!this.#shown && !this.#isSeeking && !this.#isScrubbing;
    }

    async #follow(): Promise<void> {
        if (this.#isShowing) return;
        this.#isShowing = true;
        this.#keepUp();
        for (let draft; (draft = this.#editor.draft) !== this.#shown;) {
            const [good, time] = [this.#shown, this.time];
            try {
                await this.#show(draft);
            } catch (error) {
                this.#shown = undefined;
                this.#time = time;
                if (good) this.#editor.withdrawTo(good);
                complain(error);
                if (!good) break;
            }
        }
        this.#isShowing = false;
        // A still takes up a new colour at once, but a new force only when it is simulated again.
        const mend = (): unknown => this.#isMixed && !this.#playing && this.#replayTo(this.#time);
        if (this.#editor.inGesture) this.#mending = setTimeout(mend, restBeforeReplay);
        else mend();
        this.#keepUp();
    }

    async #show(draft: Draft): Promise<void> {
        const before = this.#shown;
        const keys = before ? changedKeys(before, draft) : ['effect'];
        const scene = await playable(draft);
        const time = this.time;
        const passage = this.chapters.filter(({ start }) => start <= time).at(-1)?.passage ?? 0;
        if (!playsOn(keys)) this.#freeze();
        if (keys.length > 0) await show(this.player, scene, draft.files);
        this.#shown = draft;
        this.#isMixed ||= keys.some((key) => key !== 'background');

        const changed = (...some: string[]): boolean => some.some((key) => keys.includes(key));
        if (!before) {
            if (time > 0 || this.#playing) this.#replayTo(time);
            else this.showPassage(0);
        } else if (playsOn(keys)) {
            const sameMoment = (time * (before.scene.speed ?? 1)) / (draft.scene.speed ?? 1);
            // A new speed under fixed title times is another performance.
            if (this.#isSeeking || (this.player.time === 0 && time > 0)) this.#replayTo(sameMoment);
            else this.#time = sameMoment;
        } else if (this.#playing && changed('effect', 'preset', 'pointer', 'audio', 'seed')) {
            this.#replayTo(0);
        } else if (changed('text')) {
            const [was, now] = [before, draft].map(({ scene }) => spoken(scene.text));
            this.showPassage(now.findIndex((each, n) => !isSame(each, was[n])));
        } else if (changed('effect', 'preset', 'image', 'font', 'in', 'hold', 'out')) {
            this.showPassage(passage);
        } else {
            this.#replayTo(time);
        }
    }

    #forget(): void {
        this.#isMixed = false;
        this.#reached = 0;
        this.#stride = strides[0];
        this.player.restart();
    }

    // The frames on the way there are not for showing.
    #replayTo(time: number): void {
        this.#freeze();
        this.seek(time);
    }

    #freeze(): void {
        if (this.#cover.hidden) {
            Object.assign(this.#cover, { width: this.#canvas.width, height: this.#canvas.height, hidden: false });
            this.#cover.getContext('2d')!.drawImage(this.#canvas, 0, 0);
        }
    }

    #approach(): void {
        const { player } = this;
        const target = this.#runUp + this.#time;
        const known = Math.max(this.#reached, player.time <= target ? player.time : 0);
        const next = Math.min(target, known + this.#stride);
        const began = performance.now();
        player.blank = !this.#cover.hidden;
        player.seek(next);
        this.#reached = Math.max(this.#reached, next);
        if (next < target) {
            this.#stride = clamp(this.#stride * Math.min(sliceTime / (performance.now() - began), 2), ...strides);
            setTimeout(() => this.#approach());
            return;
        }
        this.#isSeeking = false;
        this.#cover.hidden = true;
        player.blank = false;
        this.#keepUp();
    }

    #keepUp(): void {
        cancelAnimationFrame(this.#frame);
        if (this.#isRunning) this.#frame = requestAnimationFrame(this.#watch);
        if (this.#isRunning === this.player.paused) this.player[this.#isRunning ? 'play' : 'pause']();
        byId('frame').setAttribute('aria-busy', String(this.isBusy));
        this.dispatchEvent(new Event('change'));
    }

    readonly #watch = (): void => {
        if (!this.#isMixed) this.#reached = Math.max(this.#reached, this.player.time);
        if (this.length > 0 && this.player.time >= this.length && !this.#shown?.scene.loop) return this.seek(0);
        this.#frame = requestAnimationFrame(this.#watch);
        this.dispatchEvent(new Event('time'));
    };
}
