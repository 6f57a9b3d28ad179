// Messages over the picture. A mistake stays until it is dismissed, or the next message or edit comes.
import { byId, iconButton, make } from './dom';
import { icon } from './icons';

const readingTime = 7000; // milliseconds

function post(kind: 'mistake' | 'news', words: string, title = ''): HTMLElement {
    clearNotices();
    const notice = make('div', { class: `notice ${kind}` }, icon(kind === 'news' ? 'tick' : 'alert'));
    notice.append(
        make('div', {}, make('b', {}, title), make('p', {}, words)),
        iconButton('close', 'Dismiss', clearNotices),
    );
    return byId(kind).appendChild(notice);
}

export const wordsOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function clearNotices(): void {
    for (const kind of ['mistake', 'news']) byId(kind).replaceChildren();
}

export function complain(error: unknown): void {
    post('mistake', wordsOf(error));
}

/** For a file or a link. */
export function refuse(error: unknown): void {
    post('mistake', wordsOf(error), 'Could not open that. Your scene is unchanged.');
}

/** For news that stays until it is dismissed. */
export function announce(title: string, words: string): void {
    post('mistake', words, title);
}

export function tell(words: string): void {
    const notice = post('news', words);
    setTimeout(() => notice.remove(), readingTime);
}

/** Shows that this is on its way, for as long as it is. */
export async function whileLoading<Result>(name: string, work: Promise<Result>): Promise<Result> {
    const line = byId('loading').appendChild(
        make('p', { class: 'notice' }, make('i', { class: 'spinner' }), `Reading ${name}`),
    );
    try {
        return await work;
    } finally {
        line.remove();
    }
}
