// A track as a one-file page holds it: its beats, which were found in the whole file, and only the sound that is heard.
// src/hosts/page/packed_track.cpp and the studio write it, as a data URL of JSON in the scene's `audio`.
import { download } from '../engine/download';
import type { Rhythm } from '../scene';
import { Track } from './speaker';

export interface PackedTrack extends Rhythm {
    /** A data URL. A muted page has none. */
    sound?: string;
    /** In base64, where a parameter follows them. */
    levels?: string;
}

export const isPackedTrack = (url: URL): boolean => url.href.startsWith('data:application/json');

export async function fetchPackedTrack(url: URL): Promise<Track> {
    const {
        seconds,
        beats,
        sound,
        levels = '',
    } = JSON.parse(new TextDecoder().decode(await download(url))) as PackedTrack;
    const file = sound ? await download(new URL(sound)) : undefined;
    return new Track(
        file,
        [seconds, ...beats.flat()],
        Uint8Array.from(atob(levels), (byte) => byte.charCodeAt(0)),
    );
}
