// The user's pictures and sounds, written anew for other people. Only pixels and sound are copied, so a location, a
// hidden layer, a video or a cover can never go with them.
import * as media from 'mediabunny';

import { fetchPicture } from '../../../player/files';
import { documentOf, filesNamedBy } from '../model/document';
import { fileKeys, fileNamed, footageOf, withKeys, type Asset, type Draft, type FileKey } from '../model/draft';
import { withFileReplaced } from '../model/files';
import { addFile, blobOf, hasFile, urlOf } from '../model/storage';

const lossyQualities = [0.92, 0.85, 0.75];
const preRoll = 0.1; // seconds of sound that a decoder needs before the first that is heard

async function lossyTypeOf(file: Blob): Promise<string | undefined> {
    const bytes = new TextDecoder('latin1').decode(await file.arrayBuffer());
    if (bytes.startsWith('\xff\xd8')) return 'image/jpeg';
    return bytes.startsWith('RIFF') && bytes.includes('VP8 ') ? 'image/webp' : undefined;
}

/** The very pixels that a player takes from it. Only a background that was lossy is so again. */
export async function plainPicture(asset: Asset, key: FileKey): Promise<Blob> {
    const pixels = await fetchPicture(new URL(urlOf(asset)));
    const canvas = new OffscreenCanvas(pixels.width, pixels.height);
    canvas.getContext('2d')!.putImageData(pixels, 0, 0);
    const type = key === 'background' && (await lossyTypeOf(blobOf(asset)));
    // At full quality a WebP is lossless, and far smaller than a canvas's PNG. Safari gives a PNG all the same.
    if (!type) return canvas.convertToBlob({ type: 'image/webp', quality: 1 });
    let blob!: Blob;
    for (const quality of lossyQualities) {
        blob = await canvas.convertToBlob({ type, quality });
        if (blob.size <= blobOf(asset).size) break;
    }
    return blob;
}

// Each is the first that can hold its codecs, with the ending that the studio knows it by.
const containers = (): [ending: string, media.OutputFormat][] => [
    ['mp3', new media.Mp3OutputFormat()],
    ['flac', new media.FlacOutputFormat()],
    ['ogg', new media.OggOutputFormat()],
    ['wav', new media.WavOutputFormat()],
    ['m4a', new media.Mp4OutputFormat()],
];

/** Its packets are copied as they are, so nothing is lost of the sound. It stops at `end`, in seconds. */
export async function plainSound(asset: Asset, end = Infinity): Promise<{ blob: Blob; ending: string }> {
    const refuse = (cause?: unknown): never => {
        throw new Error(`${asset.name}: cannot part its sound from its tags; save it as MP3, WAV or FLAC`, { cause });
    };
    const formats = [media.MP4, media.QTFF, media.WEBM, media.WAVE, media.OGG, media.FLAC, media.MP3, media.ADTS];
    const input = new media.Input({ source: new media.BlobSource(blobOf(asset)), formats });
    const track = (await input.getPrimaryAudioTrack().catch(refuse)) ?? refuse();
    const codec = (await track.getCodec()) ?? refuse();
    const [ending, format] =
        containers().find(([, each]) => each.getSupportedAudioCodecs().includes(codec)) ?? refuse();

    const output = new media.Output({ format, target: new media.BufferTarget() });
    const source = new media.EncodedAudioPacketSource(codec);
    output.addAudioTrack(source);
    await output.start();
    const decoderConfig = (await track.getDecoderConfig()) ?? refuse();
    for await (const packet of new media.EncodedPacketSink(track).packets()) {
        if (packet.timestamp >= end) break;
        // A file that was trimmed may still hold what was cut off, at times before zero.
        if (packet.timestamp + packet.duration > -preRoll) await source.add(packet, { decoderConfig });
    }
    await output.finalize();
    const type = ending === 'm4a' ? 'audio/mp4' : format.mimeType;
    return { blob: new Blob([output.target.buffer!], { type }), ending };
}

const copies = new Map<string, Promise<Asset>>();

// The digits keep it apart from other people's files, in a folder and in a studio that finds files by their names.
async function plainCopy(asset: Asset, key: FileKey): Promise<Asset> {
    const stem = `${{ image: 'logo', audio: 'sound' }[key as string] ?? key}-${asset.id.replaceAll('-', '').slice(0, 6)}`;
    if (key === 'captions') return { ...asset, name: `${stem}.json` };
    const sound = key === 'audio' ? await plainSound(asset) : undefined;
    const blob = sound?.blob ?? (await plainPicture(asset, key));
    const copy = {
        id: `${asset.id}-${fileKeys.indexOf(key)}`,
        name: `${stem}.${sound?.ending ?? blob.type.replace('image/', '')}`,
    };
    return hasFile(copy) ? copy : addFile(blob, copy.name, copy.id);
}

/** For a page or an embed, which is clear where the video was, and as long as it was. */
export function withoutFootage(draft: Draft): Draft {
    const footage = footageOf(draft);
    const duration = draft.scene.duration ?? footage?.video?.seconds;
    return footage ? withKeys(draft, { background: 'transparent', duration }) : draft;
}

/**
 * For a link or an embed, which stay editable: a font is whole, and so is the length of the sound. A video is only
 * named, and not by its own name.
 */
export async function withPlainFiles(draft: Draft): Promise<Draft> {
    const footage = footageOf(draft);
    let plain = draft;
    for (const [name, key] of filesNamedBy(documentOf(draft))) {
        const asset = fileNamed(draft, name)!;
        if (key === 'font' || asset === footage || !hasFile(asset)) continue;
        const known = `${key} ${asset.id}`;
        if (!copies.has(known) || asset.cues) copies.set(known, plainCopy(asset, key));
        plain = withFileReplaced(plain, asset, await copies.get(known)!);
    }
    if (!footage) return plain;
    const timed = withKeys(plain, { duration: draft.scene.duration ?? footage.video?.seconds });
    return withFileReplaced(timed, footage, { ...footage, name: footage.name.replace(/.*\./s, 'video.') });
}
