// Makes one scene of an element's scene or file, its attributes, its content and its style.
import type { EffectName, Params } from '../effects';
import { locate, nameOf } from '../engine/download';
import type { Engine } from '../engine/engine';
import { fontName } from '../engine/fonts';
import { fetchScene } from '../player/files';
import { effectsOf, isFinished } from '../player/scene_parts';
import type { Fields, Scene } from '../scene';
import { templates, type TemplateName } from '../templates';
import { readAttributes } from './attributes';
import type { Messages } from './messages';
import { asTyped, withFields, withParams } from './overrides';
import { passagesOf } from './passages';
import { paramsFromCss, type Theme } from './theme';

const usualEffect: EffectName = 'dissolution';
const usualCaptions: TemplateName = 'clean';

export class Composer {
    /** The element's properties, as they were set. */
    scene?: Scene;
    params?: Params;
    fields?: Fields;
    /** It lies over a video, which it must not hide. */
    isOverlay = false;

    readonly #element: HTMLElement;
    readonly #theme: Theme;
    #file?: { src: string; url: URL; scene: Promise<Scene>; arrived?: Scene };

    constructor(element: HTMLElement, theme: Theme) {
        this.#element = element;
        this.#theme = theme;
    }

    /** The scene that all else is laid over. */
    get base(): Scene {
        const own = this.scene ?? this.#file?.arrived ?? templates[this.#template as TemplateName];
        return own?.layers?.length ? own : { effect: usualEffect, ...own };
    }

    get #template(): string | null {
        if (this.scene || this.#file) return null;
        const hasOnlyCaptions = this.#element.hasAttribute('captions') && !this.#element.hasAttribute('effect');
        return this.#element.getAttribute('template') ?? (hasOnlyCaptions ? usualCaptions : null);
    }

    /** Brings the base up to date. */
    async fetch(): Promise<void> {
        const src = this.scene ? null : this.#element.getAttribute('src');
        if (src !== this.#file?.src) {
            const url = src && locate(src, this.#element.baseURI);
            this.#file = url ? { src, url, scene: fetchScene(url) } : undefined;
        }
        const names = Object.keys(templates);
        if (this.#template !== null && !names.includes(this.#template))
            throw new Error(`template: no template ${JSON.stringify(this.#template)}; use ${names.join(', ')}`);
        const file = this.#file;
        if (file) file.arrived = await file.scene;
    }

    /** As a scene file would hold it. */
    plain(content = passagesOf(this.#element, false)): Scene {
        const { base } = this;
        const { keys, params } = readAttributes(this.#element);
        const text = content.length > 0 ? content.map((words) => asTyped(words, base)) : [base.text ?? []].flat();
        if (keys.tagline) keys.tagline = asTyped(String(keys.tagline), base);
        const scene: Scene = { ...base, ...(text.length > 0 && { text }) };
        if (this.isOverlay) scene.background ??= 'transparent';
        // A template's own length would cut short, or pad, the hold that is asked for.
        if (this.#template && keys.hold) delete scene.duration;
        const overridden = withParams({ params: {}, ...scene, ...keys }, { ...params, ...this.params });
        return { ...overridden, params: Object.freeze({ ...overridden.params }) };
    }

    /** As it is to show, with the message that is due and with all that CSS says. */
    styled(engine: Engine, messages: Messages): Scene {
        this.#checkBase(engine);
        const scene = messages.over(withFields(this.plain(passagesOf(this.#element, true)), this.fields));
        const { flags, colours } = engine.describe(effectsOf(scene));
        const resolved = (given: Params = {}): Params =>
            Object.fromEntries(
                Object.entries(given).map(([name, value]) => [
                    name,
                    (value === '' && flags.includes(name)) ||
                        (colours.includes(name) ? this.#theme.resolve(name, value) : value),
                ]),
            );
        const followsPage = !isFinished(scene);
        const takesFont = scene.font ? scene.font === 'inherit' : followsPage;
        return {
            ...scene,
            font: takesFont ? fontName(this.#element) : scene.font,
            params: { ...(followsPage && paramsFromCss(getComputedStyle(this.#element))), ...resolved(scene.params) },
            set: scene.set && (resolved(scene.set) as Scene['set']),
            background: this.#theme.resolve('background', scene.background) as string | undefined,
        };
    }

    // Alone, so that a mistake in it is not hidden by what is laid over it.
    #checkBase(engine: Engine): void {
        // Times among the attributes make its passages timed ones, which have larger limits.
        const isTimed = ['in', 'hold', 'out'].some((name) => this.#element.hasAttribute(name));
        try {
            engine.check(isTimed ? { hold: 0, ...this.base } : this.base);
        } catch (error) {
            throw this.#file ? new Error(`${nameOf(this.#file.url)}: ${(error as Error).message}`) : error;
        }
    }
}
