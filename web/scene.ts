// Scenes, readings and events, as docs/scene-files.md and docs/web.md describe them.
import type { AllReadings, EffectName, Params } from './effects';

export type PointerMode = 'auto' | 'live' | 'assist' | 'none';
export type DeviceName = 'auto' | 'cpu' | 'gl';

/** `always` plays even for a visitor who has asked for less motion. */
export type Motion = 'auto' | 'always';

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

export interface Scene extends TitleTimes {
    effect: EffectName;
    version?: number;
    text?: string | (string | ({ text: string; at?: number } & TitleTimes))[];
    image?: string;
    audio?: string;
    font?: string;
    preset?: string;
    params?: Params;
    background?: string;
    pointer?: PointerMode | TrackPoint[];
    events?: ({ t: number } & Record<string, unknown>)[];
    seed?: number;
    speed?: number;
    duration?: number;
    loop?: boolean;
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
