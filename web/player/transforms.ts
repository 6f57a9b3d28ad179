// What CSS transforms and zoom do to an element on its way to the screen.
import { ancestry } from '../engine/flat_tree';

// A computed `rotate` is an angle, which may follow an axis's name or its three components.
function rotation(rotate: string): string {
    const parts = rotate.split(' ');
    return parts.length === 2 ? `rotate${parts[0]}(${parts[1]})` : `rotate${parts.length > 2 ? '3d' : ''}(${parts})`;
}

function ownTransform(style: CSSStyleDeclaration): DOMMatrix {
    const isSet = (value?: string): boolean => !!value && value !== 'none';
    const functions = [
        isSet(style.rotate) && rotation(style.rotate),
        isSet(style.scale) && `scale(${style.scale.split(' ').slice(0, 2)})`,
        isSet(style.transform) && style.transform,
    ];
    return new DOMMatrix(functions.filter(Boolean).join(' '));
}

/** Turns a step in the element's own pixels into one in the viewport's. Perspective is left out. */
export function toViewport(element: HTMLElement): DOMMatrix {
    const { width } = element.getBoundingClientRect();
    let whole = new DOMMatrix();
    if (width === 0) return whole;
    for (const node of ancestry(element)) {
        const style = getComputedStyle(node);
        if (node === element || !/^(inline|contents)$/.test(style.display)) whole = ownTransform(style).multiply(whole);
    }
    const { a, b, c, d } = whole;
    // Whatever else has changed its size, such as `zoom` or an SVG's viewBox, is taken to do so evenly.
    const predicted = Math.abs(a) * element.offsetWidth + Math.abs(c) * element.offsetHeight;
    return new DOMMatrix([a, b, c, d, 0, 0]).scale(Math.abs(width - predicted) < 1 ? 1 : width / predicted);
}

/** A point of the viewport, in fractions of the element's own width and height. None while it has no area. */
export function fractionsOf(element: HTMLElement, x: number, y: number): [number, number] | undefined {
    const bounds = element.getBoundingClientRect();
    const fromCentre = new DOMPoint(x - bounds.x - bounds.width / 2, y - bounds.y - bounds.height / 2);
    const own = toViewport(element).inverse().transformPoint(fromCentre);
    const at: [number, number] = [0.5 + own.x / element.offsetWidth, 0.5 + own.y / element.offsetHeight];
    return at.every(isFinite) ? at : undefined;
}

/** How many times its own size it appears, in steps of a quarter, and at least 1. */
export function magnification(element: HTMLElement): number {
    if (Math.abs(element.getBoundingClientRect().width - element.offsetWidth) < 1) return 1;
    const { a, b, c, d } = toViewport(element);
    return Math.max(Math.round(4 * Math.max(Math.hypot(a, b), Math.hypot(c, d))) / 4, 1) || 1;
}
