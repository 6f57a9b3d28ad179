// Makes one scene of an element's scene or file, its attributes, its content and its style.
import type { EffectName, Params } from '../effects';
import { locate, nameOf } from '../engine/download';
import type { Engine } from '../engine/engine';
import { fontName } from '../engine/fonts';
import { fetchScene } from '../player/files';
import { effectsOf, isFinished } from '../player/scene_parts';
import type { Setting } from '../player/setting';
import type { Fields, Scene, Words } from '../scene';
import { templates, type TemplateName } from '../templates';
import { isOn, readAttributes } from './attributes';
import { passagesOf, textOf, type Run } from './content';
import { hyphenated, placeInline } from './inline';
import type { Messages } from './messages';
import { asTyped, withFields, withParams } from './overrides';
import { pageColours } from './page_colours';
import { isEmpty } from './passages';
import type { Shadow } from './shadow';
import { wordsFor } from './spans';
import { paramsFromCss, type Theme } from './theme';
import { withTimes } from './timing';
import { triggerOf } from './triggers';

const usualEffect: EffectName = 'dissolution';
const usualCaptions: TemplateName = 'clean';

export interface Composed {
    scene: Scene;
    setting: Setting;
    /** The content that it was made of. */
    passages: Run[][];
    /** Of an inline element's canvas, in CSS pixels from its anchor. */
    frame?: DOMRect;
    /** It has no words of anyone's, and has not asked for the sample. */
    isEmpty: boolean;
    /** Its words are drawn straight onto the page. */
    isOnPage: boolean;
}

export class Composer {
    /** The element's properties, as they were set. */
    scene?: Scene;
    params?: Params;
    fields?: Fields;
    /** It lies over a video, which it must not hide. */
    isOverlay = false;

    readonly #element: HTMLElement;
    readonly #shadow: Shadow;
    readonly #theme: Theme;
    #file?: { src: string; url: URL; scene: Promise<Scene>; arrived?: Scene };

    constructor(element: HTMLElement, shadow: Shadow, theme: Theme) {
        this.#shadow = shadow;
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
    plain(content: Words[] = passagesOf(this.#element, false).map(textOf)): Scene {
        const { base } = this;
        const { keys, params } = readAttributes(this.#element);
        const text = content.length > 0 ? content.map((words) => asTyped(words, base)) : [base.text ?? []].flat();
        if (keys.tagline) keys.tagline = asTyped(String(keys.tagline), base);
        const scene: Scene = { ...base, ...(text.length > 0 && { text }) };
        if (this.isOverlay || isOn(this.#element, 'inline')) scene.background ??= 'transparent';
        // A template's own length would cut short, or pad, the hold that is asked for.
        if (this.#template && keys.hold) delete scene.duration;
        const overridden = withParams({ params: {}, ...scene, ...keys }, { ...params, ...this.params });
        return { ...overridden, params: Object.freeze({ ...overridden.params }) };
    }

    /** As it is to show, with the message that is due and with all that CSS says. */
    styled(engine: Engine, messages: Messages): Composed {
        this.#checkBase(engine);
        const host = this.#element;
        const isInline = isOn(host, 'inline');
        const compose = (content: Words[]): Scene => messages.over(withFields(this.plain(content), this.fields));
        const bare = compose([]);
        const followsPage = !isFinished(bare);
        const takesFonts = bare.font ? bare.font === 'inherit' : followsPage;
        const { ink, behind, isOnPage } = pageColours(host, bare, this.#theme, this.isOverlay);

        const { frame, slot, text } = this.#shadow;
        text.style.top = '0'; // text that has been moved from under a gradient is measured in its own place
        const runs = passagesOf(host, true).map((passage) =>
            isInline ? passage.map((run) => hyphenated(run, frame)) : passage,
        );
        const scene = compose(runs.map((one) => wordsFor(one, { host, takesFonts, takesColour: !!ink, isInline })));
        // With no content, the scene's own words are in the line.
        const placing = isInline
            ? placeInline(host, frame, runs.length > 0 ? runs : passagesOf(slot, true))
            : undefined;
        text.style.top = '';
        const fromCss: Params = {
            ...(followsPage && paramsFromCss(getComputedStyle(host))),
            // An ink that is given would take the colours from emoji.
            ...(ink && { ink, own_colours: true }),
            ...(followsPage && placing?.params),
        };
        const resolved = this.#resolver(engine, scene, ink);
        return {
            scene: {
                ...withTimes(scene, messages.count > 0 ? 'view' : triggerOf(host), isInline),
                font: takesFonts ? fontName(host) : scene.font,
                params: { ...fromCss, ...resolved(scene.params) },
                set: scene.set && (resolved(scene.set) as Scene['set']),
                background: this.#theme.resolve('background', scene.background) as string | undefined,
            },
            setting: { behind, layout: takesFonts ? placing?.layout : undefined },
            passages: runs,
            frame: placing?.frame,
            isEmpty: isEmpty(scene) && messages.count === 0 && !isOn(host, 'sample'),
            isOnPage,
        };
    }

    // Turns a bare attribute into a flag that is on, and any CSS colour into one that the engine reads.
    #resolver(engine: Engine, scene: Scene, pageInk?: string): (given?: Params) => Params {
        const { flags, colours } = engine.describe(effectsOf(scene));
        const resolved = (name: string, value: unknown): unknown => {
            if (value === '' && flags.includes(name)) return true;
            if (!colours.includes(name)) return value;
            return pageInk && /^currentcolor$/i.test(String(value)) ? pageInk : this.#theme.resolve(name, value);
        };
        return (given = {}) =>
            Object.fromEntries(Object.entries(given).map(([name, value]) => [name, resolved(name, value)]));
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
