// Attributes as the keys and parameters of a scene. Their values stay text, which the engine reads as it reads flags.

const sceneKeys = [
    'effect',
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
export const reflected = [...sceneKeys, 'src', 'device', 'motion'];
export const flags = ['paused', 'sound', 'loop', 'standby'];
const own = [...reflected, ...flags];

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
        if (sceneKeys.includes(name)) keys[name] = value;
        else if (!own.includes(name) && !isForeign(name)) params[name.replaceAll('-', '_')] = value;
    }
    if (element.hasAttribute('loop')) keys.loop = isOn(element, 'loop');
    return { keys, params };
}
