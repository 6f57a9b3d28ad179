// A card for each entry of the catalogue, with its preview, its presets and a way to take it away.
import { find, make } from '../parts/dom';
import { entries, type Entry } from './entries';
import { Preview } from './preview';
import { showUses } from './takeaway';
import { choose, enlist, isChosen, playsUnasked, wake } from './turns';

let words: string | undefined;

function titleOf({ name }: Entry): string {
    return name[0].toUpperCase() + name.slice(1).replaceAll('-', ' ');
}

function presetChoice(entry: Entry, look: Entry['looks'][number], pick: () => void): HTMLElement {
    const input = make('input', { type: 'radio', name: entry.name, checked: look === entry.looks[0], onchange: pick });
    const swatch = make('i');
    swatch.style.background = `radial-gradient(${look.accent} 38%, ${look.backdrop} 44%)`;
    return make('label', { title: look.summary }, input, swatch, look.preset ?? 'default');
}

/** Gives a function that takes up new words. */
function addCard(entry: Entry): () => void {
    let look = entry.looks[0];
    const title = titleOf(entry);
    const canvas = make('canvas');
    const fault = make('span', { className: 'fault' });
    const picture = make('button', { className: 'picture', ariaLabel: `Play ${title}` }, canvas, fault);
    const summary = make('p');
    const use = make('button', { className: 'button', ariaHasPopup: 'dialog', ariaLabel: `Use ${title}` }, 'Use');
    const card = make('article', { className: 'card', id: entry.name }, picture, make('h4', {}, title), use, summary);
    const preview = new Preview(canvas, () => {
        picture.classList.toggle('drawn', preview.isDrawn);
        fault.textContent = preview.error;
    });
    const refresh = (): void => {
        summary.textContent = look.summary;
        picture.style.backgroundColor = look.backdrop ?? '';
        preview.scene = entry.uses(words, look.preset).preview;
        void wake();
    };

    if (entry.looks.length > 1) {
        const choices = entry.looks.map((each) => presetChoice(entry, each, () => ((look = each), refresh())));
        card.append(make('fieldset', { className: 'presets', ariaLabel: `Presets of ${title}` }, ...choices));
    }
    // Where nothing plays unasked, only a click starts a preview, and another stops it.
    picture.addEventListener('click', () => choose(isChosen(preview) && !playsUnasked() ? undefined : preview));
    card.addEventListener('pointerenter', ({ pointerType }) => {
        if (pointerType === 'mouse' && playsUnasked()) choose(preview);
    });
    card.addEventListener('pointerleave', ({ pointerType }) => {
        if (pointerType === 'mouse' && isChosen(preview)) choose(undefined);
    });
    use.addEventListener('click', () => {
        void showUses(look.preset ? `${title}, ${look.preset}` : title, entry.uses(words, look.preset));
    });

    find(`#${entry.section} .cards`).append(card);
    enlist(preview, picture);
    refresh();
    return refresh;
}

const refreshers = entries.map(addCard);

/** With none, each entry has its own. */
export function showInCatalogue(given: string | undefined): void {
    if (given === words) return;
    words = given;
    for (const refresh of refreshers) refresh();
}
