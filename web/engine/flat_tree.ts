// The page as the browser draws it, which runs through shadow roots and slots.

/** The element and all that it is drawn within, from the inside out. */
export function ancestry(element: Element): Element[] {
    const found = [];
    for (let node: Element | undefined = element; node;) {
        found.push(node);
        node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
    }
    return found;
}

/** As `Element.closest`. */
export function closest(element: Element, selector: string): HTMLElement | undefined {
    return ancestry(element).find((node) => node.matches(selector)) as HTMLElement | undefined;
}

/** What is drawn within it, in order. */
export function drawnChildren(element: Element): Node[] {
    const isSlot = element instanceof HTMLSlotElement && element.getRootNode() instanceof ShadowRoot;
    return isSlot ? element.assignedNodes({ flatten: true }) : [...(element.shadowRoot ?? element).childNodes];
}
