// Sizes of frame, in pixels, that keep a shape.
import type { Draft } from './draft';

export type Size = [width: number, height: number];

export const sides = [16, 8192];
const usualShortSides = [360, 540, 720, 1080, 1440, 2160];

export const isSide = (side: number): boolean => Number.isInteger(side) && side >= sides[0] && side <= sides[1];

/** An encoder needs even sides. */
export const scaled = (shape: Size, by: number): Size => shape.map((side) => 2 * Math.round((side * by) / 2)) as Size;

/** The scene's own and the usual ones in its shape, from the smallest. */
export function sizesFor({ scene: { size } }: Draft): Size[] {
    const short = Math.min(...size);
    const others = usualShortSides.filter((side) => side !== short).map((side) => scaled(size, side / short));
    return [size, ...others.filter((each) => each.every(isSide))].sort((a, b) => a[0] - b[0]);
}
