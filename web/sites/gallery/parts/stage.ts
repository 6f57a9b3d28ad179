// The page's one <word-matter>, and what every piece does with it.
import 'wordmatter';
import type { Readings, WordMatterElement } from 'wordmatter';

import { find } from './dom';

const readingPeriod = 200; // milliseconds; each reading waits for the GPU

export const stage = find<WordMatterElement>('word-matter');

const readers: ((readings: Readings) => void)[] = [];

export function watchReadings(reader: (readings: Readings) => void): void {
    if (readers.push(reader) > 1) return;
    setInterval(() => {
        const readings = document.hidden ? null : stage.readings;
        if (readings) for (const read of readers) read(readings);
    }, readingPeriod);
}

/** Shows the hint from that second of the simulation until the visitor has got the idea. */
export function offerHint(from: number, isHeeded: (readings: Readings) => boolean): void {
    let heeded = false;
    watchReadings((readings) => {
        const isDue = readings.time >= from;
        heeded ||= isDue && isHeeded(readings);
        find('.hint').classList.toggle('shown', isDue && !heeded);
    });
}

/** An arrow or a letter goes to the piece with no Tab, unless a sheet or a panel has the focus. */
export function offerKeyboard(): void {
    addEventListener('keydown', (event) => {
        const { key, target, ctrlKey, metaKey, altKey } = event;
        const isForPiece = /^(Arrow.*|\S)$/u.test(key) && !ctrlKey && !metaKey && !altKey;
        if (!isForPiece || !(target instanceof Element) || target.closest('word-matter, dialog, details[open]')) return;
        stage.focus();
        // The key that moves the focus counts too.
        stage.shadowRoot!.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key }));
    });
}

/** Has the text follow the page's `.box`, so that CSS lays it out along with everything else. */
export function followBox(): void {
    const box = find('.box');
    const follow = (): void => {
        const [frame, text] = [stage, box].map((part) => part.getBoundingClientRect());
        if (text.width * text.height === 0) return;
        const fractions = [
            (text.x - frame.x) / frame.width,
            (text.y - frame.y) / frame.height,
            text.width / frame.width,
            text.height / frame.height,
        ];
        stage.setAttribute('box', fractions.map((fraction) => fraction.toFixed(3)).join());
    };
    const resizes = new ResizeObserver(follow);
    for (const part of [stage, box]) resizes.observe(part);
    follow();
}
