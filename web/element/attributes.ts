// Attributes as the keys and parameters of a scene. Their values stay text, which the engine reads as it reads flags.
import type { EffectName } from '../effects';
import type { DeviceName, Motion, PointerMode } from '../scene';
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
const reflected = [...sceneKeys, 'template', 'for', 'src', 'device', 'motion'];
const flags = ['paused', 'sound', 'loop', 'standby'];
const own = [...reflected, ...flags];
const propertyFor = (name: string): string => name.replace(/-(.)/, (_, letter: string) => letter.toUpperCase());
export const reflectedProperties = own.map(propertyFor);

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
function isOn(element: Element, name: string): boolean {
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

/** Gives the prototype its `Reflected` properties. Setting a flag calls `obey` at once. */
export function reflect<Host extends Element>(prototype: Host, obey: (element: Host) => void): void {
    for (const name of own) {
        const isFlag = flags.includes(name);
        Object.defineProperty(prototype, propertyFor(name), {
            get(this: Host) {
                return isFlag ? isOn(this, name) : this.getAttribute(name);
            },
            set(this: Host, value: unknown) {
                // A framework may pass the empty text of a bare attribute.
                if (isFlag) value = value || value === '' ? '' : null;
                if (value === null || value === undefined) this.removeAttribute(name);
                else this.setAttribute(name, String(value));
                if (isFlag) obey(this);
            },
        });
    }
}
