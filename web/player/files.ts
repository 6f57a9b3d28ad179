// The files that a scene is, or names.
import { download, locate, nameOf } from '../engine/download';
import type { Engine } from '../engine/engine';
import type { Scene } from '../scene';
import { partsOf } from './scene_parts';
import { decodeSound } from './sound';
import { Track } from './speaker';

const longestPictureSide = 16384;
const largestUsefulSide = 4096;
const svgSide = 2560;
const onsetRate = 12000; // OnsetFinder's
const pictureFile = /\.(png|jpe?g|webp|avif|gif|svg)([?#]|$)|^(data|blob):/i;
export const fontFile = /\.(ttf|otf|ttc|woff2?)([?#]|$)|^(data|blob):/i;

// Comments become blanks, so that an error's position still gives its line.
function withoutComments(json: string): string {
    const stringOrComment = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g;
    return json.replace(stringOrComment, (found) => (found[0] === '"' ? found : found.replace(/./g, ' ')));
}

export function parseScene(bytes: ArrayBuffer, name: string): unknown {
    let json: string;
    try {
        json = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    } catch {
        json = '\0';
    }
    // UTF-16 with no byte-order mark may decode, but is full of zeros.
    if (json.includes('\0')) throw new Error(`${name}: the text is in another encoding; save as UTF-8`);
    try {
        return JSON.parse(withoutComments(json));
    } catch (error) {
        const { message } = error as SyntaxError;
        const line = /line (\d+)/.exec(message);
        throw new Error(`${name}${line ? `:${line[1]}` : ''}: broken JSON: ${message}`, { cause: error });
    }
}

/** With the names of its files made absolute. */
export async function fetchScene(url: URL): Promise<Scene> {
    const scene = parseScene(await download(url), nameOf(url)) as Scene | null;
    if (typeof scene !== 'object' || scene === null || Array.isArray(scene)) {
        throw new Error(`${nameOf(url)}: a scene must be a JSON object, such as {"effect": "thermal"}`);
    }
    for (const [key, isFile] of [
        ['font', fontFile],
        ['background', pictureFile],
        ['image', /./],
        ['audio', /./],
        ['captions', /./],
    ] as const) {
        for (const part of partsOf(scene)) {
            const name = part[key];
            if (typeof name === 'string' && isFile.test(name)) part[key] = locate(name, url).href;
        }
    }
    return scene;
}

// Only an <img> reads SVG, and there it loads nothing else.
async function decodeSvg(bytes: ArrayBuffer, warn: (words: string) => void): Promise<HTMLImageElement> {
    const text = new TextDecoder().decode(bytes);
    const image = new Image();
    // Chromium lets nobody read the pixels of a blob that holds HTML, as Figma's conic gradients do.
    image.src = text.includes('<foreignObject')
        ? `data:image/svg+xml,${encodeURIComponent(text)}`
        : URL.createObjectURL(new Blob([bytes], { type: 'image/svg+xml' }));
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    const [, tag, file] = /<(image|use)\s[^>]*?href=["'](?!data:|#)([^"']{1,200})/.exec(text) ?? [];
    if (tag) warn(`the <${tag}> is left out: it links to the file "${file}"; embed that in the SVG`);
    return image;
}

/** `warn` hears of parts that could not be drawn. */
export async function fetchPicture(url: URL, warn?: (words: string) => void): Promise<ImageData> {
    const bytes = await download(url);
    const bitmap = await createImageBitmap(new Blob([bytes]))
        .catch(() => decodeSvg(bytes, (words) => warn?.(`${nameOf(url)}: ${words}`)))
        .catch(() => {
            throw new Error(`${nameOf(url)}: not a picture that this browser can read`);
        });
    const side = Math.max(bitmap.width, bitmap.height);
    const isSvg = bitmap instanceof Image;
    if (side > longestPictureSide && !isSvg)
        throw new Error(`${nameOf(url)}: larger than the limit of ${longestPictureSide} pixels a side`);
    const scale = isSvg ? svgSide / side : Math.min(largestUsefulSide / side, 1);
    const [width, height] = [bitmap.width, bitmap.height].map((length) => Math.ceil(length * scale));
    const pen = new OffscreenCanvas(width, height).getContext('2d')!;
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(bitmap, 0, 0, width, height);
    return pen.getImageData(0, 0, width, height);
}

/** Its beats are found once, for every view that plays it. */
export async function fetchTrack(url: URL, engine: Engine): Promise<Track> {
    const file = await download(url);
    const stereo = await decodeSound(file, new OfflineAudioContext(1, 1, onsetRate)).catch(() => {
        throw new Error(`${nameOf(url)}: not a sound that this browser can read`);
    });
    const first = engine.module.wm_samples(2 * stereo.length) >>> 2;
    const pairs = engine.memory.floats.subarray(first);
    for (const side of [0, 1]) stereo.getChannelData(side).forEach((sample, at) => (pairs[2 * at + side] = sample));
    const [at, bytes, ...beats] = engine.ask<number>((module) => module.wm_find_beats());
    return new Track(file, beats, engine.memory.bytes.slice(at, at + bytes));
}

const families = new Map<string, Promise<string>>();

/** Adds the file to the page's fonts, once, and gives its family. */
export function fetchFont(url: URL): Promise<string> {
    const load = async (family: string): Promise<string> => {
        const face = new FontFace(family, await download(url), { weight: '1 1000' });
        await face.load().catch(() => {
            throw new Error(`${nameOf(url)}: not a TTF, OTF or WOFF2 font, or a damaged one`);
        });
        document.fonts.add(face);
        return family;
    };
    const family = families.get(url.href) ?? load(`wordmatter-${Math.random().toString(36).slice(2)}`);
    families.set(url.href, family);
    family.catch(() => families.delete(url.href));
    return family;
}
