// Scenes, readings and events, as docs/scene-files.md and docs/web.md describe them.
import type { AllReadings, EffectName, Params } from './effects';

export type PointerMode = 'auto' | 'live' | 'assist' | 'none';
export type DeviceName = 'auto' | 'cpu' | 'gl';

export type TrackPoint = { t: number; x: number; y: number; click?: boolean } | { t: number; leave: true };

export interface Scene {
    effect: EffectName;
    version?: number;
    text?: string | (string | { text: string })[];
    font?: string;
    preset?: string;
    params?: Params;
    background?: string;
    pointer?: PointerMode | TrackPoint[];
    events?: ({ t: number } & Record<string, unknown>)[];
    seed?: number;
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
    error: { message: string };
}

export type EventMap = { [Name in keyof EventDetails]: CustomEvent<EventDetails[Name]> };
