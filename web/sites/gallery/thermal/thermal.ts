// Thermal: a cold plate behind a camera's read-out. Every figure is read from the simulation.
import { find, make } from '../parts/dom';
import { followPalette } from '../parts/palette';
import { openPiece } from '../parts/piece';
import { offerHint, stage, watchReadings } from '../parts/stage';

const introTime = 7; // seconds
const traceLength = 50; // readings, which is ten seconds

const ambient = Number(stage.params.ambient_celsius);
const white = Number(stage.params.peak_celsius);
const hiddenHeat = Number(stage.params.hidden_heat);
// Like a camera's, the figures stop at the end of the scale.
const toCelsius = (heat: number): number => ambient + Math.min(heat, 1) * (white - ambient);
const toHeat = (celsius: number): number => (celsius - ambient) / (white - ambient);

const trace: number[] = Array(traceLength).fill(0);
let tracedUntil = 0;
let lineCount = 1;

function showInCorner(label: string, celsius: number): void {
    find('#source').textContent = label;
    find('.corner .figures span').textContent = celsius.toFixed(1);
    find('.scale').style.setProperty('--heat', toHeat(celsius).toFixed(3));
}

function showInPanel(name: string, celsius: number | null): void {
    find(`#${name}`).textContent = celsius === null ? '–' : `${celsius.toFixed(1)}°`;
}

function extendTrace(celsius: number): void {
    trace.shift();
    trace.push(toHeat(celsius));
    const points = trace.map((heat, index) => `${index},${(1 - heat).toFixed(3)}`);
    find('.trace polyline').setAttribute('points', points.join(' '));
}

followPalette();
openPiece(
    {
        text: {
            label: 'Headline',
            help: 'With several lines, each comes once the last has been read and has cooled.',
            mostLines: 4,
            mostLetters: 60,
        },
        hidden: {
            label: 'Hidden line',
            help: 'It surfaces only where the plate is warmed to white.',
            mostLines: 1,
            mostLetters: 40,
        },
    },
    ({ text, hidden }) => {
        lineCount = text.length;
        stage.setAttribute('hidden-text', hidden.join());
    },
);

// The pointer's warmth follows the text's size, and on a phone that would be less than a fingertip.
if (matchMedia('(pointer: coarse)').matches) stage.setAttribute('heat-radius', '0.13');

find('.ends').append(...[ambient, white].map((celsius) => make('span', {}, `${celsius}°`)));
find('.trace').setAttribute('viewBox', `0 0 ${traceLength - 1} 1`);

watchReadings(({ time, passage, probe_celsius, peak, heat }) => {
    const count = lineCount > 1 ? `Line ${(passage ?? 0) + 1} of ${lineCount}` : '';
    if (find('.count').textContent !== count) find('.count').textContent = count;
    const spot = probe_celsius === null ? null : Number(probe_celsius);
    const hottest = toCelsius(Number(peak));
    // With nobody pointing, it follows the hottest place, as a camera does.
    showInCorner(spot !== null ? 'Spot' : time < introTime ? 'Developing' : 'Hottest', spot ?? hottest);
    showInPanel('spot', spot);
    showInPanel('hottest', hottest);
    showInPanel('mean', toCelsius(Number(heat)));
    find('.hidden-line').classList.toggle('surfaced', Number(peak) >= hiddenHeat);
    if (time !== tracedUntil) extendTrace(spot ?? hottest);
    tracedUntil = time;
});

offerHint(introTime - 0.5, ({ peak }) => Number(peak) >= hiddenHeat);
