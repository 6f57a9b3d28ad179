// What the page does round a canvas: its size, whether it can be seen, the visitor's preferences and late fonts.

export interface Reactions {
    resized(): void;
    shownOrHidden(): void;
    motionChanged(): void;
    fontsArrived(families: string[]): void;
}

const smallestSide = 16;

export class Surroundings {
    /** In CSS pixels; the last that it had, while it is not laid out. */
    size: [number, number] = [600, 300];

    readonly #canvas: HTMLCanvasElement;
    readonly #motion = matchMedia('(prefers-reduced-motion: reduce)');
    #onScreen = false;

    constructor(canvas: HTMLCanvasElement, signal: AbortSignal, react: Reactions) {
        this.#canvas = canvas;
        this.#measure();
        const resizes = new ResizeObserver(() => this.#measure() && react.resized());
        const crossings = new IntersectionObserver((entries) => {
            this.#onScreen = entries.at(-1)!.isIntersecting;
            react.shownOrHidden();
        });
        for (const observer of [resizes, crossings]) {
            observer.observe(canvas);
            signal.addEventListener('abort', () => observer.disconnect());
        }
        document.addEventListener('visibilitychange', () => react.shownOrHidden(), { signal });
        document.fonts.addEventListener(
            'loadingdone',
            ({ fontfaces }) => react.fontsArrived(fontfaces.map(({ family }) => family.replace(/^"|"$/g, ''))),
            { signal },
        );
        this.#motion.addEventListener('change', () => react.motionChanged(), { signal });
    }

    get isVisible(): boolean {
        return this.#onScreen && document.visibilityState === 'visible';
    }

    get reducesMotion(): boolean {
        return this.#motion.matches;
    }

    get prefersTouch(): boolean {
        return matchMedia('(pointer: coarse)').matches;
    }

    /** Gives the canvas this many pixels to a CSS pixel, as far as `largestSide` allows. */
    setResolution(ratio: number, largestSide: number): void {
        const canvas = this.#canvas;
        const fitting = Math.min(ratio, largestSide / Math.max(...this.size));
        const [width, height] = this.size.map((side) => Math.max(Math.round(side * fitting), 1));
        if (canvas.width === width && canvas.height === height) return;
        const { clientWidth, clientHeight } = canvas;
        Object.assign(canvas, { width, height });
        // A canvas that CSS does not size would grow with its pixels, without end.
        if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
        if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
    }

    #measure(): boolean {
        const { clientWidth, clientHeight } = this.#canvas;
        const size: [number, number] = [Math.max(clientWidth, smallestSide), Math.max(clientHeight, smallestSide)];
        if (clientWidth * clientHeight === 0 || `${size}` === `${this.size}`) return false;
        this.size = size;
        return true;
    }
}
