// <word-matter>: has a player show the scene that its content, attributes and style make, and follows their changes.
import type { Params } from '../effects';
import { loadEngine } from '../engine/engine';
import { hasCaptionFile } from '../player/captions';
import { loadEffects } from '../player/loading';
import { Player } from '../player/player';
import type { EventMap, Fields, Readings, Scene } from '../scene';
import { reflect, reflectedProperties, type Reflected } from './attributes';
import { Changes } from './changes';
import { Composer, type Composed } from './composer';
import { Cover } from './cover';
import { Messages, type SayOptions } from './messages';
import { withFields } from './overrides';
import { allWords, contentFor, passagesIn } from './passages';
import { Presentation } from './presentation';
import { buildShadow } from './shadow';
import { Theme } from './theme';
import { triggerOf, Triggers } from './triggers';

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
const properties = ['text', 'params', 'scene', 'fields', ...reflectedProperties];

// So that a server can import this.
const Base = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

export class WordMatterElement extends Base {
    readonly #shadow = buildShadow(this);
    readonly #composer = new Composer(this, this.#shadow, new Theme(this.#shadow.probes, () => this.#update()));

    static {
        reflect(this.prototype, (element) => element.#obeyFlags());
    }

    readonly #messages = new Messages(() => this.#update());
    readonly #cover = new Cover(this);
    readonly #presentation = new Presentation(this, this.#shadow);
    #hasSpoken = false;
    #wasRemoved = false;
    #updates = 0;

    // These last while it is in a document.
    #player?: Player;
    #changes?: Changes;
    #triggers?: Triggers;
    #shown = ''; // the last scene that the player was given, as JSON
    #wasIdle = false;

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
        for (const name of ['play', 'pause'])
            player.addEventListener(name, () => this.#presentation.pause(player.paused));
        this.#changes = new Changes(this, this.#shadow, () => this.#update());
        this.#triggers = new Triggers(this, player, () => this.#update());
        this.#update();
    }

    disconnectedCallback(): void {
        for (const part of [this.#changes, this.#triggers, this.#player]) part?.destroy();
        this.#player = this.#changes = this.#triggers = undefined;
        this.#shown = '';
        this.#cover.follow();
        this.#presentation.update({ player: undefined });
        this.#wasRemoved = true;
        this.#abandonUnlessMoved();
    }

    /** The passages. Setting it replaces the element's content. */
    get text(): string[] {
        return passagesIn(this.scene.text);
    }

    set text(passages: string | string[]) {
        this.replaceChildren(...contentFor(passagesIn(passages)));
    }

    /** Those that are set. Assign a new object to change them; it wins over the attributes. */
    get params(): Readonly<Params> {
        const { params, set } = this.#composer.plain([]);
        return Object.freeze({ ...params, ...set });
    }

    set params(params: Params | null) {
        this.#composer.params = { ...params };
        this.#update();
    }

    /** Of the template or the scene. Assign a new object to fill them; those that it lacks keep their defaults. */
    get fields(): Readonly<Fields> {
        return Object.freeze({ ...this.#composer.base.fields, ...this.#composer.fields });
    }

    set fields(fields: Fields | null) {
        this.#composer.fields = { ...fields };
        this.#update();
    }

    /** As a scene file would hold it. Setting it takes the place of `src`; attributes and content still win. */
    get scene(): Scene {
        const scene = this.#composer.plain();
        return scene.fields ? { ...scene, fields: this.fields } : scene;
    }

    set scene(scene: Scene | null) {
        this.#composer.scene = scene ?? undefined;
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
        if (this.#wasRemoved) this.#abandonUnlessMoved();
        return this.#messages.add(String(text ?? ''), options);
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

    /** It also sets going an element that waits for a hover or a click. */
    restart(): void {
        this.#triggers?.start();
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

    // A framework moves an element by removing it and putting it back at once, and its messages should survive that.
    #abandonUnlessMoved(): void {
        queueMicrotask(() => this.isConnected || this.#messages.abandon());
    }

    #obeyFlags(): void {
        if (!this.#player) return;
        this.#player.sound = this.sound;
        if (this.paused) this.#player.pause();
        else this.#player.play();
        this.#presentation.update();
    }

    #update(): void {
        const player = this.#player;
        if (!player) return;
        const update = ++this.#updates;
        const isLatest = (): boolean => update === this.#updates && player === this.#player;
        this.#obeyFlags();
        this.#changes!.follow();
        const withEffect = Promise.all([this.#findMedium(), this.#composer.fetch()]).then(([medium]) => {
            if (isLatest()) this.#follow(player, medium);
            const scene = this.#messages.over(withFields(this.#composer.plain([]), this.#composer.fields));
            this.#shadow.slot.replaceChildren(...contentFor(allWords(scene)));
            this.#presentation.update();
            return loadEffects(scene);
        });
        // The core need not wait for a scene file to say which effect it wants.
        Promise.all([loadEngine(), withEffect])
            .then(([engine]) => {
                if (isLatest()) return this.#show(player, this.#composer.styled(engine, this.#messages));
            })
            .catch((error: unknown) => {
                if (!isLatest()) return;
                this.#shown = '';
                player.fail(error);
                this.#messages.finish(player.error);
            });
    }

    async #findMedium(): Promise<HTMLMediaElement | undefined> {
        const id = this.for;
        if (id === null) return undefined;
        const find = (): Element | null => (this.getRootNode() as Document).getElementById?.(id);
        // It may come later in the page, or be added in the same task.
        await (find() || document.readyState !== 'loading'
            ? undefined
            : new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true })));
        const found = find();
        if (found instanceof HTMLMediaElement) return found;
        throw new Error(`for: no <video> or <audio> has the id ${JSON.stringify(id)}`);
    }

    #follow(player: Player, medium?: HTMLMediaElement): void {
        const video =
            medium instanceof HTMLVideoElement && hasCaptionFile(this.#composer.plain([])) ? medium : undefined;
        this.#composer.isOverlay = !!video;
        this.#cover.follow(video);
        // A message does not wait to be hovered over or scrolled to.
        this.#triggers!.follow(this.queued > 0 ? 'view' : triggerOf(this));
        player.clock = medium ?? this.#triggers!.clock;
    }

    async #show(player: Player, { scene, setting, frame, isEmpty, isOnPage, passages }: Composed): Promise<void> {
        const isClear = isEmpty || ((this.standby || this.#hasSpoken) && this.queued === 0);
        const { isResting } = this.#triggers!;
        // An inline element rests as its real text, and a block as its poster.
        const isIdle = isClear || (isResting && this.inline);
        const [device, motion] = [this.device ?? 'auto', this.motion ?? 'auto'];
        const { pointer } = scene;
        this.#changes!.note();
        this.#presentation.update({
            frame,
            passages,
            pointer,
            isOnPage,
            isClear,
            isResting,
            isOverlay: this.#composer.isOverlay,
        });
        const json = JSON.stringify([scene, setting, device, motion, isClear, isResting]);
        if (json === this.#shown) return;
        const hasShown = this.#shown !== '' && !player.error;
        this.#shown = json;
        if (isIdle) player.blank = this.#wasIdle = true;
        // There is no need to make another scene that nobody sees.
        if (isClear && (this.#hasSpoken || (isEmpty && hasShown))) return;
        player.device = device;
        player.motion = motion;
        player.resting = isResting && !isIdle;
        await player.show(scene, setting);
        if (json !== this.#shown || player !== this.#player) return;
        if (this.#wasIdle && !isIdle && !this.paused) player.restart();
        player.blank = this.#wasIdle = isIdle;
        this.#presentation.update();
        if (player.error) this.#messages.finish(player.error);
    }

    #relay({ type, detail }: EventMap[keyof EventMap]): void {
        if (type === 'ready' || type === 'error')
            this.#presentation.update({ player: type === 'ready' ? this.#player : undefined });
        if (type === 'passage') this.#presentation.placeLinks();
        if (detail && 'colour' in detail) this.style.setProperty('--word-matter-accent', detail.colour);
        if (type === 'ended') this.#messages.finish();
        // An error that bubbled would reach the page's handler for uncaught exceptions.
        this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== 'error' }));
    }
}

export interface WordMatterElement extends Reflected {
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
