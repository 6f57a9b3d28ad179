// The gallery: five elements that play by themselves, and a field that gives them all the same words.
import 'wordmatter';
import type { WordMatterElement } from 'wordmatter';

import { changeIcon, find } from './parts/dom';
import { fragmentFor, linesOf } from './parts/words';

const typingPause = 350; // milliseconds
const playingShare = 0.35; // of a tile, that has to be in the window

const tiles = [...document.querySelectorAll<HTMLAnchorElement>('.tile')].map((link) => {
    const stage = find<WordMatterElement>('word-matter', link);
    return { link, stage, own: stage.text, isInView: true };
});
const field = find<HTMLInputElement>('#words');
const example = find('.recipe mark');
const ownExample = example.textContent;
const pause = find('.pause');
let typing: number | undefined;
let allPaused = false;

// An element does no work off screen. These also wait while no more than an edge shows.
function playWhatIsInView(): void {
    for (const { stage, isInView } of tiles) stage.paused = allPaused || !isInView;
}

/** The links take the words along. */
async function takeWords(): Promise<void> {
    const typed = field.value;
    const text = linesOf(typed);
    const fragment = text.length > 0 ? await fragmentFor({ text }) : '';
    if (typed !== field.value) return;
    for (const { link, stage, own } of tiles) {
        link.hash = fragment;
        stage.text = text.length > 0 ? text : own;
    }
    // The example is markup to be copied, so it shows the words as markup would hold them.
    example.textContent = text[0]?.replaceAll('&', '&amp;').replaceAll('<', '&lt;') ?? ownExample;
}

field.addEventListener('input', () => {
    clearTimeout(typing);
    typing = setTimeout(takeWords, typingPause);
});
// On the way back from a piece, the browser may have filled the field in again.
addEventListener('pageshow', () => field.value && takeWords());

pause.addEventListener('click', () => {
    allPaused = !allPaused;
    playWhatIsInView();
    find('span', pause).textContent = allPaused ? 'Play all' : 'Pause all';
    changeIcon(pause, allPaused ? 'play' : 'pause');
});

for (const tile of tiles) {
    const look = (entries: IntersectionObserverEntry[]): void => {
        tile.isInView = entries.at(-1)!.intersectionRatio >= playingShare;
        playWhatIsInView();
    };
    new IntersectionObserver(look, { threshold: playingShare }).observe(tile.stage);
}

for (const control of [pause, find('.try')]) control.hidden = false;
