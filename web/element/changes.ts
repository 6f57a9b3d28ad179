// Watches for the changes in an element and its page that no probe of its own style can see.
import { ancestry } from '../engine/flat_tree';
import { followLoadingFonts, onFontsArrived } from '../engine/font_arrivals';
import { fontName } from '../engine/fonts';
import { isForeign, isOn } from './attributes';
import { backgroundsUnder } from './colours';
import { borrowedNodes } from './content';
import type { Shadow } from './shadow';

const everything = { attributes: true, childList: true, characterData: true, subtree: true };

const restyleListeners = new Set<() => void>();
let watchesPage = false;
let timer: number | undefined;

// However many changes come together, each element looks once.
function tellOfRestyle(): void {
    timer ??= setTimeout(() => {
        timer = undefined;
        for (const listener of [...restyleListeners]) listener();
    });
}

// For a change of the page's theme, language or direction. One watcher serves all elements.
function watchPage(): void {
    watchesPage = true;
    const attributes = new MutationObserver(tellOfRestyle);
    for (const element of [document.documentElement, document.body]) {
        if (element) attributes.observe(element, { attributes: true });
    }
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', tellOfRestyle);
    addEventListener('transitionend', ({ propertyName }) => propertyName === 'background-color' && tellOfRestyle());
}

export class Changes {
    readonly #host: HTMLElement;
    readonly #shadow: Shadow;
    readonly #changed: () => void;
    readonly #life = new AbortController();
    readonly #content: MutationObserver;
    // A font that begins to load, or arrives, changes the size of the real text. Safari gives no other sign of it.
    readonly #realText = new ResizeObserver(followLoadingFonts);
    #reflows?: AbortController;
    #styles = '';

    constructor(host: HTMLElement, shadow: Shadow, changed: () => void) {
        this.#host = host;
        this.#shadow = shadow;
        this.#changed = changed;
        this.#content = new MutationObserver((records) => {
            const names = records.map(({ target, attributeName }) => (target === host ? attributeName : null));
            if (names.some((name) => !name || /^(lang|dir)$/.test(name) || !isForeign(name))) changed();
            else if (names.includes('class')) this.#compareStyles();
        });
        this.#content.observe(host, everything);
        this.#realText.observe(shadow.text);
        host.addEventListener('slotchange', changed, { signal: this.#life.signal });
        restyleListeners.add(this.#compareStyles);
        if (!watchesPage) watchPage();
    }

    /** Takes up what the element has become: the nodes that its slots hold, and whether it is inline. */
    follow(): void {
        for (const node of borrowedNodes(this.#host)) this.#content.observe(node, everything);
        if (isOn(this.#host, 'inline') === !!this.#reflows) return;
        this.#reflows?.abort();
        this.#reflows = this.#reflows ? undefined : new AbortController();
        if (this.#reflows) this.#watchReflows(this.#reflows.signal);
    }

    /** The page's styles have just been read. */
    note(): void {
        this.#styles = this.#readStyles();
    }

    destroy(): void {
        for (const life of [this.#life, this.#reflows]) life?.abort();
        for (const observer of [this.#content, this.#realText]) observer.disconnect();
        restyleListeners.delete(this.#compareStyles);
    }

    // This costs far less than making the scene again.
    #readStyles(): string {
        const children = [...this.#host.querySelectorAll('*')].map((child) => getComputedStyle(child).color);
        return JSON.stringify([fontName(this.#host), backgroundsUnder(this.#host), children]);
    }

    readonly #compareStyles = (): void => {
        if (this.#styles && this.#styles !== this.#readStyles()) this.#changed();
    };

    // Whatever may have moved an inline element's letters in relation to one another. The probes are one em square.
    #watchReflows(signal: AbortSignal): void {
        const around = ancestry(this.#host);
        const block = around.find((node) => !/^(inline|contents)$/.test(getComputedStyle(node).display));
        const resizes = new ResizeObserver(this.#changed);
        for (const element of [this.#shadow.probes, block ?? this.#host]) resizes.observe(element);
        const neighbours = new MutationObserver(this.#changed);
        neighbours.observe(this.#host.parentNode!, { ...everything, attributes: false });
        signal.addEventListener('abort', () => [resizes, neighbours].forEach((observer) => observer.disconnect()));
        onFontsArrived(this.#changed, signal);
        // The page's own entrance for it may have begun at no size at all.
        for (const type of ['animationend', 'transitionend'])
            addEventListener(type, ({ target }) => around.includes(target as Element) && this.#changed(), { signal });
    }
}
