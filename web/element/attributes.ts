// Attributes as the keys and parameters of a scene. Their values stay text, which the engine reads as it reads flags.
import { flagParams } from 'wordmatter:files';

import type { EffectName } from '../effects';
import type { DeviceName, Motion, PointerMode, Trigger } from '../scene';
import type { TemplateName } from '../templates';

/** The properties that reflect attributes. */
export interface Reflected {
    effect: EffectName | null;
    template: TemplateName | null;
    outEffect: EffectName | null;
    tagline: string | null;
    captions: string | null;
    keywords: string | null;
    keywordEffect: EffectName | null;
    /** The id of a `<video>` or `<audio>` whose time it keeps. */
    for: string | null;
    font: string | null;
    preset: string | null;
    src: string | null;
    pointer: PointerMode | null;
    seed: string | number | null;
    speed: string | number | null;
    background: string | null;
    image: string | null;
    audio: string | null;
    duration: string | number | null;
    in: string | number | null;
    hold: string | number | null;
    out: string | number | null;
    device: DeviceName | null;
    motion: Motion | null;
    trigger: Trigger | null;
    /** It sits in its line, at the text's own size, baseline and colour. */
    inline: boolean;
    /** With no text, it plays the effect's sample. */
    sample: boolean;
    paused: boolean;
    sound: boolean;
    loop: boolean;
    /** It is clear, and does no work, while it has nothing to `say`. */
    standby: boolean;
}

const sceneKeys = [
    'effect',
    'out-effect',
    'tagline',
    'captions',
    'keywords',
    'keyword-effect',
    'font',
    'preset',
    'pointer',
    'seed',
    'speed',
    'background',
    'image',
    'audio',
    'duration',
    'in',
    'hold',
    'out',
];
const reflected = [...sceneKeys, 'template', 'for', 'src', 'device', 'motion', 'trigger'];
const flags = ['paused', 'sound', 'loop', 'standby', 'inline', 'sample'];
const own = [...reflected, ...flags];
const propertyFor = (name: string): string => name.replace(/-(.)/, (_, letter: string) => letter.toUpperCase());
const flagAttributes = flagParams.map((name) => name.replaceAll('_', '-'));
export const reflectedProperties = [...own.map(propertyFor), ...flagAttributes];

// HTML's global attributes, and those that frameworks add.
const foreign =
    /^(data-|aria-|item|ng-|x-|v-|hx-|_)|[:@.]|^(class|style|id|is|role|slot|part|exportparts|nonce|elementtiming|xmlns)$/;

let globalNames: Set<string> | undefined;

/** Whether it is for HTML or a framework, and no business of the effect's. */
export function isForeign(name: string): boolean {
    if (!globalNames) {
        globalNames = new Set();
        for (const property in HTMLElement.prototype) globalNames.add(property.toLowerCase());
    }
    return foreign.test(name) || globalNames.has(name);
}

/** Present, and not `false`, which is what some frameworks write for a flag that is off. */
export function isOn(element: Element, name: string): boolean {
    return (element.getAttribute(name) ?? 'false') !== 'false';
}

export function readAttributes(element: Element): { keys: Record<string, unknown>; params: Record<string, unknown> } {
    const keys: Record<string, unknown> = {};
    const params: Record<string, unknown> = {};
    for (const { name, value } of element.attributes) {
        if (sceneKeys.includes(name)) keys[name.replace('-', '_')] = value;
        else if (!own.includes(name) && !isForeign(name)) params[name.replaceAll('-', '_')] = value;
    }
    if (element.hasAttribute('loop')) keys.loop = isOn(element, 'loop');
    return { keys, params };
}

function write(element: Element, name: string, value: unknown): void {
    if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
}

/** Gives the prototype its `Reflected` properties. Setting a flag calls `obey` at once. */
export function reflect<Host extends Element>(prototype: Host, obey: (element: Host) => void): void {
    for (const name of own) {
        const isFlag = flags.includes(name);
        Object.defineProperty(prototype, propertyFor(name), {
            get(this: Host) {
                return isFlag ? isOn(this, name) : this.getAttribute(name);
            },
            set(this: Host, value: unknown) {
                // A framework may pass the attribute's text, which is empty for a bare one.
                if (isFlag) value = (value || value === '') && value !== 'false' ? '' : null;
                write(this, name, value);
                if (isFlag) obey(this);
            },
        });
    }
    // Where there is no property of its name, React removes an attribute that is `false`, and a parameter that is on by
    // default would stay on.
    for (const name of flagAttributes) {
        Object.defineProperty(prototype, name, {
            get(this: Host) {
                return /^(|true|false)$/.test(this.getAttribute(name) ?? 'auto') ? isOn(this, name) : null;
            },
            set(this: Host, value: unknown) {
                write(this, name, value);
            },
        });
    }
}
