// What sets an element going: coming into view, a hover, a click, or scrolling.
import { closest } from '../engine/flat_tree';
import type { Player } from '../player/player';
import type { Trigger } from '../scene';
import { ScrollClock } from './scroll_clock';

const triggers: Trigger[] = ['view', 'hover', 'click', 'scroll'];

/** The link or the button that an element is the label of. */
export const controlRound = (host: Element): HTMLElement | undefined =>
    closest(host, 'a[href], button, label, summary, [role=button], [role=link]');

export function triggerOf(host: Element): Trigger {
    const trigger = (host.getAttribute('trigger') ?? 'view') as Trigger;
    if (triggers.includes(trigger)) return trigger;
    throw new Error(`trigger: ${JSON.stringify(trigger)} is not a choice; use view, hover, click or scroll`);
}

// A hover or a click turns it on. When that ends, its words leave and it rests again.
class Switch {
    /** It waits to be set going, and shows its words at rest. */
    isResting = true;

    readonly #player: Player;
    readonly #changed: () => void;
    #isOn = false;
    #wasLetGo = false; // since it last began

    /** `changed` is called when `isResting` has. It lasts until the signal. */
    constructor(host: Element, trigger: 'hover' | 'click', player: Player, signal: AbortSignal, changed: () => void) {
        this.#player = player;
        this.#changed = changed;
        const target = controlRound(host) ?? host;
        const on = (type: string, act: (event: Event) => void): void => target.addEventListener(type, act, { signal });
        if (trigger === 'hover') {
            on('pointerenter', () => this.turn(true));
            on('pointerleave', () => this.turn(false));
            // Focus stands in for hovering only where it came by the keyboard.
            on('focusin', (event) => (event.composedPath()[0] as Element).matches(':focus-visible') && this.turn(true));
            on('focusout', () => target.matches(':hover') || this.turn(false));
        } else {
            on('click', () => this.turn(!this.#isOn));
            on('keydown', (event) => {
                // A link or a button turns the key into a click by itself.
                const isOurs = target === host && (event.composedPath()[0] as Element).matches('.words');
                if (isOurs && (event as KeyboardEvent).key === 'Enter') this.turn(!this.#isOn);
            });
        }
        player.addEventListener('ended', () => this.#end(), { signal });
        signal.addEventListener('abort', () => (player.leaving = false));
    }

    turn(on: boolean): void {
        this.#isOn = on;
        this.#player.leaving = !on && !this.isResting;
        if (this.isResting) {
            if (on) this.#rest(false);
        } else if (!on) {
            this.#wasLetGo = true;
            if (this.#player.isStill) this.#end();
        }
    }

    // A visitor who came back while it was leaving sees it arrive again.
    #end(): void {
        if (this.#isOn && this.#wasLetGo) this.#player.restart();
        else this.#rest(true);
        this.#wasLetGo = false;
    }

    #rest(isResting: boolean): void {
        this.isResting = isResting;
        if (isResting) this.#isOn = this.#player.leaving = false;
        this.#changed();
    }
}

export class Triggers {
    /** For `scroll`. */
    clock?: ScrollClock;

    readonly #host: Element;
    readonly #player: Player;
    readonly #changed: () => void;
    #trigger: Trigger = 'view';
    #switch?: Switch;
    #life?: AbortController;

    /** `changed` is called when `isResting` has. */
    constructor(host: Element, player: Player, changed: () => void) {
        this.#host = host;
        this.#player = player;
        this.#changed = changed;
    }

    get isResting(): boolean {
        return !!this.#switch?.isResting;
    }

    follow(trigger: Trigger): void {
        if (trigger === this.#trigger) return;
        this.#trigger = trigger;
        this.destroy();
        const { signal } = (this.#life = new AbortController());
        const isSwitched = trigger === 'hover' || trigger === 'click';
        this.#switch = isSwitched ? new Switch(this.#host, trigger, this.#player, signal, this.#changed) : undefined;
        this.clock = trigger === 'scroll' ? new ScrollClock(this.#host, this.#player, signal) : undefined;
        this.#player.scrubbing = trigger === 'scroll';
    }

    /** As a hover or a click would. */
    start(): void {
        this.#switch?.turn(true);
    }

    destroy(): void {
        this.#life?.abort();
    }
}
