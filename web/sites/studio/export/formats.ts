// The formats of video: which can hold a scene, and whether the browser or the server makes each.
import { footageOf, frameRate, isTransparent, type Draft } from '../model/draft';
import { isKeepable, remembered } from '../model/storage';
import { server, type Flags } from '../server/server';
import { codecFor } from './encoding';

export interface Format {
    title: string;
    use: string;
    /** Where a browser can play it. For the rest, a still stands in. */
    type?: string;
    isOpaque?: boolean;
    hasSound?: boolean;
    /** Who can make it, if not the server alone. */
    maker?: 'either' | 'browser';
    /** Where a video's size and rate would make a file far too large for a chat. The command has the same defaults. */
    small?: { pixels: number; fps: number };
}

export const formats: Record<string, Format> = {
    mp4: { title: 'MP4', use: 'Plays everywhere', type: 'video/mp4', isOpaque: true, hasSound: true, maker: 'either' },
    webm: { title: 'WebM', use: 'For the web and OBS', type: 'video/webm', hasSound: true, maker: 'either' },
    zip: { title: 'PNG frames', use: 'For video editors', maker: 'browser' },
    mov: { title: 'ProRes 4444', use: 'For video editors', hasSound: true },
    gif: { title: 'GIF', use: 'For chat and mail', type: 'image/gif', small: { pixels: 448 * 252, fps: 20 } },
    webp: { title: 'WebP', use: 'Small, and loops', type: 'image/webp', small: { pixels: 640 * 360, fps: 25 } },
    apng: { title: 'APNG', use: 'Exact, and loops', type: 'image/apng', small: { pixels: 384 * 216, fps: 15 } },
    mkv: { title: 'FFV1', use: 'For archives', hasSound: true },
};
const shutterAngle = 180; // degrees
const smallestSide = 16; // pixels

export const settings = remembered<{ format: string; quality: string; blur: boolean; fullSize?: boolean }>('video', {
    format: 'mp4',
    quality: 'normal',
    blur: false,
});

// By format and size. The browser takes a moment to answer, and a format counts as there until it has.
const encoders = new Map<string, boolean>();

/** Says whether it has learnt anything new. */
export async function askForEncoders({ scene: { size } }: Draft): Promise<boolean> {
    const unknown = ['mp4', 'webm'].filter((name) => !encoders.has(`${name} ${size}`));
    for (const name of unknown) encoders.set(`${name} ${size}`, !!(await codecFor(name, size).catch(() => null)));
    return unknown.length > 0;
}

const hasEncoder = (name: string, { scene: { size } }: Draft): boolean => encoders.get(`${name} ${size}`) ?? true;

/** The browser reads a video from the disk as it goes, where the server would first need a copy of it. */
export function isMadeHere(name: string, draft: Draft): boolean {
    const { maker } = formats[name];
    return !server || maker === 'browser' || (maker === 'either' && !!footageOf(draft) && hasEncoder(name, draft));
}

export function objectionTo(name: string, draft: Draft): string | undefined {
    const [{ isOpaque, maker }, footage] = [formats[name], footageOf(draft)];
    if (isOpaque && isTransparent(draft)) return 'Has no transparency';
    if (isOpaque && draft.scene.size.some((side) => side % 2)) return 'Needs an even size';
    if (!isMadeHere(name, draft)) return footage && !isKeepable(footage) ? 'Use the command' : undefined;
    if (!maker) return 'Needs the program';
    return hasEncoder(name, draft) ? undefined : 'This browser lacks it';
}

// The scene keeps its shape, and is never made larger or quicker.
function smallFlags({ small }: Format, { scene }: Draft): Flags {
    if (!small || settings.value.fullSize) return {};
    const scale = Math.sqrt(small.pixels / (scene.size[0] * scene.size[1]));
    const size = scene.size.map((side) => Math.max(Math.round(side * scale), smallestSide)).join('x');
    return { ...(scale < 1 && { size }), ...(frameRate(scene) > small.fps && { fps: small.fps }) };
}

export function flagsFor(format: string, draft: Draft): Flags {
    const { quality, blur } = settings.value;
    const own = { ...(quality !== 'normal' && { quality }), ...(blur && server && { 'motion-blur': shutterAngle }) };
    return { ...smallFlags(formats[format], draft), ...own };
}

/** The user's choice, unless it cannot hold this scene. PNG frames always can. */
export function videoChoice(draft: Draft): { format: string; flags: Flags } {
    const names = [settings.value.format, ...Object.keys(formats)];
    const format = names.find((name) => formats[name] && !objectionTo(name, draft))!;
    return { format, flags: flagsFor(format, draft) };
}
