// Scenes, readings and events, as docs/scene-files.md and docs/web.md describe them.
import type { AllReadings, EffectName, Params } from './effects';

export type PointerMode = 'auto' | 'live' | 'assist' | 'none';
export type DeviceName = 'auto' | 'cpu' | 'gl';

/** `always` plays even for a visitor who has asked for less motion. */
export type Motion = 'auto' | 'always';

/** What sets an element going. */
export type Trigger = 'view' | 'hover' | 'click' | 'scroll';

/** Seconds for a passage to arrive, stay wholly legible, and leave. */
export interface TitleTimes {
    in?: number;
    hold?: number;
    out?: number;
}

/** In seconds: when a passage begins, and when it is wholly legible. */
export interface Chapter {
    passage: number;
    start: number;
    poster: number;
}

/** Of a sound file: its length, and each beat's time in sixtieths of a second with its strength, 0 to 1. */
export interface Rhythm {
    seconds: number;
    beats: [tick: number, strength: number][];
}

export type TrackPoint = { t: number; x: number; y: number; click?: boolean } | { t: number; leave: true };

/** What is left out is the layer's. */
export interface EffectChoice {
    effect?: EffectName;
    preset?: string;
    params?: Params;
}

export interface Span {
    text: string;
    font?: string;
    weight?: number;
    italic?: boolean;
    /** Times the passage's. */
    size?: number;
    ink?: string;
}

export interface Counter {
    from: number | string;
    to: number | string;
    format?: string;
    duration?: number;
    ease?: string;
}

/** With `literal`, braces are never fields. */
export type Words = string | { text: string; literal?: boolean } | { spans: (string | Span)[]; literal?: boolean };

export type Passage =
    | string
    | ((Exclude<Words, string> | { image: string; text?: string } | { count: Counter }) &
          TitleTimes &
          EffectChoice & { at?: number; out_effect?: EffectName | EffectChoice });

/** `ease` is a CSS easing, and leads to its key. */
export type Animation<Value> =
    | { t: number; value: Value; ease?: string }[]
    | { follow: 'loudness' | 'bass' | 'mid' | 'treble'; from: Value; to: Value };

export interface Layer extends TitleTimes, EffectChoice {
    name?: string;
    text?: Passage | Passage[];
    image?: string;
    tagline?: Words;
    /** A subtitle file or a transcript, in place of the text. With `true`, the text is spoken at a usual pace. */
    captions?: string | boolean;
    keywords?: string | string[];
    keyword_effect?: EffectName | EffectChoice;
    font?: string;
    /** Over `params`, in a frame that is higher than it is wide. */
    portrait?: Params;
    animate?: { [Name in keyof Params]?: Animation<Params[Name]> };
    out_effect?: EffectName | EffectChoice;
    at?: number;
    blend?: 'normal' | 'add' | 'screen' | 'multiply';
    pointer?: PointerMode | TrackPoint[];
    events?: ({ t: number } & Record<string, unknown>)[];
    seed?: number;
    loop?: boolean;
}

export type Fields = Record<string, string | number>;

/** It needs an `effect` or `layers`. */
export interface Scene extends Layer {
    version?: number;
    layers?: Layer[];
    fields?: Fields;
    /** These win over every layer's own parameters and keyframes. `LAYER.NAME` reaches one layer. */
    set?: Params & Record<`${string}.${string}`, unknown>;
    audio?: string;
    background?: string;
    speed?: number;
    duration?: number;
    mute?: boolean;
    /** A page has its own size and frame rate, and ignores these. */
    size?: [number, number];
    fps?: number | string;
}

export type Readings = { time: number; pointer: [number, number] | null; passage: number | null } & AllReadings;

/** Each event's `detail`. */
export interface EventDetails {
    ready: { device: 'cpu' | 'gl' };
    passage: { passage: number };
    finale: null;
    ended: null;
    beat: { strength: number };
    achievement: { name: string };
    accent: { colour: string };
    warning: { message: string };
    error: { message: string };
}

export type EventMap = { [Name in keyof EventDetails]: CustomEvent<EventDetails[Name]> };
