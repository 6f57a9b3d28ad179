// What CSS says of an element's text and colours, and when that changes.
import type { Params } from '../effects';

const alignments: Record<string, Params['align']> = { left: 'left', center: 'centre', right: 'right' };

/** In ems. None for `normal`. */
export function trackingOf(style: CSSStyleDeclaration): number | undefined {
    const spacing = parseFloat(style.letterSpacing);
    const ems = spacing / (style.letterSpacing.endsWith('%') ? 100 : parseFloat(style.fontSize));
    return isFinite(ems) ? Math.min(Math.max(+ems.toFixed(4), -0.2), 2) : undefined;
}

/** The parameters that CSS sets. `start` and `normal`, which are all that most pages say, leave the effect's own. */
export function paramsFromCss(style: CSSStyleDeclaration): Params {
    const end = style.direction === 'rtl' ? 'left' : 'right';
    return { align: alignments[style.textAlign === 'end' ? end : style.textAlign], tracking: trackingOf(style) };
}

/** An outline for the text's stroke, and a soft shadow that reaches as far as the first of its own. */
export function edgesFromCss(style: CSSStyleDeclaration): Params {
    const ems = (pixels: number, most: number): number =>
        Math.min(+(pixels / parseFloat(style.fontSize)).toFixed(4), most);
    const [, colour, x, y, blur] = /^(.+?\)) (\S+)px (\S+)px (\S+)px/.exec(style.textShadow) ?? [];
    const stroke = parseFloat(style.webkitTextStrokeWidth);
    return {
        ...(colour && { shadow_colour: colour, shadow_size: ems(Math.hypot(+x, +y) + +blur / 2, 1) }),
        // Half of a stroke lies inside the letter.
        ...(stroke > 0 && { outline_colour: style.webkitTextStrokeColor, outline: ems(stroke / 2, 0.5) }),
    };
}

/**
 * Hidden probes inherit the element's style. They have transitions, so the browser reports a change of theme, by
 * whatever means it is made, and nothing has to poll.
 */
export class Theme {
    readonly #probes: HTMLElement;
    readonly #colours = new Map<string, HTMLElement>();

    constructor(probes: HTMLElement, changed: () => void) {
        this.#probes = probes;
        probes.addEventListener('transitionend', changed);
        for (const type of ['transitionrun', 'transitionstart', 'transitionend', 'transitioncancel']) {
            probes.addEventListener(type, (event) => event.stopPropagation());
        }
    }

    /** Anything that is no colour to CSS comes back as it is, for the engine to take or refuse. */
    resolve(name: string, value: unknown): unknown {
        if (typeof value !== 'string' || value === 'transparent' || !CSS.supports('color', value)) return value;
        const probe = this.#colours.get(name) ?? this.#probes.appendChild(document.createElement('i'));
        this.#colours.set(name, probe);
        probe.style.color = value;
        void getComputedStyle(probe).color; // starts any transition, which must not be read halfway
        for (const transition of probe.getAnimations()) transition.finish();
        return getComputedStyle(probe).color;
    }
}
