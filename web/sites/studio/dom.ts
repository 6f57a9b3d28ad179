// Making and finding elements. Strings only ever become text nodes.
import { icon, type IconName } from './icons';

type Attributes = Record<string, string | number | boolean | undefined>;

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
    }
    element.append(...children);
    return element;
}

/** One that index.html has. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
    return document.getElementById(id) as Found;
}

export function iconButton(name: IconName, label: string, act: () => void): HTMLButtonElement {
    const button = make('button', { type: 'button', class: 'tool', 'aria-label': label, title: label }, icon(name));
    button.onclick = act;
    return button;
}

/** Checks the radio button that has this value, or else none. */
export function choose(group: HTMLElement, value: string): void {
    for (const radio of group.querySelectorAll<HTMLInputElement>('[type=radio]')) radio.checked = radio.value === value;
}

export function onChoice(group: HTMLElement, act: (value: string) => void): void {
    group.addEventListener('change', ({ target }) => {
        if (target instanceof HTMLInputElement && target.type === 'radio') act(target.value);
    });
}

/** Whether keys that are pressed there are its own business. */
export function takesText(target: EventTarget | null): boolean {
    return target instanceof Element && target.matches('textarea, input:is([type=text], [type=search], [type=number])');
}

/** It never settles if the user cancels. */
export function pickFiles(accept: string, multiple = false): Promise<File[]> {
    const input = byId<HTMLInputElement>('picker');
    Object.assign(input, { accept, multiple, value: '' });
    input.click();
    return new Promise((resolve) => (input.onchange = () => resolve([...(input.files ?? [])])));
}

export function download(blob: Blob, name: string): void {
    const link = make('a', { href: URL.createObjectURL(blob), download: name });
    link.click();
    // The browser may first ask where to put it.
    setTimeout(() => URL.revokeObjectURL(link.href), 300_000);
}

export function dataUrl(blob: Blob): Promise<string> {
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    return new Promise((resolve, reject) => {
        reader.onload = () => resolve(reader.result as string);
        reader.onerror = () => reject(reader.error);
    });
}

/** As "1:02.50". */
export function clock(seconds: number): string {
    const hundredths = Math.round(seconds * 100);
    return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

/** Reads "1:02.5", "62,5" or "0:01:02". Anything else gives NaN. */
export function secondsIn(typed: string): number {
    const parts = /^(\d+:){0,2}\d*[.,]?\d+$/.exec(typed.trim())?.[0].replace(',', '.').split(':');
    return parts?.reduce((sum, part) => 60 * sum + Number(part), 0) ?? NaN;
}

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** "half_life" and "black-hole" as a person writes them. One with no vowel is initials. */
export function titled(name: string): string {
    if (!/[aeiouy]/i.test(name)) return name.toUpperCase();
    return name.replace(/[_-]/g, ' ').replace(/^./, (first) => first.toUpperCase());
}

/** For a row of buttons, of which one is down. */
export function onPress(group: HTMLElement, act: (value: string) => void): void {
    for (const button of group.querySelectorAll('button')) button.onclick = () => act(button.value);
}

export function press(group: HTMLElement, value: string): void {
    for (const button of group.querySelectorAll('button'))
        button.setAttribute('aria-pressed', String(button.value === value));
}
