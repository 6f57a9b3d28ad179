// Dissolution: six passages to be dissolved in turn, and a finale that can be dissolved for ever.
import { find, make } from '../parts/dom';
import { followPalette } from '../parts/palette';
import { openPiece } from '../parts/piece';
import { offerHint, stage, watchReadings } from '../parts/stage';

const dissolvedShare = Number(stage.params.dissolved_share);
const steps = find('.steps');
const again = find('.again');

let lastPassage = 0; // the finale, if there is one
let formedPassage: number | null = null;

followPalette();
openPiece(
    {
        text: { label: 'Passages', help: 'One to a line. Short ones dissolve best.', mostLines: 12, mostLetters: 40 },
        finale: {
            label: 'Finale',
            help: 'It forms last, and stays. Left empty, it is all the passages together.',
            mostLines: 2,
            mostLetters: 40,
        },
        attribution: { label: 'Attribution', help: 'A line beneath the finale.', mostLines: 1, mostLetters: 100 },
    },
    ({ text, finale }) => {
        // The space, which is not drawn, keeps a finale of "auto" from being read as the keyword.
        if (finale.length > 0) stage.setAttribute('finale', `${finale.join('\n')} `);
        else stage.removeAttribute('finale');
        lastPassage = finale.length > 0 || text.length > 1 ? text.length : 0;
        formedPassage = null;
        steps.replaceChildren(...text.slice(0, lastPassage).map(() => make('i')));
    },
);

watchReadings(({ passage, displaced }) => {
    const current = passage ?? 0;
    const share = Number(displaced) / dissolvedShare;
    // Particles that are still on their way to a new word count as displaced too.
    if (share < 0.5) formedPassage = current;
    const hasFormed = formedPassage === current;
    const isLast = current === lastPassage;

    steps.querySelectorAll('i').forEach((step, index) => {
        const done = index < current ? 1 : index === current && hasFormed ? Math.min(share, 1) : 0;
        step.style.setProperty('--done', done.toFixed(2));
        step.classList.toggle('current', index === current);
    });
    find('.progress').hidden = lastPassage === 0;
    find('.progress .label').textContent = isLast ? 'Finale' : `${current + 1} of ${lastPassage}`;
    find('.ending').classList.toggle('shown', isLast && hasFormed);
    again.hidden = !isLast || lastPassage === 0;
});

offerHint(2.8, ({ passage, pointer, displaced }) => passage !== 0 || (pointer !== null && Number(displaced) > 0.4));

again.addEventListener('click', () => {
    stage.restart();
    stage.play();
    stage.focus();
});
