// Finding and making the pages' parts.

export function find<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found {
    const found = within.querySelector<Found>(selector);
    if (!found) throw new Error(`the page has no ${selector}`);
    return found;
}

export function findAll<Found extends Element = HTMLElement>(selector: string): Found[] {
    return [...document.querySelectorAll<Found>(selector)];
}

/** Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** For our own markup alone. A visitor's words go through `make`. */
export function fromMarkup<Made extends Element = HTMLElement>(markup: string): Made {
    const template = make('template', { innerHTML: markup });
    return template.content.firstElementChild as Made;
}

/** The markup of one of the symbols in icons.svg. */
export function icon(name: string): string {
    return `<svg class="icon" aria-hidden="true"><use href="icons.svg#${name}" /></svg>`;
}

export function changeIcon(within: Element, name: string): void {
    find('use', within).setAttribute('href', `icons.svg#${name}`);
}

/** Calls now, and whenever the attribute is set or removed. The element's own keys can change `paused`, for one. */
export function watchAttribute(element: Element, name: string, changed: () => void): void {
    new MutationObserver(changed).observe(element, { attributeFilter: [name] });
    changed();
}
