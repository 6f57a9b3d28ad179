// The picture: it follows the draft, and shows at each time what an export would.
import { byId, clamp } from '../dom';
import { internals } from '../engine/core';
import { playable, type Playable } from '../engine/playable';
import { Projector } from '../engine/projector';
import { footageOf, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { complain } from '../notices';
import { changedKeys, destination, earliestFor, holdsAt, posterOf } from './destination';
import { FootagePlayer } from './footage_player';

const restBeforeReplay = 200; // milliseconds
const sliceTime = 40; // milliseconds of simulation between two looks at the pointer
const strides = [0.05, 30] as const; // seconds of the scene in one slice
const longestStep = 0.1; // seconds
const longestLag = 1; // seconds behind the video, past which that is held back
const largestSide = 4096; // pixels

const playsOn = (keys: string[]): boolean => keys.every((key) => ['params', 'background', 'speed'].includes(key));

/** It fires `time` for each frame that plays, and `change` when anything else has changed. */
export class Preview extends EventTarget {
    readonly projector: Projector;
    readonly #editor: Editor;
    readonly #pen = byId<HTMLCanvasElement>('picture').getContext('2d')!;
    readonly #footage = new FootagePlayer(() => this.#takeUpFootage());
    readonly #governor = new internals.Governor();
    readonly #warned = new Set<string>();

    #shown?: Draft;
    #given?: Playable;
    #isStale = true; // the draft, or the files that it has, may have changed
    #isShowing = false;
    #playing: boolean;
    #isHeard = false;
    #time: number; // while paused or on the way there
    #isSeeking = false;
    #isScrubbing = false;
    #isMixed = false; // a change came in mid-play, so the state is not the one that playing from the start gives
    #isRunIn = false; // a loop has had the laps that come before an export's first frame
    #reached = 0; // the projector has checkpoints this far
    #stride: number = strides[0];
    #frame = 0;
    #lastFrame?: number;
    #delay?: number;

    constructor(editor: Editor, time: number, playing: boolean) {
        super();
        this.#editor = editor;
        this.#time = time;
        this.#playing = playing;
        const lost = (): void => {
            [this.#time, this.#shown, this.#isStale] = [this.time, undefined, true];
            void this.#follow();
        };
        // Whether text is too small to read depends on the export's size, and is said then.
        const warn = (words: string): void => {
            if (!/too small to read/.test(words) && !this.#warned.has(words)) complain(words);
            this.#warned.add(words);
        };
        this.projector = new Projector({ checkpoints: true, lost, warn });
        editor.follow((draft) => {
            this.#isStale = true;
            this.#delay = void clearTimeout(this.#delay);
            // Typing waits for a pause. A drag shows as often as the simulation can get back to the playhead.
            const isTyping = editor.inGesture && document.activeElement instanceof HTMLTextAreaElement;
            if (isTyping && draft !== this.#shown) this.#delay = setTimeout(this.#followLate, restBeforeReplay);
            else if (!editor.inGesture || !this.#isSeeking) void this.#follow();
            byId('frame').ariaBusy = 'true';
        });
        new ResizeObserver(() => this.isBusy || this.#draw()).observe(byId('frame'));
        // A hidden tab gets no frames, and its sound would run on without them.
        document.addEventListener('visibilitychange', () => {
            if (document.hidden && this.#footage.isThere) this.playing = false;
            this.projector.track?.follow();
        });
    }

    /** The draft that the picture and the projector's times are of. */
    get shown(): Draft | undefined {
        return this.#shown;
    }

    get length(): number {
        return this.projector.length;
    }

    get time(): number {
        if (!this.#isRunning) return this.#time;
        const { time } = this.projector;
        return this.#shown?.scene.loop ? time % this.length : Math.min(time, this.length);
    }

    /** Whether a song, the video or an effect has one, even if the scene is muted. */
    get hasSound(): boolean {
        const draft = this.#editor.draft;
        return !!draft.scene.audio || !!footageOf(draft)?.video?.hasSound || this.projector.hasSound;
    }

    get playing(): boolean {
        return this.#playing;
    }

    /** Whether the picture is still behind the draft or the playhead. */
    get isBusy(): boolean {
        return this.#isSeeking || this.#isShowing || this.#isStale || (!this.#isRunning && this.#footage.isBusy);
    }

    set playing(playing: boolean) {
        this.#time = this.time;
        this.#playing = playing;
        if (playing && this.#time >= this.length) this.seek(0);
        // A later lap of a loop is not quite the one that is exported.
        else if (!playing && (this.#isMixed || this.projector.time > this.length)) this.seek(this.#time);
        if (!playing) this.#footage.seek(this.#time);
        if (!playing && this.#lacksRunIn) void this.#follow();
        if (!playing && !this.isBusy) this.#draw();
        this.#keepUp();
    }

    set heard(heard: boolean) {
        this.#isHeard = heard;
        if (heard) internals.wakeSpeaker();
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
        this.#time = clamp(time, 0, this.length);
        this.#footage.seek(this.#time);
        if (!this.#isSeeking) setTimeout(() => this.#approach());
        this.#isSeeking = true;
        this.#keepUp();
    }

    /** Pauses. Play that is stopped between words goes to where some are legible, unless there is a video to show. */
    rest(): void {
        const { projector, time, playing } = this;
        this.playing = false;
        if (!playing || !this.#shown || this.#footage.isThere) return;
        if (!projector.layers.some(({ clips }) => clips.some((clip) => holdsAt(clip, time))))
            this.seek(posterOf(this.#shown, 0, projector, 0));
    }

    /** What shows, with any footage under it. */
    snapshot(): HTMLCanvasElement {
        const { width, height } = this.#pen.canvas;
        const copy = Object.assign(document.createElement('canvas'), { width, height });
        const [pen, footage] = [copy.getContext('2d')!, this.#footage.pixels(width, height)];
        if (footage) pen.putImageData(footage, 0, 0);
        pen.drawImage(this.#pen.canvas, 0, 0);
        return copy;
    }

    get #isRunning(): boolean {
        return this.#playing && !!this.#shown && !this.#isSeeking && !this.#isScrubbing;
    }

    // Running a loop in takes seconds, so it waits for the end of a drag or a run of typing.
    get #lacksRunIn(): boolean {
        return !!this.#shown?.scene.loop && !this.#isRunIn && !this.#editor.inGesture;
    }

    readonly #followLate = (): void => {
        this.#delay = undefined;
        void this.#follow();
    };

    async #follow(): Promise<void> {
        if (this.#isShowing) return;
        this.#isShowing = true;
        this.#keepUp();
        while (this.#isStale || this.#lacksRunIn) {
            const [good, draft, time] = [this.#shown, this.#editor.draft, this.time];
            this.#isStale = false;
            try {
                await this.#show(draft);
            } catch (error) {
                [this.#shown, this.#time] = [undefined, time];
                if (good && good !== draft) this.#editor.withdrawTo(good);
                complain(error);
            }
        }
        this.#isShowing = false;
        // A still takes up a new colour at once, but a new force only when it is simulated again.
        if (this.#isMixed && !this.#playing && !this.#editor.inGesture) this.seek(this.#time);
        this.#keepUp();
    }

    async #show(draft: Draft): Promise<void> {
        const { projector } = this;
        const given = await playable(draft);
        const before = this.#shown;
        const keys = before ? changedKeys(this.#given!.scene, given.scene) : ['effect'];
        const runsIn = !!draft.scene.loop && !this.#editor.inGesture && (keys.length > 0 || !this.#isRunIn);
        const isChanged = keys.length > 0 || runsIn;
        // The page must have a turn to say why it is about to stand still.
        byId('frame').classList.toggle('running-in', runsIn);
        if (runsIn) await new Promise((resolve) => setTimeout(resolve, restBeforeReplay / 4));
        const time = this.time;
        if (isChanged) await projector.show(given, runsIn).finally(() => byId('frame').classList.remove('running-in'));
        [this.#shown, this.#given] = [draft, given];
        this.#footage.asset = footageOf(draft);
        if (!isChanged) return this.#isRunning ? undefined : this.#footage.seek(time);

        const isReopened = projector.time === 0;
        [this.#isRunIn, this.#isMixed] = [
            runsIn,
            !isReopened && (this.#isMixed || keys.some((key) => key !== 'background')),
        ];
        if (isReopened) [this.#reached, this.#stride] = [0, strides[0]];
        const { index } = this.#editor;
        if (!before) return this.seek(time > 0 || this.#playing ? time : posterOf(draft, index, projector, 0));
        if (!playsOn(keys))
            return this.seek(destination([before, draft], index, projector, { time, playing: this.#playing }));

        this.#time = (time * (before.scene.speed ?? 1)) / (draft.scene.speed ?? 1);
        if (isReopened || this.#isSeeking) return this.seek(this.#time);
        if (this.#isRunning) return;
        projector.showChanges();
        this.#draw();
    }

    #approach(): void {
        const { projector } = this;
        if (this.#isMixed) {
            [this.#isMixed, this.#reached, this.#stride] = [false, 0, strides[0]];
            projector.restart();
        }
        const target = this.#time;
        const earliest = this.#shown ? earliestFor(this.#shown, projector, target) : target;
        const known = Math.max(earliest || this.#reached, projector.time <= target ? projector.time : 0);
        const next = Math.min(target, known + this.#stride);
        const began = performance.now();
        projector.seek(next);
        if (earliest === 0) this.#reached = Math.max(this.#reached, next);
        if (next < target) {
            this.#stride = clamp(this.#stride * Math.min(sliceTime / (performance.now() - began), 2), ...strides);
            setTimeout(() => this.#approach());
            return;
        }
        // The next place may cost far more than this one did.
        this.#stride = Math.min(this.#stride, 8 * strides[0]);
        this.#isSeeking = false;
        this.#draw();
        this.#keepUp();
        if (this.#isStale && this.#delay === undefined) void this.#follow();
    }

    #takeUpFootage(): void {
        if (this.projector.seesFootage && !this.isBusy) this.#draw();
        this.#keepUp();
    }

    #draw(scale = 1): void {
        const { canvas } = this.#pen;
        const shown = [canvas.clientWidth, canvas.clientHeight];
        const ratio = Math.min(Math.min(devicePixelRatio, 2) * scale, largestSide / Math.max(...shown));
        const [width, height] = shown.map((side) => Math.max(Math.round(side * ratio), 1));
        if (!this.projector.isOpen) return;
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        this.projector.draw(this.#pen, this.projector.seesFootage ? this.#footage.pixels(width, height) : undefined);
    }

    #keepUp(): void {
        const { mute, audio } = this.#shown?.scene ?? {};
        cancelAnimationFrame(this.#frame);
        if (this.#isRunning) this.#frame = requestAnimationFrame(this.#step);
        else this.projector.track?.follow();
        if (!this.#isRunning) this.#lastFrame = undefined;
        this.#footage.element.muted = !this.#isHeard || !!mute || !!audio;
        this.#footage.setPlaying(this.#isRunning);
        byId('frame').setAttribute('aria-busy', String(this.isBusy));
        this.dispatchEvent(new Event('change'));
    }

    readonly #step = (now: number): void => {
        const { projector, time } = this;
        const { loop, mute, audio } = this.#shown?.scene ?? {};
        const elapsed = (now - (this.#lastFrame ?? now)) / 1000;
        this.#lastFrame = now;
        if (elapsed > 0) this.#governor.see(elapsed);
        const hasClock = this.#footage.isThere;
        const ahead = hasClock ? this.#footage.leadOver(time) : Math.min(elapsed, longestStep);
        if (Math.abs(ahead) > longestLag) this.#footage.seek(time);
        else if (ahead > longestStep) projector.seek(projector.time + ahead);
        else if (ahead > 0) {
            const sounds = projector.advance(ahead);
            if (this.#isHeard && !mute && !audio && !hasClock) sounds.forEach(internals.sound);
        }
        if (projector.time >= this.length && !loop) return this.seek(0);
        if (this.time < time) this.#footage.seek(this.time);
        if (!this.#isMixed && !hasClock) this.#reached = Math.max(this.#reached, projector.time);

        projector.track?.follow(this.#isHeard && !mute ? this.time : undefined);
        this.#draw(this.#governor.scale);
        this.#frame = requestAnimationFrame(this.#step);
        this.dispatchEvent(new Event('time'));
    };
}
