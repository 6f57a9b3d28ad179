// The control panel. Each control sets an attribute of the element, and nothing else does.
import type { VortexParams } from 'wordmatter';

import { find, make } from '../parts/dom';
import { choosePalette, chosenPalette, driftRate, palettes } from '../parts/palette';
import { stage, watchReadings } from '../parts/stage';
import { watchStorage } from '../parts/storage';

// Each is named for its family.
// prettier-ignore
const patterns: string[] = [
    'vortex-whirlpool', 'vortex-hurricane', 'vortex-black-hole', 'vortex-tornado', 'vortex-street', 'vortex-tunnel',
    'spiral-galaxy', 'spiral-coil', 'spiral-sunflower', 'spiral-nautilus', 'spiral-maze', 'spiral-twin',
    'mandala-lotus', 'mandala-star', 'mandala-snowflake', 'mandala-rosette', 'mandala-dial',
    'rain-columns', 'rain-waterfall', 'rain-storm', 'rain-puddle', 'rain-fountain', 'rain-curtain',
    'moire-fringes', 'moire-rings', 'moire-halftone', 'moire-weave', 'moire-plate',
    'attractor-lobes', 'attractor-dipole', 'attractor-lava', 'attractor-julia',
    'wave-current', 'wave-ridges', 'wave-helix',
] satisfies VortexParams['pattern'][];

const form = find<HTMLFormElement>('#controls form');

/** A pattern's family and its own name, as they are shown. */
export function namesOf(pattern: string): [family: string, name: string] {
    const [family, ...name] = pattern.split('-');
    return [family.replace('moire', 'moiré'), name.join(' ')];
}

function radio(name: string, value: string): HTMLInputElement {
    return make('input', { type: 'radio', name, value });
}

function addPatterns(): void {
    for (const family of new Set(patterns.map((pattern) => pattern.split('-')[0]))) {
        const members = patterns
            .filter((pattern) => pattern.startsWith(family))
            .map((pattern) => make('label', { className: 'choice' }, radio('pattern', pattern), namesOf(pattern)[1]));
        const whole = make('label', { className: 'choice' }, radio('pattern', family), namesOf(family)[0]);
        find('#patterns').append(make('div', { className: 'family' }, whole, make('div', {}, ...members)));
    }
}

function addPalettes(): void {
    for (const [name, { accent }] of Object.entries(palettes)) {
        const input = Object.assign(radio('palette', name), { ariaLabel: name, checked: name === 'Lagoon' });
        const swatch = make('label', { className: 'swatch', title: name }, input);
        swatch.style.color = accent;
        find('#drift').before(swatch);
    }
}

// The element is given --palette. The rest of the page takes --accent, which is the same until it drifts.
function showAccent(colour: string): void {
    document.documentElement.style.setProperty('--accent', colour);
}

function apply(): void {
    const chosen = new FormData(form);
    const choice = String(chosen.get('pattern'));
    const isOnePattern = patterns.includes(choice);
    stage.setAttribute('pattern', isOnePattern ? choice : 'auto');
    stage.setAttribute('family', isOnePattern ? 'all' : choice);

    for (const name of ['wake', 'well', 'kaleidoscope']) stage.setAttribute(name, String(chosen.has(name)));

    const { accent, spread } = palettes[String(chosen.get('palette'))];
    document.documentElement.style.setProperty('--palette', accent);
    stage.setAttribute('hue-spread', String(spread));
    stage.setAttribute('chromatic-drift', String(chosen.has('drift') ? driftRate : 0));
    if (!chosen.has('drift')) showAccent(accent);
}

function recallPalette(): void {
    const choice = chosenPalette();
    if (choice) {
        find<HTMLInputElement>(`[name=palette][value=${choice.name}]`, form).checked = true;
        find<HTMLInputElement>('[name=drift]', form).checked = choice.drifts;
    }
    apply();
}

function keepPalette(): void {
    const chosen = new FormData(form);
    choosePalette({ name: String(chosen.get('palette')), drifts: chosen.has('drift') });
}

// A panel that has more beneath its edge says so.
function markOverflow(): void {
    form.classList.toggle('has-more', form.scrollTop + form.clientHeight < form.scrollHeight - 24);
}

function holdNextPattern(): void {
    const held = String(new FormData(form).get('pattern'));
    const current = patterns.includes(held) ? held : String(stage.readings?.pattern);
    find(`[value=${patterns[(patterns.indexOf(current) + 1) % patterns.length]}]`, form).click();
}

// The element has these keys too. They are taken on their way to it, so that the panel always tells the truth.
function takeShortcut(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || find<HTMLDialogElement>('dialog').open) return;
    const control = [...form.elements].find(({ ariaKeyShortcuts }) => ariaKeyShortcuts === event.key.toLowerCase());
    if (!(control instanceof HTMLElement)) return;
    event.stopPropagation();
    control.click();
}

export function wireControls(): void {
    addPatterns();
    addPalettes();
    watchStorage(recallPalette);
    form.addEventListener('change', apply);
    find('#palettes').addEventListener('change', keepPalette);
    form.addEventListener('scroll', markOverflow, { passive: true });
    new ResizeObserver(markOverflow).observe(form);
    stage.addEventListener('accent', ({ detail }) => showAccent(detail.colour));
    find('#skip').addEventListener('click', holdNextPattern);
    addEventListener('keydown', takeShortcut, { capture: true });
    watchReadings(({ pattern }) => {
        for (const input of form.querySelectorAll<HTMLInputElement>('[name=pattern]')) {
            input.classList.toggle('running', input.value === pattern);
        }
    });
}
