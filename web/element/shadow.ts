// The element's insides. Styles are constructed, since a strict content security policy forbids a <style>.

// The height of ::before is the one that wordmatter.css reserves, and only matters where nobody sizes the element.
const rules = `
:host { display: block; position: relative; box-sizing: border-box; width: 100%; overflow: hidden; touch-action: pan-y pinch-zoom }
:host::before { content: ''; display: block; height: min(50vw, 80vh) }
:host([hidden]) { display: none }
canvas, .words { position: absolute; inset: 0; width: 100%; height: 100% }
.words { display: grid; place-content: center; outline-offset: -3px }
.showing > div { opacity: 0; user-select: none; -webkit-user-select: none }
.probes { position: absolute; visibility: hidden }
.probes, .probes i { transition: 1ms allow-discrete }
.probes { transition-property: font-family, font-style, font-weight, font-stretch, font-variation-settings, letter-spacing, text-align, text-transform }
.probes i { transition-property: color }
@media (forced-colors: active) { .showing > div { opacity: 1 } canvas { display: none } }`;

let sheet: CSSStyleSheet | undefined;

export interface Shadow {
    canvas: HTMLCanvasElement;
    /** Holds the real text, which stays for screen readers and search, and takes the keyboard's focus. */
    words: HTMLElement;
    slot: HTMLSlotElement;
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

    const canvas = add(root, 'canvas');
    canvas.ariaHidden = 'true';
    const words = add(root, 'div', 'words');
    words.part.add('words');
    // In a block of its own, since a grid would turn each inline child into one.
    const slot = add(add(words, 'div'), 'slot');
    return { canvas, words, slot, probes: add(root, 'div', 'probes') };
}
