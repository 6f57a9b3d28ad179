// What the page does round a canvas: its size, whether it can be seen, the visitor's preferences and late fonts.
import { onFontsArrived } from '../engine/font_arrivals';
import { magnification } from './transforms';

export interface Reactions {
    resized(): void;
    /** It has the same size, and needs another number of pixels. */
    magnified(): void;
    shownOrHidden(): void;
    printing(): void;
    motionChanged(): void;
    fontsArrived(families: string[]): void;
}

const smallestSide = 16;
const largestPixelRatio = 2;
// Nothing tells of a transform that a script sets, so one is also looked for after this many frames.
const framesBetweenLooks = 30;

export class Surroundings {
    /** In CSS pixels; the last that it had, while it is not laid out. */
    size: [number, number] = [600, 300];

    readonly #canvas: HTMLCanvasElement;
    readonly #motion = matchMedia('(prefers-reduced-motion: reduce)');
    readonly #print = matchMedia('print');
    #onScreen = false;
    #density = 1; // pixels to a CSS pixel of the canvas's own, at full resolution
    #frames = 0;

    constructor(canvas: HTMLCanvasElement, signal: AbortSignal, react: Reactions) {
        this.#canvas = canvas;
        this.#measure();
        const remeasure = (): void => {
            const density = this.#density;
            if (this.#measure()) react.resized();
            else if (this.#density !== density) react.magnified();
        };
        const resizes = new ResizeObserver(remeasure);
        const crossings = new IntersectionObserver((entries) => {
            this.#onScreen = entries.at(-1)!.isIntersecting;
            if (this.#onScreen) remeasure();
            react.shownOrHidden();
        });
        for (const observer of [resizes, crossings]) {
            observer.observe(canvas);
            signal.addEventListener('abort', () => observer.disconnect());
        }
        document.addEventListener('visibilitychange', () => react.shownOrHidden(), { signal });
        for (const type of ['resize', 'transitionend', 'animationend'])
            addEventListener(type, () => this.#onScreen && remeasure(), { signal });
        addEventListener('beforeprint', () => react.printing(), { signal });
        addEventListener('afterprint', () => react.shownOrHidden(), { signal });
        this.#print.addEventListener('change', ({ matches }) => (matches ? react.printing() : react.shownOrHidden()), {
            signal,
        });
        onFontsArrived(react.fontsArrived, signal);
        this.#motion.addEventListener('change', () => react.motionChanged(), { signal });
    }

    get isVisible(): boolean {
        return this.#onScreen && !this.#print.matches && document.visibilityState === 'visible';
    }

    get reducesMotion(): boolean {
        return this.#motion.matches;
    }

    get prefersTouch(): boolean {
        return matchMedia('(pointer: coarse)').matches;
    }

    /** Gives the canvas this share of its full resolution, as far as `largestSide` allows. */
    setResolution(share: number, largestSide: number): void {
        const canvas = this.#canvas;
        if (++this.#frames % framesBetweenLooks === 0) this.#measureDensity();
        const fitting = Math.min(share * this.#density, largestSide / Math.max(...this.size));
        const [width, height] = this.size.map((side) => Math.max(Math.round(side * fitting), 1));
        if (canvas.width === width && canvas.height === height) return;
        const { clientWidth, clientHeight } = canvas;
        Object.assign(canvas, { width, height });
        // A canvas that CSS does not size would grow with its pixels, without end.
        if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
        if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
    }

    /** The size as it is now, of which the observer may not have told yet. */
    measured(): [number, number] {
        this.#measure();
        return this.size;
    }

    #measureDensity(): void {
        this.#density = Math.min(devicePixelRatio, largestPixelRatio) * magnification(this.#canvas);
    }

    // Says whether the size has changed.
    #measure(): boolean {
        this.#measureDensity();
        const { clientWidth, clientHeight } = this.#canvas;
        const size: [number, number] = [Math.max(clientWidth, smallestSide), Math.max(clientHeight, smallestSide)];
        if (clientWidth * clientHeight === 0 || `${size}` === `${this.size}`) return false;
        this.size = size;
        return true;
    }
}
