// The sound of a song or of a video, in pieces of two channels.
import * as media from 'mediabunny';

import { decodeSound, inStereo } from '../../../player/sound';
import { fileNamed, footageOf, type Asset, type Draft } from '../model/draft';
import { blobOf, hasFile } from '../model/storage';
import { inputOf } from './footage';

export interface Piece {
    /** Seconds from the start of the song or the video. */
    time: number;
    sound: AudioBuffer;
}

/** The file whose sound is heard: the scene's song, or else its video. */
export function soundSource(draft: Draft): Asset | undefined {
    const asset = fileNamed(draft, draft.scene.audio) ?? footageOf(draft);
    return asset && hasFile(asset) ? asset : undefined;
}

/**
 * A song comes whole and at this rate, decoded as it was when its beats were found. A video's sound is streamed at its
 * own rate, or only a part of it, and gives nothing where there is none that this browser can decode.
 */
export async function* piecesOf(
    asset: Asset,
    sampleRate: number,
    part?: [from: number, to: number],
): AsyncGenerator<Piece> {
    if (!asset.video) {
        const file = await blobOf(asset).arrayBuffer();
        return yield { time: 0, sound: await decodeSound(file, new OfflineAudioContext(1, 1, sampleRate)) };
    }
    const input = inputOf(blobOf(asset));
    try {
        const track = await input.getPrimaryAudioTrack();
        if (!track || !(await track.canDecode())) return;
        for await (const { buffer, timestamp } of new media.AudioBufferSink(track).buffers(
            ...(part?.map((time) => time + asset.video!.zero) ?? []),
        ))
            yield { time: timestamp - asset.video.zero, sound: inStereo(buffer) };
    } finally {
        input.dispose();
    }
}
