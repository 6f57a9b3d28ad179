// Sidechain: a still title card, until Enter lets the letters go and starts the drum.
import { changeIcon, find, watchAttribute } from '../parts/dom';
import { followPalette } from '../parts/palette';
import { openPiece } from '../parts/piece';
import { stage } from '../parts/stage';
import { currentState, watchState } from '../parts/state';

const card = find('.card');
const hint = find('.hint');
const mute = find('.mute');
const lamps = document.querySelectorAll('.tempo i');
let beats = 0;

function showCard(isShown: boolean): void {
    card.inert = !isShown;
    if (!isShown) return;
    hint.classList.add('shown');
    beats = 0;
}

function enter(withSound: boolean): void {
    stage.sound = withSound;
    stage.play();
    stage.press('start');
    showCard(false);
    stage.focus();
}

followPalette();
openPiece(
    {
        text: {
            label: 'Words for the chain',
            help: 'About nine letters swing best. Several lines take turns.',
            mostLines: 6,
            mostLetters: 40,
        },
        tag: { label: 'Tag line', help: 'It stands beneath the title.', mostLines: 1, mostLetters: 100 },
    },
    () => showCard(true),
);

find('.enter').addEventListener('click', () => enter(true));
find('.enter-muted').addEventListener('click', () => enter(false));
addEventListener('keydown', ({ key, target }) => {
    const isWaiting = !card.inert && currentState() === 'playing';
    if (key === 'Enter' && isWaiting && (target === document.body || target === stage)) enter(true);
});

watchState(() => showCard(true));

stage.addEventListener('beat', ({ detail }) => {
    showCard(false);
    // The drum's beats have strength 1, and the visitor's more.
    if (detail.strength > 1) return hint.classList.remove('shown');
    lamps.forEach((lamp, index) => lamp.classList.toggle('lit', index === beats % lamps.length));
    ++beats;
});
find('.tempo .label').textContent = `${stage.params.bpm} bpm`;

mute.addEventListener('click', () => (stage.sound = !stage.sound));
watchAttribute(stage, 'sound', () => {
    find('span', mute).textContent = stage.sound ? 'Mute' : 'Unmute';
    changeIcon(mute, stage.sound ? 'sound' : 'silence');
});
