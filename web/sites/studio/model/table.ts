// The effects' own descriptions, which scripts/generate.py writes. The studio knows no effect but by these.
import described from '../../../effects.json';

export type Box = [x: number, y: number, width: number, height: number];
export type Setting = number | boolean | string | Box;

export interface Param {
    name: string;
    /** What a person is shown in place of the name. */
    label: string;
    /** The title that it is listed under. */
    group: string;
    type: 'flag' | 'integer' | 'number' | 'colour' | 'box' | 'text' | 'choice';
    default: Setting;
    doc: string;
    min?: number;
    max?: number;
    unit?: string;
    choices?: string[];
    /** The word that leaves the value to the effect. */
    automatic?: string;
}

export interface Effect {
    name: string;
    summary: string;
    font: string;
    font_weight: number;
    sample: string[];
    params: Param[];
    preset_docs: Record<string, string>;
    preset_params: Record<string, Record<string, Setting>>;
}

export const effects = described as unknown as Effect[];

export function effectNamed(name: string): Effect {
    return effects.find((effect) => effect.name === name)!;
}

/** Whether every effect has a parameter of this name. */
export function isShared(name: string): boolean {
    return effects.every(({ params }) => params.some((param) => param.name === name));
}

/** A value in any spelling that the engine has accepted, as JSON would have it. */
export function canonical(param: Param, value: unknown): Setting {
    const word = String(value).trim().toLowerCase();
    if (param.automatic && (value === null || word === param.automatic)) return param.automatic;
    switch (param.type) {
        case 'flag':
            return isOn(value);
        case 'integer':
        case 'number':
            return Number(value);
        case 'box':
            return word.split(',').map(Number) as Box;
        case 'choice':
            return word.replace('center', 'centre');
        default:
            return String(value);
    }
}

export function isOn(value: unknown): boolean {
    return /^\s*(true|on|yes|1)\s*$/i.test(String(value));
}

/** That of the first of these effects to have one. */
export function paramNamed(among: Effect[], name: string): Param | undefined {
    for (const { params } of among) {
        const found = params.find((param) => param.name === name);
        if (found) return found;
    }
    return undefined;
}
