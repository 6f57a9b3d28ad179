// Vortex: a field of characters, with a HUD, a control panel and some things to find.
import { find, watchAttribute } from '../parts/dom';
import { openPiece } from '../parts/piece';
import { offerHint, stage, watchReadings } from '../parts/stage';
import { namesOf, wireControls } from './controls';
import { wireSecrets } from './secrets';

const drawers = [...document.querySelectorAll('details')];

openPiece({
    text: {
        label: 'Marginalia',
        help: 'One to a line. Up to 20 characters makes a headline, where there is room for one.',
        mostLines: 12,
        mostLetters: 100,
    },
});
wireControls();
wireSecrets();

// The pattern keeps to the middle of the words' box, and so moves out from under an open panel.
watchAttribute(stage, 'box', () => {
    const [x, y, width, height] = String(stage.params.box).split(',').map(Number);
    stage.setAttribute('centre-x', (x + width / 2).toFixed(3));
    stage.setAttribute('centre-y', (y + height / 2).toFixed(3));
});

// Nothing should stand before the pattern that the old code wakes.
stage.addEventListener('achievement', ({ detail }) => {
    if (detail.name === 'old-code') for (const drawer of drawers) drawer.open = false;
});

watchReadings(({ pattern, cells, ripples }) => {
    const [family, name] = namesOf(String(pattern));
    find('#running').dataset.family = family;
    find('#running').textContent = name;
    find('#cells').textContent = `${Number(cells).toLocaleString('en')} cells`;
    find('#ripples').textContent = `${ripples}/6 ripples`;
});

offerHint(1.2, ({ ripples }) => Number(ripples) > 0 || drawers.some(({ open }) => open));

addEventListener('keydown', ({ key }) => {
    const drawer = drawers.find(({ open }) => open);
    if (key !== 'Escape' || !drawer || find<HTMLDialogElement>('dialog').open) return;
    drawer.open = false;
    find('summary', drawer).focus();
});
