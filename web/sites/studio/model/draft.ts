// The work in hand. A draft is never changed: each function here gives a new one.
import type { Layer as SceneLayer, PointerMode, Span, TrackPoint } from 'wordmatter';

import { partsOf } from '../../../player/scene_parts';
import { effects, type Setting } from './table';

/** The keys that can name a file, wherever in a scene they are. */
export const fileKeys = ['font', 'image', 'audio', 'background', 'captions'] as const;
export type FileKey = (typeof fileKeys)[number];

export interface Word {
    text: string;
    start: number;
    end: number;
    keyword?: boolean;
    /** False where it follows the last word with no space. */
    space?: boolean;
}

export interface Cue {
    start: number;
    end: number;
    track?: string;
    words: Word[];
}

export interface VideoFacts {
    size: [number, number];
    fps: number | string;
    seconds: number;
    /** The time in the file at which it begins. */
    zero: number;
    hasSound: boolean;
}

/** A file of the scene's. Its name is how the scene refers to it, so no two in a draft have the same. */
export interface Asset {
    id: string;
    name: string;
    /** A transcript is kept here and not as a file, so that a correction is a step in the history. */
    cues?: Cue[];
    video?: VideoFacts;
    /** The user has no file of this name with this content, so it is saved along with the scene. */
    isMade?: boolean;
}

export interface Times {
    at?: number;
    in?: number;
    hold?: number;
    out?: number;
}

export type Params = Record<string, Setting>;

export interface Look {
    effect?: string;
    preset?: string;
    params?: Params;
}

export interface Passage extends Times, Look {
    text?: string;
    spans?: Span[];
    literal?: boolean;
    image?: string;
    count?: object;
    out_effect?: string | Look;
}

export interface Keyframe {
    t: number;
    value: Setting;
    ease?: string;
}

export type Curve = Keyframe[] | { follow: string; from: Setting; to: Setting };
export type SceneEvent = { t: number } & Record<string, unknown>;

/** It has all its own settings, and takes none from the scene. With no passages it plays its effect's sample. */
export interface Layer extends Times, Pick<SceneLayer, 'name' | 'captions' | 'keywords' | 'blend' | 'seed' | 'loop'> {
    effect: string;
    preset?: string;
    text: Passage[];
    image?: string;
    tagline?: Passage;
    font?: string;
    params: Params;
    portrait?: Params;
    animate?: Record<string, Curve>;
    out_effect?: string | Look;
    keyword_effect?: string | Look;
    pointer?: PointerMode | TrackPoint[];
    events?: SceneEvent[];
    /** The style of caption that it began as. Like `group`, it is no key of a scene file. */
    style?: string;
    /** The layers of one template share this, and move together. */
    group?: string;
}

/** A scene file's keys, each in one spelling. */
export interface Keys {
    layers: Layer[];
    fields?: Record<string, string>;
    size: [number, number];
    fps?: number | string;
    background?: string;
    audio?: string;
    duration?: number;
    speed?: number;
    seed?: number;
    loop?: boolean;
    mute?: boolean;
    /** Those that reach all the layers. */
    events?: SceneEvent[];
}

/** What the editor remembers of a scene, which its file does not hold. */
export interface Notes {
    /** Even a lone layer is written under `layers`, where the engine times it a little differently. */
    isLayered?: boolean;
    template?: string;
    /** The last background of each kind, to go back to. */
    opaque?: string;
    picture?: string;
    footage?: string;
    /** The scene's length is that of a recorded gesture, and not one that the user gave. */
    isLengthOfTake?: boolean;
    /** The scene takes these from its video, which has not arrived yet. */
    awaits?: ('size' | 'fps')[];
}

export interface Draft {
    scene: Keys;
    files: Asset[];
    notes: Notes;
}

export type SceneDocument = Record<string, unknown>;

export const firstWords = 'Your words';
export const addedWords = 'More words';

export const firstDraft: Draft = {
    scene: {
        layers: [{ effect: effects[0].name, text: [{ text: firstWords }], params: {} }],
        size: [1920, 1080],
        fps: 30,
    },
    files: [],
    notes: {},
};

export function defined<Members extends object>(members: Members): Members {
    return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined)) as Members;
}

export function only<Member>(
    members: Record<string, Member> | undefined,
    keep: (name: string, member: Member) => boolean,
): Record<string, Member> {
    return Object.fromEntries(Object.entries(members ?? {}).filter(([name, member]) => keep(name, member)));
}

export function unlessEmpty<Some extends object>(some: Some | undefined): Some | undefined {
    return some && Object.keys(some).length > 0 ? some : undefined;
}

export function spliced<Item>(items: Item[], at: number, count: number, ...added: Item[]): Item[] {
    return [...items.slice(0, at), ...added, ...items.slice(at + count)];
}

export const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

export const inMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;

const namesIn = (scene: Keys): Set<unknown> =>
    new Set(partsOf(scene).flatMap((part) => fileKeys.map((key) => part[key])));

/** Those that the scene plays, without any that are only remembered. */
export function usedFiles({ scene, files }: Draft): Asset[] {
    const named = namesIn(scene);
    return files.filter(({ name }) => named.has(name));
}

export const fileNamed = ({ files }: Draft, name: unknown): Asset | undefined =>
    files.find((asset) => asset.name === name);

/** An undefined value takes its key away. Files that nothing names any longer are dropped. */
export function withKeys(draft: Draft, keys: Partial<Keys>, noted: Notes = {}): Draft {
    const scene = defined({ ...draft.scene, ...keys });
    const notes = defined({ ...draft.notes, ...(scene.layers.length > 1 && { isLayered: true }), ...noted });
    const named = namesIn(scene).add(notes.picture).add(notes.footage);
    return { scene, files: draft.files.filter(({ name }) => named.has(name)), notes };
}

export function withLayer(draft: Draft, index: number, keys: Partial<Layer>): Draft {
    const { layers } = draft.scene;
    return withKeys(draft, { layers: spliced(layers, index, 1, defined({ ...layers[index], ...keys })) });
}

/** Each name that is taken gets a number, as "title-2". */
export function freeName(name: string, taken: (string | undefined)[]): string {
    let free = name;
    for (let n = 2; taken.includes(free); n++) free = name.replace(/(\.\w+)?$/, `-${n}$1`);
    return free;
}

export function frameRate({ fps = 60 }: Keys): number {
    const [frames, seconds = 1] = String(fps).split('/').map(Number);
    // Television's rates go by their first two or three decimals.
    const television = [24, 30, 48, 60, 120].find((whole) => Math.abs(whole / 1.001 - frames / seconds) < 0.005);
    return television ? television / 1.001 : frames / seconds;
}

export const isTransparent = ({ scene }: Draft): boolean => /^\s*(transparent|none)\s*$/i.test(scene.background ?? '');

export const isUpright = ({ scene: { size } }: Draft): boolean => size[0] < size[1];

export const isVideoName = (name: string): boolean =>
    /\.(mp4|m4v|mov|mkv|webm|avi|mpe?g|mts|m2ts|ts|mxf|wmv|flv|ogv|3gp)$/i.test(name);

/** The video that plays under the layers. */
export function footageOf(draft: Draft): Asset | undefined {
    const asset = fileNamed(draft, draft.scene.background);
    return asset && isVideoName(asset.name) ? asset : undefined;
}

/** Whether its passages keep to given times, whoever moves the pointer. */
export function hasTitles(layer: Layer): boolean {
    const has = (part: object, keys: string): boolean => keys.split(' ').some((key) => key in part);
    return (
        has(layer, 'in hold out out_effect captions') ||
        layer.text.some((passage) => has(passage, 'at in hold out out_effect effect preset params count'))
    );
}

/** The names of all that it plays, beginning with its own. */
export function effectsIn(layer: Layer): string[] {
    const names = partsOf(layer).flatMap((part) => [part.effect, part.out_effect, part.keyword_effect]);
    return [...new Set(names.filter((name) => typeof name === 'string'))];
}

/** The places of the other layers that move with this one. */
export function fellowsOf({ scene: { layers } }: Draft, index: number): number[] {
    const { group } = layers[index];
    return [...layers.keys()].filter(
        (other) => other !== index && group !== undefined && layers[other].group === group,
    );
}
