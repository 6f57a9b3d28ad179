// Decides what the visitor sees and can reach: the canvas or the real text, the links, and the pause button.
import { closest } from '../engine/flat_tree';
import type { Player } from '../player/player';
import type { Scene } from '../scene';
import type { Reflected } from './attributes';
import { fillOwner } from './colours';
import type { Run } from './content';
import { controls, Links } from './links';
import { PauseButton } from './pause_button';
import type { Shadow } from './shadow';
import { controlRound } from './triggers';

type Host = HTMLElement & Reflected;

interface State {
    /** None until it is ready, and after an error. */
    player?: Player;
    /** Of an inline element's canvas, in CSS pixels from its anchor. */
    frame?: DOMRect;
    passages: Run[][];
    pointer?: Scene['pointer'];
    isOnPage?: boolean;
    isOverlay?: boolean;
    isClear?: boolean;
    isResting?: boolean;
}

export class Presentation {
    readonly #host: Host;
    readonly #shadow: Shadow;
    readonly #links: Links;
    readonly #button: PauseButton;
    readonly #state: State = { passages: [] };
    #isPausedByVisitor = false;
    #fills: Element[] = []; // whose backgrounds are painted through its text
    #needsStandIns = false;

    constructor(host: Host, shadow: Shadow) {
        this.#host = host;
        this.#shadow = shadow;
        this.#links = new Links(host, shadow.links);
        this.#button = new PauseButton(host, shadow.button, () => this.pause(!this.#isPausedByVisitor));
        // Nothing tells when the engine has moved its letters, so they are looked for whenever a link may be wanted.
        for (const type of ['pointermove', 'pointerdown', 'focusin', 'focusout'])
            host.addEventListener(type, () => this.placeLinks(), { passive: true });
    }

    /** As the visitor has asked. */
    pause(isPaused: boolean): void {
        this.#host.paused = this.#isPausedByVisitor = isPaused;
    }

    update(changes: Partial<State> = {}): void {
        const [host, { frame, words, text, slot, button }] = [this.#host, this.#shadow];
        const state = Object.assign(this.#state, changes);
        this.#isPausedByVisitor &&= host.paused;
        if (changes.passages) {
            const styled = new Set([host, ...changes.passages.flat().map(({ parent }) => parent)]);
            this.#fills = [...styled].flatMap((element) => fillOwner(element) ?? []);
            const { x = 0, y = 0, width, height } = state.frame ?? {};
            frame.style.cssText = width ? `width:${width}px;height:${height}px;transform:translate(${x}px,${y}px)` : '';
        }

        // A line of text must stay legible, so it is the real one that waits for a trigger or sits out a pause.
        const isShowing = !!state.player && !(host.inline && (state.isResting || this.#isPausedByVisitor));
        const passages = [...(host.hasChildNodes() ? host : slot).children].filter((child) =>
            child.matches('[data-passage], p, div'),
        );
        const isRotating = host.inline && passages.length > 1;
        const isUnseen = !host.inline || isRotating || this.#fills.length > 0;
        for (const part of [frame, words]) {
            part.classList.toggle('showing', isShowing);
            part.classList.toggle('on-page', !!state.isOnPage);
        }
        text.classList.toggle('rotating', isRotating);
        text.classList.toggle('unseen', isUnseen);
        text.classList.toggle('filled', this.#fills.length > 0);
        this.#needsStandIns =
            isShowing &&
            isUnseen &&
            !state.isClear &&
            state.passages.flat().some(({ parent }) => closest(parent, controls));
        this.placeLinks();

        if (this.#takesKeys) words.tabIndex = 0;
        else words.removeAttribute('tabindex');
        const hasButton = this.#movesByItself && (!host.paused || this.#isPausedByVisitor);
        this.#button.show(host.inline ? frame : host.shadowRoot!, hasButton, this.#isPausedByVisitor);
        // The line's own colour may be transparent, under a gradient.
        button.classList.toggle('plain', this.#fills.length > 0);
    }

    placeLinks(): void {
        if (this.#needsStandIns) this.#links.place(this.#state.passages, this.#state.player!.letters);
        else this.#links.place([], []);
    }

    get #takesKeys(): boolean {
        const { inline, trigger } = this.#host;
        const { player, isOverlay, isClear, pointer, passages } = this.#state;
        if (!player || isOverlay || (isClear && passages.length === 0)) return false;
        if (controlRound(this.#host) || closest(this.#host, '[aria-hidden=true]')) return false;
        return trigger === 'click' || (!inline && (trigger === 'hover' || !/^(auto|none)$/.test(String(pointer))));
    }

    // The visitor can already stop one that follows a medium or a trigger, and a broadcast has no visitor.
    get #movesByItself(): boolean {
        const { motion, trigger, for: medium } = this.#host;
        const isBroadcast = motion === 'always' || 'obsstudio' in globalThis;
        return (
            !!this.#state.player &&
            !this.#state.isClear &&
            !isBroadcast &&
            medium === null &&
            (trigger ?? 'view') === 'view'
        );
    }
}
