// The draft, with those before and after it, and whoever follows it.
import { isSame, withLayer, type Draft, type Layer } from './draft';

export interface History {
    past: Draft[];
    present: Draft;
    future: Draft[];
}

const mostSteps = 200;

export class Editor {
    #history: History;
    #layer = 0;
    #gesture?: string;
    #before?: History; // as it was until the last edit
    readonly #followers: ((draft: Draft) => void)[] = [];

    constructor(history: History) {
        this.#history = history;
    }

    get history(): History {
        return this.#history;
    }

    get draft(): Draft {
        return this.#history.present;
    }

    /** The place of the layer that the panels show. Choosing one is no step in the history. */
    get index(): number {
        return Math.min(this.#layer, this.draft.scene.layers.length - 1);
    }

    get layer(): Layer {
        return this.draft.scene.layers[this.index];
    }

    choose(index: number): void {
        const isNew = index !== this.index;
        this.#layer = index;
        if (isNew) this.refresh();
    }

    /** Calls the followers, after a change that is not the draft's own. */
    refresh(): void {
        this.#become(this.#history, this.#gesture);
    }

    /** Changes the chosen layer's keys. */
    editLayer(keys: Partial<Layer>, gesture?: string): void {
        this.edit(withLayer(this.draft, this.index, keys), gesture);
    }

    /** Whether a drag or a run of typing is going on. */
    get inGesture(): boolean {
        return this.#gesture !== undefined;
    }

    /** It is called now, after each change or choice of a layer, and when a gesture ends. */
    follow(follower: (draft: Draft) => void): void {
        this.#followers.push(follower);
        follower(this.draft);
    }

    /** Edits that name one gesture are one step to undo, until it ends. */
    edit(present: Draft, gesture?: string): void {
        if (isSame(present, this.draft)) return;
        const { past } = this.#history;
        const goesOn = gesture !== undefined && gesture === this.#gesture;
        this.#before = this.#history;
        this.#become({ past: goesOn ? past : [...past, this.draft].slice(-mostSteps), present, future: [] }, gesture);
    }

    endGesture(): void {
        if (this.inGesture) this.#become(this.#history);
    }

    undo(): void {
        const { past, present, future } = this.#history;
        if (past.length > 0)
            this.#become({ past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] });
    }

    redo(): void {
        const { past, present, future } = this.#history;
        if (future.length > 0) this.#become({ past: [...past, present], present: future[0], future: future.slice(1) });
    }

    /** Goes back to a draft that the engine has played, as if what it refused had never been done. */
    withdrawTo(good: Draft): void {
        const before = this.#before;
        const past = this.#history.past.slice(0, this.#history.past.at(-1) === good ? -1 : undefined);
        this.#become(before?.present === good ? before : { past, present: good, future: [] });
    }

    #become(history: History, gesture?: string): void {
        this.#history = history;
        this.#gesture = gesture;
        for (const follower of this.#followers) follower(this.draft);
    }
}
