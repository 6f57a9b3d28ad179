// The work in hand. A draft is never changed: each function here gives a new one.
import type { PointerMode, TrackPoint } from 'wordmatter';

import { canonical, effectNamed, effects, isOn, isShared, type Param, type Setting } from './table';

export const fileKeys = ['font', 'image', 'audio', 'background'] as const;
export type FileKey = (typeof fileKeys)[number];

/** A file in the library. */
export interface Asset {
    id: string;
    name: string;
}

export interface Passage {
    text: string;
    at?: number;
    in?: number;
    hold?: number;
    out?: number;
}

export type SceneEvent = { t: number } & Record<string, unknown>;

/** A scene file's keys, each in one spelling. */
export interface Keys {
    effect: string;
    preset?: string;
    text: Passage[];
    font?: string;
    size: [number, number];
    fps?: number | string;
    background?: string;
    in?: number;
    hold?: number;
    out?: number;
    duration?: number;
    speed?: number;
    seed?: number;
    loop?: boolean;
    mute?: boolean;
    params: Record<string, Setting>;
    pointer?: PointerMode | TrackPoint[];
    events?: SceneEvent[];
}

export interface Draft {
    scene: Keys;
    /** Each takes the place of the scene's key of that name. */
    files: Partial<Record<FileKey, Asset>>;
}

export type SceneDocument = Record<string, unknown>;

export const firstDraft: Draft = {
    scene: { effect: effects[0].name, text: [{ text: 'Your words' }], size: [1920, 1080], fps: 30, params: {} },
    files: {},
};

function defined<Members extends object>(members: Members): Members {
    return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined)) as Members;
}

function only<Member>(members: Record<string, Member>, keep: (name: string) => boolean): Record<string, Member> {
    return Object.fromEntries(Object.entries(members).filter(([name]) => keep(name)));
}

export const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** An undefined value takes its key away. A key that is set drops the file that stood in for it. */
export function withKeys({ scene, files }: Draft, keys: Partial<Keys>): Draft {
    return { scene: defined({ ...scene, ...keys }), files: only(files, (key) => !(key in keys)) };
}

export function withFile(draft: Draft, key: FileKey, asset: Asset | undefined): Draft {
    const { scene, files } = withKeys(draft, { [key]: undefined });
    const changed = { scene, files: defined({ ...files, [key]: asset }) };
    return key === 'image' && !asset !== !draft.files.image ? withoutEvents(changed, 'cue') : changed;
}

/** What a parameter is unless the user sets it. */
export function usualValue({ scene }: Draft, param: Param): Setting {
    const preset = effectNamed(scene.effect).preset_params[scene.preset ?? ''] ?? {};
    return param.name in preset ? canonical(param, preset[param.name]) : param.default;
}

export function valueOf(draft: Draft, param: Param): Setting {
    return draft.scene.params[param.name] ?? usualValue(draft, param);
}

export function withParam(draft: Draft, param: Param, value: Setting): Draft {
    const own = isSame(value, usualValue(draft, param)) ? undefined : value;
    return withKeys(draft, { params: defined({ ...draft.scene.params, [param.name]: own! }) });
}

function withoutEvents(draft: Draft, ...kinds: string[]): Draft {
    const events = draft.scene.events?.filter((event) => !kinds.some((kind) => kind in event));
    return withKeys(draft, { events: events?.length ? events : undefined });
}

/** Keeps the words, the gesture and the parameters that every effect has. */
export function withEffect(draft: Draft, effect: string): Draft {
    const params = only(draft.scene.params, isShared);
    return withoutEvents(withKeys(draft, { effect, preset: undefined, params }), 'key', 'set', 'cue');
}

/** The preset's parameters replace the user's own of the same names. */
export function withPreset(draft: Draft, preset: string | undefined): Draft {
    const theirs = effectNamed(draft.scene.effect).preset_params[preset ?? ''] ?? {};
    return withKeys(draft, { preset, params: only(draft.scene.params, (name) => !(name in theirs)) });
}

/** A field that is still blank is no passage. */
export const spoken = (text: Passage[]): Passage[] => text.filter((passage) => passage.text.trim());

export function withText(draft: Draft, text: Passage[]): Draft {
    const count = spoken(text).length;
    if (count >= spoken(draft.scene.text).length) return withKeys(draft, { text });
    const events = draft.scene.events?.filter(({ cue }) => !(Number(cue) >= Math.max(count, 1)));
    return withKeys(draft, { text, events });
}

export function withAutoplay(draft: Draft): Draft {
    const duration = Array.isArray(draft.scene.pointer) && !hasTitles(draft.scene) ? undefined : draft.scene.duration;
    return withoutEvents(withKeys(draft, { pointer: undefined, duration }), 'cue', 'key', 'click');
}

/** The scene as a file holds it. `locate` says what to write for each of its files. */
export function documentOf(
    { scene, files }: Draft,
    locate: (asset: Asset, key: FileKey) => string | undefined = (asset) => asset.name,
): SceneDocument {
    const { effect, preset, text, params, pointer, events, ...rest } = scene;
    const passages = spoken(text).map((passage) => (Object.keys(passage).length > 1 ? passage : passage.text));
    return defined({
        version: 1,
        effect,
        preset,
        text: passages.length > 0 ? passages : undefined,
        ...rest,
        ...Object.fromEntries(fileKeys.flatMap((key) => (files[key] ? [[key, locate(files[key], key)]] : []))),
        params: Object.keys(params).length > 0 ? params : undefined,
        pointer,
        events,
    });
}

/** From a document that the engine has accepted. */
export function draftOf(document: SceneDocument, files: Draft['files']): Draft {
    const given = only(document, (key) => key !== 'version' && key !== '$schema' && !(key in files));
    const effect = effects.find(({ name }) => name === given.effect)!;
    const params = Object.entries(given.params ?? {}).map(([spelling, value]) => {
        const param = effect.params.find(({ name }) => name === spelling.replaceAll('-', '_'))!;
        return [param.name, canonical(param, value)];
    });
    for (const key of ['in', 'hold', 'out', 'duration', 'speed', 'seed']) if (key in given) given[key] = +given[key]!;
    for (const key of ['loop', 'mute']) if (key in given) given[key] = isOn(given[key]);
    const text = [given.text ?? []].flat() as (string | Passage)[];
    const size = String(given.size ?? firstDraft.scene.size).split(/[x,]/i);
    const scene = {
        ...given,
        effect: effect.name,
        text: text.map((passage) => (typeof passage === 'string' ? { text: passage } : passage)),
        size: size.map(Number) as [number, number],
        params: Object.fromEntries(params),
    };
    return { scene, files };
}

export function frameRate({ fps = 60 }: Keys): number {
    const [frames, seconds = 1] = String(fps).split('/').map(Number);
    return frames / seconds;
}

export const isTransparent = ({ scene }: Draft): boolean => scene.background?.trim().toLowerCase() === 'transparent';

/** Whether its passages keep to given times, whoever moves the pointer. */
export function hasTitles(scene: Keys): boolean {
    return [scene, ...scene.text].some((times) => ['at', 'in', 'hold', 'out'].some((key) => key in times));
}

/** The passages that play, by their words. */
export function passagesOf({ scene, files }: Draft): string[] {
    if (files.image) return [files.image.name];
    const own = spoken(scene.text).map(({ text }) => text);
    return own.length > 0 ? own : effectNamed(scene.effect).sample;
}

/** For the files that are taken away, such as "open-late". */
export function stemOf(draft: Draft): string {
    const words = draft.files.image?.name.replace(/\.\w+$/, '') ?? passagesOf(draft)[0];
    const stem = [...(words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-')].slice(0, 40).join('');
    return stem || draft.scene.effect;
}
