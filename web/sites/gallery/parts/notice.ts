// One message at a time, under the bar.
import { find, fromMarkup, icon } from './dom';

const notice = fromMarkup(`
    <div class="notice" hidden>
        <p><strong></strong> <span></span></p>
        <button class="button round bare" aria-label="Dismiss">${icon('close')}</button>
    </div>`);
// Screen readers announce only what enters a live region that was already there.
const region = fromMarkup('<div class="notices" role="status"></div>');
let timer: number | undefined;

region.append(notice);
find('main').append(region);
find('button', notice).addEventListener('click', dismissNotice);

/** It stays until it is dismissed, unless it is given a time. */
export function showNotice(title: string, detail: string, seconds?: number): void {
    clearTimeout(timer);
    find('strong', notice).textContent = title;
    find('span', notice).textContent = detail;
    notice.hidden = false;
    if (seconds) timer = setTimeout(dismissNotice, 1000 * seconds);
}

export function dismissNotice(): void {
    notice.hidden = true;
}
