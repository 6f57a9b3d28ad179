// What the gallery remembers. A browser may refuse storage, and then nothing outlasts the page.

/** `localStorage` is for the whole browser, and `sessionStorage` for this tab. */
type Store = 'localStorage' | 'sessionStorage';

export function recall(store: Store, key: string): string | null {
    try {
        return window[store].getItem(`wordmatter-${key}`);
    } catch {
        return null;
    }
}

/** Null forgets it. */
export function remember(store: Store, key: string, value: string | null): void {
    try {
        if (value === null) window[store].removeItem(`wordmatter-${key}`);
        else window[store].setItem(`wordmatter-${key}`, value);
    } catch {
        return;
    }
}

/** Calls now, and whenever another page may have changed what is remembered: in another tab, or before Back. */
export function watchStorage(changed: () => void): void {
    addEventListener('storage', changed);
    addEventListener('pageshow', ({ persisted }) => persisted && changed());
    changed();
}
