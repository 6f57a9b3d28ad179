// The gallery's index: five pieces that play by themselves, the catalogue, and the words that all of them show.
import 'wordmatter';
import type { WordMatterElement } from 'wordmatter';

import { LinkError } from '../common/link';
import { escaped } from '../common/quoting';
import { showInCatalogue } from './catalogue/cards';
import { pauseAll } from './catalogue/turns';
import { changeIcon, find, findAll } from './parts/dom';
import { chosenPalette, followPalette, palettes } from './parts/palette';
import { watchStorage } from './parts/storage';
import { fragmentFor, linesOf, wordsIn } from './parts/words';

const typingPause = 350; // milliseconds
const playingShare = 0.35; // of a tile, that has to be in the window

const tiles = findAll<HTMLAnchorElement>('.tile').map((link) => {
    const stage = find<WordMatterElement>('word-matter', link);
    return { link, stage, own: stage.text, isInView: true };
});
const fields = findAll<HTMLInputElement>('.words');
const example = find('.recipe mark');
const ownExample = example.textContent;
const pauses = findAll('.pause');
let typing: number | undefined;
let typed = '';
let allPaused = false;

// An element does no work off screen. These also wait while no more than an edge shows.
function playWhatIsInView(): void {
    for (const { stage, isInView } of tiles) stage.paused = allPaused || !isInView;
}

/** The links take the words along in their fragment. */
function showWords(text: string[], fragment: string): void {
    for (const { link, stage, own } of tiles) {
        link.hash = fragment;
        stage.text = text.length > 0 ? text : own;
    }
    // The example is markup to be copied, so it shows the words as markup would hold them.
    example.textContent = text.length > 0 ? escaped(text[0]) : ownExample;
    showInCatalogue(text.at(0));
}

async function takeTyped(): Promise<void> {
    const taken = typed;
    const text = linesOf(taken);
    const fragment = text.length > 0 ? await fragmentFor({ text }) : '';
    if (taken !== typed) return;
    history.replaceState(null, '', location.pathname + location.search + fragment);
    showWords(text, fragment);
}

// Words come back from a piece, or through a reload, in the page's own address.
async function followAddress(): Promise<void> {
    const words = await wordsIn(location.hash, ['text']).catch((error: unknown) => {
        if (!(error instanceof LinkError)) throw error;
    });
    if (!words) return;
    for (const field of fields) field.value = words.text[0];
    showWords(words.text, location.hash);
}

for (const field of fields) {
    field.addEventListener('input', () => {
        typed = field.value;
        for (const other of fields.filter((each) => each !== field)) other.value = typed;
        clearTimeout(typing);
        typing = setTimeout(takeTyped, typingPause);
    });
}
addEventListener('hashchange', followAddress);
void followAddress();

// Following a link within the page would put its fragment in place of the words.
for (const link of findAll<HTMLAnchorElement>('a[href^="#"]')) {
    link.addEventListener('click', (event) => {
        event.preventDefault();
        find(link.hash).scrollIntoView();
        find(link.hash).focus({ preventScroll: true });
    });
}

for (const pause of pauses) {
    pause.addEventListener('click', () => {
        allPaused = !allPaused;
        playWhatIsInView();
        pauseAll(allPaused);
        for (const button of pauses) {
            find('span', button).textContent = allPaused ? 'Play all' : 'Pause all';
            changeIcon(button, allPaused ? 'play' : 'pause');
        }
    });
}

for (const tile of tiles) {
    const look = (entries: IntersectionObserverEntry[]): void => {
        tile.isInView = entries.at(-1)!.intersectionRatio >= playingShare;
        playWhatIsInView();
    };
    new IntersectionObserver(look, { threshold: playingShare }).observe(tile.stage);
}

followPalette();
watchStorage(() => {
    const choice = chosenPalette();
    if (!choice) return;
    const { accent, spread } = palettes[choice.name];
    find<WordMatterElement>('[effect=vortex]').params = { accent, hue_spread: spread };
});

for (const part of findAll('.needs-script')) part.hidden = false;
