// One picture in the catalogue. It rests on a legible frame, and from there plays one lap of its scene at a time.
import { Player, type Scene } from 'wordmatter';

const longestLap = 8; // seconds; a countdown would take minutes
const tick = 1 / 60; // seconds
const slice = 12; // milliseconds of simulation at a stretch, on the way to the resting frame

export class Preview {
    /** Known once any preview has opened. */
    static hasGpu = false;

    /** Whether the canvas shows the present scene. It keeps its last frame when the player has gone. */
    isDrawn = false;
    /** Why the scene cannot play, or else empty. */
    error = '';

    readonly #canvas: HTMLCanvasElement;
    readonly #changed: () => void;
    #scene: Scene = {};
    #player?: Player;
    #restingTime = 0;
    #hasWrapped = false;

    /** `changed` is called when `isDrawn` or `error` has. */
    constructor(canvas: HTMLCanvasElement, changed: () => void) {
        this.#canvas = canvas;
        this.#changed = changed;
    }

    set scene(scene: Scene) {
        this.#scene = scene;
        this.close();
        this.#settle(false, '');
    }

    get isOpen(): boolean {
        return !!this.#player;
    }

    /** Loads the effect and, the first time, draws the resting frame. It awaits `giveWay` between slices of work. */
    async open(giveWay: () => Promise<void>): Promise<void> {
        const player = (this.#player = new Player(this.#canvas, { paused: true, motion: 'always' }));
        const isWanted = (): boolean => player === this.#player;
        // A paused player that has never been sought would simulate its whole poster in one go.
        player.seek(0);
        await player.show({ ...this.#scene, set: { ...this.#scene.set, detail: Preview.hasGpu ? 'normal' : 'low' } });
        if (!isWanted()) return;
        Preview.hasGpu = player.device === 'gl';
        this.#restingTime = player.chapters.at(0)?.poster ?? 0;
        this.#hasWrapped = false;
        // While it is blank, the frames on the way are not drawn.
        player.blank = !this.isDrawn;
        for (let time = 0, until = 0; !this.isDrawn && time < this.#restingTime;) {
            if (performance.now() > until) {
                await giveWay();
                if (!isWanted()) return;
                until = performance.now() + slice;
            }
            player.seek((time = Math.min(time + tick, this.#restingTime)));
        }
        player.blank = false;
        this.#settle(true, player.error);
    }

    close(): void {
        this.#player?.destroy();
        this.#player = undefined;
    }

    pause(): void {
        this.#player?.pause();
    }

    /** Call it in each frame in which the preview should move. Says whether it has just come round to its rest. */
    play(): boolean {
        const player = this.#player;
        if (!player) return false;
        if (player.paused) player.play();
        if (player.time >= Math.min(player.length, longestLap)) {
            player.restart();
            this.#hasWrapped = true;
        }
        const hasComeRound = this.#hasWrapped && player.time >= this.#restingTime;
        if (hasComeRound) this.#hasWrapped = false;
        return hasComeRound;
    }

    /** Stops. If that is away from the resting frame, the frame is drawn again when it is next opened. */
    rest(): void {
        if (!this.#player || Math.abs(this.#player.time - this.#restingTime) < 0.2) return this.pause();
        this.close();
        this.#settle(false, '');
    }

    #settle(isDrawn: boolean, error: string): void {
        Object.assign(this, { isDrawn, error });
        this.#changed();
    }
}
