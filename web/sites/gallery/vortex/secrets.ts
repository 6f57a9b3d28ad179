// The achievements, which the element awards and the page remembers, and two more ways to give the old code.
import { find, make } from '../parts/dom';
import { showNotice } from '../parts/notice';
import { stage } from '../parts/stage';
import { recall, remember, watchStorage } from '../parts/storage';

// The clue shows until it is found, and then the title and the deed.
const achievements: Record<string, { clue: string; title: string; deed: string }> = {
    downpour: { clue: 'It never rains but it pours.', title: 'Downpour', deed: 'Six ripples at once.' },
    stirrer: { clue: 'As you would a cup of tea.', title: 'Stirrer', deed: 'Three times round the centre.' },
    'eye-of-the-storm': {
        clue: 'Find the calmest place, and wait.',
        title: 'Eye of the storm',
        deed: 'Four seconds at the very centre.',
    },
    'full-stack': { clue: 'Why choose?', title: 'Full stack', deed: 'Every modifier at once.' },
    collector: { clue: 'They are cheaper by the dozen.', title: 'Collector', deed: 'Twelve patterns, picked by hand.' },
    'old-code': {
        clue: 'Up, up, and you know the rest.',
        title: 'Old code',
        deed: 'You woke the pattern that is on no menu.',
    },
};

// The element's actions for the code's keys.
const codeKeys: Record<string, string | undefined> = {
    ArrowUp: 'up',
    ArrowDown: 'down',
    ArrowLeft: 'left',
    ArrowRight: 'right',
    b: 'b',
    a: 'a',
};
const shortestSwipe = 30; // CSS pixels

function list(found: Set<string>): void {
    const items = Object.entries(achievements).map(([name, { clue, title, deed }]) =>
        found.has(name)
            ? make('li', { className: 'found' }, make('p', {}, make('strong', {}, `${title}. `), deed))
            : make('li', {}, clue),
    );
    find('.achievements').replaceChildren(...items);
    find('#secrets').hidden = found.size === 0;
    find('#tally').textContent = `${found.size}/${items.length}`;
}

// The element does not hear the keys that are pressed in a panel, and the code should work from anywhere.
function passOnKeys(): void {
    addEventListener('keydown', ({ key, target }) => {
        const action = codeKeys[key] ?? codeKeys[key.toLowerCase()];
        if (action && target instanceof Element && target.closest('details[open]')) stage.press(action);
    });
}

// A finger gives it as eight swipes and two taps.
function passOnSwipes(): void {
    let start: PointerEvent | undefined;
    let action = '';
    stage.addEventListener('pointerdown', (event) => (start = event));
    stage.addEventListener('pointerup', ({ pointerType, clientX, clientY }) => {
        if (pointerType !== 'touch' || !start) return;
        const [across, down] = [clientX - start.clientX, clientY - start.clientY];
        if (Math.hypot(across, down) < shortestSwipe) action = action === 'b' ? 'a' : 'b';
        else if (Math.abs(across) > Math.abs(down)) action = across > 0 ? 'right' : 'left';
        else action = down > 0 ? 'down' : 'up';
        stage.press(action);
    });
}

export function wireSecrets(): void {
    const found = new Set<string>();
    // Another tab may have found some meanwhile.
    const gather = (): void => {
        const kept = recall('localStorage', 'achievements')?.split(' ') ?? [];
        for (const name of kept.filter((each) => Object.hasOwn(achievements, each))) found.add(name);
        list(found);
    };
    watchStorage(gather);
    stage.addEventListener('achievement', ({ detail: { name } }) => {
        if (found.has(name)) return;
        found.add(name);
        gather();
        remember('localStorage', 'achievements', [...found].join(' '));
        showNotice(`${achievements[name].title}.`, achievements[name].deed, 6);
    });
    passOnKeys();
    passOnSwipes();
}
