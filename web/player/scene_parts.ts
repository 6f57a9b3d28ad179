// Finds what a scene names, wherever in it that is. The scene may not have been checked yet.
import type { Scene } from '../scene';

export type Part = Record<string, unknown>;

/** The scene itself, and each layer, event, passage, span and effect's choice within it. */
export function partsOf(value: unknown): Part[] {
    if (Array.isArray(value)) return value.flatMap(partsOf);
    if (typeof value !== 'object' || value === null) return [];
    const part = value as Part;
    return [
        part,
        ...['layers', 'events', 'text', 'tagline', 'spans', 'out_effect', 'keyword_effect'].flatMap((key) =>
            partsOf(part[key]),
        ),
    ];
}

/** All the text that its parts have under these keys, each once. */
export function namesIn(scene: Scene, ...keys: string[]): string[] {
    const values = partsOf(scene).flatMap((part) => keys.map((key) => part[key]));
    return [...new Set(values.filter((value) => typeof value === 'string'))];
}

export const effectsOf = (scene: Scene): string[] => namesIn(scene, 'effect', 'out_effect', 'keyword_effect');

/** Whether it is a finished piece, such as a template, which keeps its own fonts, alignment and times. */
export const isFinished = (scene: Scene): boolean => !!(scene.layers || scene.fields || scene.captions);

/** Unlike structuredClone, it takes the proxies that frameworks make. `change` may replace any member's value. */
export function copyOf<Value>(value: Value, change?: (key: string, value: unknown) => unknown): Value {
    if (Array.isArray(value)) return value.map((item) => copyOf(item, change)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
        Object.entries(value).map(([key, member]) => [key, change?.(key, member) ?? copyOf(member, change)]),
    ) as Value;
}
