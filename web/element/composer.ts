// Makes one scene of an element's scene or file, its attributes, its content and its style.
import type { EffectName, Params } from '../effects';
import { locate, nameOf } from '../engine/download';
import type { Engine } from '../engine/engine';
import { fontName } from '../engine/fonts';
import { fetchScene } from '../player/files';
import type { Scene } from '../scene';
import { readAttributes } from './attributes';
import type { Messages } from './messages';
import { passagesOf } from './passages';
import { paramsFromCss, type Theme } from './theme';

const usualEffect: EffectName = 'dissolution';

export class Composer {
    /** The element's properties, as they were set. */
    scene?: Scene;
    params?: Params;

    readonly #element: HTMLElement;
    readonly #theme: Theme;
    #file?: { src: string; url: URL; scene: Promise<Scene>; arrived?: Scene };

    constructor(element: HTMLElement, theme: Theme) {
        this.#element = element;
        this.#theme = theme;
    }

    /** The scene that all else is laid over. */
    get base(): Scene {
        return { effect: usualEffect, ...(this.scene ?? this.#file?.arrived) };
    }

    /** Brings the base up to date. */
    async fetch(): Promise<void> {
        const src = this.scene ? null : this.#element.getAttribute('src');
        if (src !== this.#file?.src) {
            const url = src && locate(src, this.#element.baseURI);
            this.#file = url ? { src, url, scene: fetchScene(url) } : undefined;
        }
        const file = this.#file;
        if (file) file.arrived = await file.scene;
    }

    /** As a scene file would hold it. */
    plain(content = passagesOf(this.#element, false)): Scene {
        const { base } = this;
        const { keys, params } = readAttributes(this.#element);
        const text = content.length > 0 ? content : [base.text ?? []].flat();
        return {
            ...base,
            ...keys,
            ...(text.length > 0 && { text }),
            params: Object.freeze({ ...base.params, ...params, ...this.params }),
        };
    }

    /** As it is to show, with the message that is due and with all that CSS says. */
    styled(engine: Engine, messages: Messages): Scene {
        this.#checkBase(engine);
        const scene = messages.over(this.plain(passagesOf(this.#element, true)));
        const described = engine.describe(String(scene.effect));
        const params: Record<string, unknown> = paramsFromCss(getComputedStyle(this.#element));
        for (const [name, value] of Object.entries(scene.params ?? {})) {
            const isBare = value === '' && described.flags.includes(name);
            params[name] = isBare || (described.colours.includes(name) ? this.#theme.resolve(name, value) : value);
        }
        const background = this.#theme.resolve('background', scene.background) as string | undefined;
        return { font: fontName(this.#element), ...scene, params, background };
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
