// <word-matter>: makes a scene of its content, attributes and style, and has a player show it.
import type { EffectName, Params } from '../effects';
import { nameOf } from '../engine/download';
import { loadEngine, type Engine } from '../engine/engine';
import { fontName } from '../engine/fonts';
import { fetchScene } from '../player/files';
import { Player } from '../player/player';
import type { DeviceName, EventMap, Motion, PointerMode, Readings, Scene } from '../scene';
import { flags, isForeign, isOn, readAttributes, reflected } from './attributes';
import { Messages, type SayOptions } from './messages';
import { contentFor, passagesOf } from './passages';
import { buildShadow } from './shadow';
import { paramsFromCss, Theme } from './theme';

const usualEffect: EffectName = 'dissolution';
const events: (keyof EventMap)[] = [
    'ready',
    'passage',
    'finale',
    'ended',
    'beat',
    'achievement',
    'accent',
    'warning',
    'error',
];
const properties = ['text', 'params', 'scene', ...flags, ...reflected];

// So that a server can import this.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

function passagesIn(text: Scene['text']): string[] {
    return [text ?? []].flat().map((passage) => String((passage as { text?: string } | null)?.text ?? passage));
}

export class WordMatterElement extends Base {
    readonly #shadow = buildShadow(this);
    readonly #theme = new Theme(this.#shadow.probes, () => this.#update());
    readonly #changes = new MutationObserver((records) => {
        const isOurs = ({ target, attributeName }: MutationRecord): boolean =>
            target !== this || !attributeName || !isForeign(attributeName);
        if (records.some(isOurs)) this.#update();
    });

    // Each reflects its attribute.
    declare effect: EffectName | null;
    declare preset: string | null;
    declare src: string | null;
    declare pointer: PointerMode | null;
    declare seed: string | number | null;
    declare speed: string | number | null;
    declare background: string | null;
    declare image: string | null;
    declare audio: string | null;
    declare duration: string | number | null;
    declare in: string | number | null;
    declare hold: string | number | null;
    declare out: string | number | null;
    declare device: DeviceName | null;
    declare motion: Motion | null;
    declare paused: boolean;
    declare sound: boolean;
    declare loop: boolean;
    /** It is clear, and does no work, while it has nothing to `say`. */
    declare standby: boolean;

    static {
        for (const name of reflected) {
            Object.defineProperty(this.prototype, name, {
                get(this: Element) {
                    return this.getAttribute(name);
                },
                set(this: Element, value: unknown) {
                    if (value === null || value === undefined) this.removeAttribute(name);
                    else this.setAttribute(name, String(value));
                },
            });
        }
        for (const name of flags) {
            Object.defineProperty(this.prototype, name, {
                get(this: Element) {
                    return isOn(this, name);
                },
                set(this: WordMatterElement, on: unknown) {
                    // A framework may pass the empty text of a bare attribute.
                    if (on || on === '') this.setAttribute(name, '');
                    else this.removeAttribute(name);
                    this.#obeyFlags();
                },
            });
        }
    }

    readonly #messages = new Messages(() => this.#update());
    #hasSpoken = false;
    #stillMessage?: number; // the timer that ends one which has no motion to end it
    #player?: Player;
    #scene?: Scene;
    #params: Params = {};
    #file?: { src: string; scene: Promise<Scene>; arrived?: Scene };
    #shown = ''; // the last scene that the player was given, as JSON
    #updates = 0;

    connectedCallback(): void {
        // Properties that were set before the element was defined hide its own.
        const self = this as Record<string, unknown>;
        for (const name of properties.filter((property) => Object.hasOwn(this, property))) {
            const value = self[name];
            delete self[name];
            self[name] = value;
        }
        if (this.#player || !this.isConnected) return;

        const { canvas, words } = this.#shadow;
        const player = (this.#player = new Player(canvas, {
            surface: this,
            keyboard: words,
            overlaid: true,
            paused: this.paused,
            motion: this.motion ?? 'auto',
        }));
        for (const name of events) player.addEventListener(name, (event) => this.#relay(event));
        for (const name of ['play', 'pause']) player.addEventListener(name, () => (this.paused = player.paused));
        this.#changes.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
        this.#update();
    }

    disconnectedCallback(): void {
        this.#changes.disconnect();
        clearTimeout(this.#stillMessage);
        this.#player?.destroy();
        this.#player = undefined;
        this.#shown = '';
        this.#setShowing(false);
    }

    /** The passages. Setting it replaces the element's content. */
    get text(): string[] {
        const content = passagesOf(this, false);
        return content.length > 0 ? content : passagesIn(this.#base.text);
    }

    set text(passages: string | string[]) {
        this.replaceChildren(...contentFor(passagesIn(passages)));
    }

    /** Those that are set. Assign a new object to change them; it wins over the attributes. */
    get params(): Readonly<Params> {
        return Object.freeze({ ...this.#base.params, ...readAttributes(this).params, ...this.#params });
    }

    set params(params: Params | null) {
        this.#params = { ...params };
        this.#update();
    }

    /** As a scene file would hold it. Setting it takes the place of `src`; attributes and content still win. */
    get scene(): Scene {
        const text = this.text;
        const keepsTimes =
            !this.textContent?.trim() && [this.#base.text].flat().some((each) => typeof each === 'object');
        return {
            effect: usualEffect,
            ...this.#base,
            ...readAttributes(this).keys,
            ...(text.length > 0 && !keepsTimes && { text }),
            params: this.params,
        };
    }

    set scene(scene: Scene | null) {
        this.#scene = scene ?? undefined;
        this.#update();
    }

    /** Null until it is ready. It waits for the GPU, so read it a few times a second at most. */
    get readings(): Readings | null {
        return this.#player?.readings ?? null;
    }

    /** In seconds, as `seek` takes them. */
    get time(): number {
        return this.#player?.time ?? 0;
    }

    /** Of the performance, or of one lap of a loop, in seconds. */
    get length(): number {
        return this.#player?.length ?? 0;
    }

    /** How many messages are waiting or showing. */
    get queued(): number {
        return this.#messages.count;
    }

    /** Queues a passage that comes in, holds and leaves. The promise is kept when it has left. */
    say(text: string, options: SayOptions = {}): Promise<void> {
        this.#hasSpoken = true;
        this.#shadow.words.ariaLive = 'polite';
        return this.#messages.add(String(text), options);
    }

    /** Gives it the keyboard, once it is ready. */
    override focus(options?: FocusOptions): void {
        this.#shadow.words.focus(options);
    }

    play(): void {
        this.paused = false;
    }

    pause(): void {
        this.paused = true;
    }

    /** Shows that time at once, in seconds. */
    seek(seconds: number): void {
        this.#player?.seek(seconds);
    }

    restart(): void {
        this.#player?.restart();
    }

    /** A beat, of strength 0 to 1. */
    kick(strength?: number): void {
        this.#player?.kick(strength);
    }

    /** One of the effect's actions, by name. */
    press(action: string): void {
        this.#player?.press(action);
    }

    /** The current frame, as a PNG unless another type is asked for. */
    async snapshot(type?: string): Promise<Blob> {
        if (!this.#player) throw new Error('snapshot: the element is not in a document');
        return this.#player.snapshot(type);
    }

    get #base(): Partial<Scene> {
        return this.#scene ?? this.#file?.arrived ?? {};
    }

    #obeyFlags(): void {
        if (!this.#player) return;
        this.#player.sound = this.sound;
        if (this.paused) this.#player.pause();
        else this.#player.play();
    }

    #update(): void {
        const player = this.#player;
        if (!player) return;
        const update = ++this.#updates;
        const isLatest = (): boolean => update === this.#updates && player === this.#player;
        this.#obeyFlags();
        Promise.all([loadEngine(), this.#fetchFile()])
            .then(([engine]) => {
                if (!isLatest()) return;
                return this.#show(player, this.#styledScene(engine));
            })
            .catch((error: unknown) => {
                if (!isLatest()) return;
                this.#shown = '';
                player.fail(error);
                this.#messages.finish(player.error);
            });
    }

    async #show(player: Player, scene: Scene): Promise<void> {
        const isClear = (this.standby || this.#hasSpoken) && this.queued === 0;
        const [device, motion] = [this.device ?? 'auto', this.motion ?? 'auto'];
        const json = JSON.stringify([scene, device, motion, isClear]);
        if (json === this.#shown) return;
        this.#shown = json;
        if (isClear) player.blank = true;
        // Between messages, there is no need to make the scene that nobody sees.
        if (isClear && this.#hasSpoken) return;
        player.device = device;
        player.motion = motion;
        await player.show(scene);
        if (json !== this.#shown || player !== this.#player) return;
        player.blank = isClear;
        clearTimeout(this.#stillMessage);
        if (this.queued === 0) return;
        if (player.error) return this.#messages.finish(player.error);
        if (!player.isStill || this.paused) return;
        const end = (): boolean => player.dispatchEvent(new CustomEvent('ended'));
        this.#stillMessage = setTimeout(end, 1000 * (scene.in! + scene.hold! + scene.out!));
    }

    async #fetchFile(): Promise<void> {
        const src = this.#scene ? null : this.src;
        if (src !== this.#file?.src)
            this.#file = src ? { src, scene: fetchScene(new URL(src, this.baseURI)) } : undefined;
        const file = this.#file;
        if (file) file.arrived = await file.scene;
        this.#shadow.slot.replaceChildren(...contentFor(passagesIn(this.#messages.text ?? this.#base.text)));
    }

    // Alone, so that a mistake in it is not hidden by what is laid over it.
    #checkBase(engine: Engine): void {
        try {
            engine.check({ effect: usualEffect, ...this.#base });
        } catch (error) {
            const file = this.#file && nameOf(new URL(this.#file.src, this.baseURI));
            throw file ? new Error(`${file}: ${(error as Error).message}`) : error;
        }
    }

    #styledScene(engine: Engine): Scene {
        const style = getComputedStyle(this);
        this.#checkBase(engine);
        const content = passagesOf(this, true);
        const scene = this.#messages.over({ ...this.scene, ...(content.length > 0 && { text: content }) });
        const described = engine.describe(String(scene.effect));
        const params: Record<string, unknown> = paramsFromCss(style);
        for (const [name, value] of Object.entries(scene.params ?? {})) {
            const isBare = value === '' && described.flags.includes(name);
            params[name] = isBare || (described.colours.includes(name) ? this.#theme.resolve(name, value) : value);
        }
        const background = this.#theme.resolve('background', scene.background) as string | undefined;
        return { font: fontName(style), ...scene, params, background };
    }

    #setShowing(showing: boolean): void {
        const { words } = this.#shadow;
        words.classList.toggle('showing', showing);
        const takesKeys =
            showing &&
            !this.closest('a, button, label, summary, [aria-hidden=true]') &&
            !/^(auto|none)$/.test(String(this.scene.pointer));
        if (takesKeys) words.tabIndex = 0;
        else words.removeAttribute('tabindex');
    }

    #relay({ type, detail }: EventMap[keyof EventMap]): void {
        if (type === 'ready' || type === 'error') this.#setShowing(type === 'ready');
        if (detail && 'colour' in detail) this.style.setProperty('--word-matter-accent', detail.colour);
        if (type === 'ended') this.#messages.finish();
        // An error that bubbled would reach the page's handler for uncaught exceptions.
        this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== 'error' }));
    }
}

export interface WordMatterElement {
    addEventListener<Name extends keyof EventMap>(
        type: Name,
        listener: (event: EventMap[Name]) => void,
        options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener<Name extends keyof HTMLElementEventMap>(
        type: Name,
        listener: (event: HTMLElementEventMap[Name]) => void,
        options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener(...given: Parameters<EventTarget['addEventListener']>): void;
}
