// The element's insides. Styles are constructed, since a strict content security policy forbids a <style>.
import { margins } from './inline';

const inline = ':host([inline]:not([inline=false]))';

// ::before gives the size that wordmatter.css reserves, and only matters where nobody sizes the element. Its one column
// makes a parent that shrinks to fit, such as a flex item, take all the width that there is, and never more.
const block = `
:host { display: block; position: relative; box-sizing: border-box; width: 100%; overflow: hidden;
    touch-action: pan-y pinch-zoom }
:host::before { content: ''; display: grid; grid-template-columns: minmax(0, 100vw); height: min(50vw, 80vh) }
canvas, .frame, .words { position: absolute; inset: 0; width: 100%; height: 100% }
.words { display: grid; place-content: center; outline-offset: -3px }
::slotted([data-passage]), slot > [data-passage] { display: block }
.links a { position: absolute; z-index: 1; cursor: pointer; pointer-events: auto }
.links .focused { outline: auto }`;

// The real text keeps its place in the line. All else hangs from an empty box before it, whose containment keeps it from
// adding scroll bars and from being split between columns. One after it would undo the kerning with a full stop.
// The frame is moved by a transform, which is no layout shift, and fades out toward its edges.
const inLine = `
${inline} { display: inline; position: static; width: auto; overflow: visible; touch-action: auto }
${inline}::before { content: none }
${inline} .anchor { position: relative }
${inline} .anchor > span { position: absolute; top: 0; left: 0; width: 0; height: 0; contain: layout size }
${inline} .frame { inset: 0 auto auto 0; width: 1em; height: 1em; pointer-events: none; user-select: none;
    -webkit-user-select: none;
    --fade: transparent, #000 0.6em, #000 calc(100% - 0.6em), transparent;
    mask: linear-gradient(var(--fade)), linear-gradient(90deg, var(--fade)); mask-composite: intersect }
${inline} .words { display: inline; position: static; unicode-bidi: normal; outline-offset: 2px }
${inline} .text { display: inline; unicode-bidi: normal; transition: -webkit-text-fill-color 0.3s }
${inline} .text:not(.rotating) ::slotted([data-passage]), ${inline} .text:not(.rotating) slot > * { display: inline }
${inline} .text.rotating { display: inline-grid }
.rotating ::slotted(*), .rotating slot > * { grid-area: 1 / 1; margin: 0 }
.rotating ::slotted(:not(:first-child)), .rotating slot > :not(:first-child) { opacity: 0; pointer-events: none }
${inline} .frame:not(.showing) canvas { opacity: 0 }`;

// Inline text only loses its fill, so that it can still be selected and its links clicked. An underline of
// plain currentColor would go with the fill. Chromium paints a gradient through text whatever its opacity, so such text
// is moved from under the gradient, out of a box that stays and keeps the element's rectangles where they were.
const hiding = `
.showing .text { -webkit-text-fill-color: transparent; -webkit-text-stroke-width: 0; text-shadow: none }
.showing .text.unseen { opacity: 0; pointer-events: none; user-select: none; -webkit-user-select: none }
.showing .text ::slotted(*) { text-decoration-color: color-mix(in srgb, currentColor, currentColor) }
${inline} .words.showing:has(.filled) { position: relative }
.showing .text.filled:not(:focus-within) { position: relative; top: -200vh }`;

const realText = `
.words.showing .text.text { -webkit-text-fill-color: inherit; opacity: 1 !important; position: static !important;
    transition: none }
.frame { display: none }`;

// Where there is a mouse it appears only under it, and a finger always has it. In a line it has a ring, without
// which it would be read as a quotation mark.
const pauseButton = `
button { all: unset; position: absolute; right: 8px; bottom: 8px; z-index: 1; display: grid; place-content: center;
    grid-auto-flow: column; gap: 3px;
    width: 32px; height: 32px; border-radius: 50%; background: #0009; color: #fff; cursor: pointer;
    pointer-events: auto; opacity: 0; transition: opacity 0.2s }
button[hidden] { display: none }
button::before, button::after { content: ''; width: 3px; height: 11px; border-radius: 1px; background: currentColor;
    forced-color-adjust: none }
button.paused::before { width: 10px; height: 12px; margin-left: 2px; clip-path: polygon(0 0, 100% 50%, 0 100%) }
button.paused::after { content: none }
${inline} button { inset: calc(${margins.above + 0.25}em - 19px) calc(${margins.side}em - 19px) auto auto;
    width: 24px; height: 24px; gap: 2px; color: inherit;
    background: radial-gradient(closest-side, #0000 6.3px, currentColor 7px 7.6px, #0000 8.3px) }
${inline} button.plain { color: GrayText }
${inline} button:not(.paused)::before, ${inline} button::after { width: 2px; height: 6px }
${inline} button.paused::before { width: 6px; height: 7px }
@media (any-pointer: coarse), (hover: none) { button { opacity: 0.6 } }
:host(:hover) button, :host(:focus-within) button, button.paused { opacity: 1 }
button:focus-visible { outline: 2px solid; outline-offset: -4px }
@media print, (forced-colors: active), (prefers-reduced-motion: reduce) { button { display: none } }`;

// Safari before 17.4 drops a declaration that has allow-discrete, so that has one of its own.
const probes = `
.probes { position: absolute; width: 1em; height: 1em; contain: strict; visibility: hidden }
.probes, .probes i { transition-duration: 1ms; transition-behavior: allow-discrete }
.probes { transition-property: font-family, font-style, font-weight, font-stretch, font-variation-settings, font-feature-settings,
    font-variant-caps, font-variant-numeric, letter-spacing, word-spacing, text-align, text-transform, text-shadow,
    -webkit-text-stroke-width, -webkit-text-stroke-color }
.probes i { transition-property: color }`;

// A printer leaves out the page's background, so words that were drawn straight onto that are printed as real text.
const rules = `${block}${inLine}${hiding}${pauseButton}${probes}
:host([hidden]:not([hidden=until-found])) { display: none }
@media (forced-colors: active) { ${realText} }
@media print { canvas { object-fit: contain } ${realText.replace(/^\.\w+/gm, '$&.on-page')} }`;

let sheet: CSSStyleSheet | undefined;

export interface Shadow {
    /** Holds the canvas and the links. */
    frame: HTMLElement;
    canvas: HTMLCanvasElement;
    links: HTMLElement;
    /** Holds the real text, which stays for screen readers and search, and takes the keyboard's focus. */
    words: HTMLElement;
    text: HTMLElement;
    slot: HTMLSlotElement;
    button: HTMLButtonElement;
    probes: HTMLElement;
}

export function buildShadow(host: HTMLElement): Shadow {
    const root = host.attachShadow({ mode: 'open' });
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(rules);
    root.adoptedStyleSheets = [sheet];
    const add = <Tag extends keyof HTMLElementTagNameMap>(
        parent: Node,
        tag: Tag,
        className = '',
    ): HTMLElementTagNameMap[Tag] => parent.appendChild(Object.assign(document.createElement(tag), { className }));

    const anchor = add(add(root, 'span', 'anchor'), 'span');
    const frame = add(anchor, 'div', 'frame');
    const canvas = add(frame, 'canvas');
    canvas.ariaHidden = 'true';
    const words = add(root, 'div', 'words');
    words.part.add('words');
    // In a block of its own, since a grid would turn each inline child into one.
    const text = add(words, 'div', 'text');
    const button = Object.assign(add(add(root, 'div'), 'button'), { type: 'button', lang: 'en', hidden: true });
    button.part.add('pause');
    return {
        frame,
        canvas,
        links: add(frame, 'div', 'links'),
        words,
        text,
        slot: add(text, 'slot'),
        button,
        probes: add(anchor, 'div', 'probes'),
    };
}
