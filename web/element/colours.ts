// The colours that the page paints with: behind an element, and in text that is filled with a gradient.
import { ancestry } from '../engine/flat_tree';
import type { Rgb } from '../player/setting';

type Rgba = [...Rgb, alpha: number];

const colourStop = /((?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\))(?: (-?[\d.]+)%)?/g;
const rampLength = 64;

let pen: OffscreenCanvasRenderingContext2D | undefined;

// A canvas turns a colour of any space into sRGB.
function painted(fill: (pen: OffscreenCanvasRenderingContext2D) => string | CanvasGradient): Uint8ClampedArray {
    pen ??= new OffscreenCanvas(rampLength, 1).getContext('2d', { willReadFrequently: true })!;
    pen.clearRect(0, 0, rampLength, 1);
    pen.fillStyle = fill(pen);
    pen.fillRect(0, 0, rampLength, 1);
    return pen.getImageData(0, 0, rampLength, 1).data;
}

/** Of a computed colour. Alpha is from 0 to 1. */
export function rgbaOf(colour: string): Rgba {
    if (colour.startsWith('rgb')) return [...colour.match(/[\d.]+/g)!.map(Number), 1].slice(0, 4) as Rgba;
    const [red, green, blue, alpha] = painted(() => colour);
    return [red, green, blue, alpha / 255];
}

export function luminance([red, green, blue]: number[]): number {
    const linear = (level: number): number => (level / 255) ** 2.2;
    return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** As WCAG has it: from 1 to 21. */
export function contrast(one: number[], other: number[]): number {
    const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    return Math.max(ratio, 1 / ratio);
}

// The colour at each share of the way along a computed gradient. None for a picture.
function rampOf(image: string): ((share: number) => Rgba) | undefined {
    const stops = [...image.matchAll(colourStop)];
    if (stops.length === 0) return undefined;
    const pixels = painted((pen) => {
        const gradient = pen.createLinearGradient(0, 0, rampLength, 0);
        stops.forEach(([, colour, percent], n) => {
            const place = percent ? +percent / 100 : n / Math.max(stops.length - 1, 1);
            gradient.addColorStop(Math.min(Math.max(place, 0), 1), colour);
        });
        return gradient;
    });
    return (share) => {
        const at = 4 * Math.min(Math.max(Math.floor(share * rampLength) || 0, 0), rampLength - 1);
        return [pixels[at], pixels[at + 1], pixels[at + 2], pixels[at + 3] / 255];
    };
}

const clipsToText = (style: CSSStyleDeclaration): boolean =>
    (style.backgroundClip + style.webkitBackgroundClip).includes('text');

/** A background that shows through text, by `background-clip: text`. */
export interface TextFill {
    owner: Element;
    /** At fractions of the owner's width and height. */
    colourAt(x: number, y: number): string;
}

/** The element, or the one round it, whose background is painted through its text. */
export function fillOwner(element: Element): Element | undefined {
    return ancestry(element).find((node) => clipsToText(getComputedStyle(node)));
}

/** A gradient that is not linear is taken to run from left to right. A picture gives no fill. */
export function fillOf(element: Element): TextFill | undefined {
    const owner = fillOwner(element);
    if (!owner) return undefined;
    const { backgroundImage: image, backgroundColor } = getComputedStyle(owner);
    const ramp = rampOf(image === 'none' ? backgroundColor : image);
    if (!ramp) return undefined;

    const [, degrees, sides = 'bottom'] = /linear-gradient\((?:(-?[\d.]+)deg|to ([a-z ]+))?/.exec(image) ?? ['', '90'];
    const toward = (more: string, less: string): number => +sides.includes(more) - +sides.includes(less);
    const { width, height } = owner.getBoundingClientRect();
    const angle = (+degrees * Math.PI) / 180;
    const [across, down] = degrees
        ? [Math.sin(angle) * width, -Math.cos(angle) * height]
        : [toward('right', 'left'), toward('bottom', 'top')];
    const share = (x: number, y: number): number =>
        0.5 + ((x - 0.5) * across + (y - 0.5) * down) / (Math.abs(across) + Math.abs(down));
    return { owner, colourAt: (x, y) => `rgb(${ramp(share(x, y)).slice(0, 3)})` };
}

/** The backgrounds that an element lies on, from the top down to the first that is opaque. Null stands for a picture. */
export function backgroundsUnder(element: Element): (Rgba | null)[] {
    const layers: (Rgba | null)[] = [];
    for (const node of ancestry(element)) {
        const style = getComputedStyle(node);
        if (clipsToText(style)) continue;
        if (style.backgroundImage !== 'none') layers.push(rampOf(style.backgroundImage)?.(0.5) ?? null);
        layers.push(rgbaOf(style.backgroundColor));
        const opaque = layers.findIndex((layer) => layer?.[3] === 1);
        if (opaque >= 0) return layers.slice(0, opaque + 1);
    }
    return layers;
}

function liesOverPicture(element: Element): boolean {
    const own = element.getBoundingClientRect();
    const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
    return [...(element.getRootNode() as ParentNode).querySelectorAll('img, video, canvas, iframe')].some((picture) => {
        const { left, right, top, bottom } = picture.getBoundingClientRect();
        return left < x && x < right && top < y && y < bottom && !element.contains(picture);
    });
}

/** The colour behind an element. `canvas` is the browser's own, under the page. None where that cannot be known. */
export function groundOf(element: Element, canvas?: string): Rgb | undefined {
    const layers = backgroundsUnder(element);
    if (layers.at(-1)?.[3] !== 1) layers.push(canvas ? rgbaOf(canvas) : null);
    if (layers.includes(null) || liesOverPicture(element)) return undefined;
    return (layers as Rgba[]).reduceRight<Rgb>(
        (under, over) => under.map((level, n) => Math.round(level + (over[n] - level) * over[3])) as Rgb,
        [0, 0, 0],
    );
}
