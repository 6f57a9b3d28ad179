// Thermal: a cold plate behind a camera's read-out. Every figure is read from the simulation.
import { find, make } from '../parts/dom';
import { openPiece } from '../parts/piece';
import { offerHint, stage, watchReadings } from '../parts/stage';

const introTime = 7; // seconds
const traceLength = 50; // readings, which is ten seconds
const traceTop = 1.1; // heat, where 1 is white

const ambient = Number(stage.params.ambient_celsius);
const white = Number(stage.params.peak_celsius);
const hiddenHeat = Number(stage.params.hidden_heat);
const toCelsius = (heat: number): number => ambient + heat * (white - ambient);
const toHeat = (celsius: number): number => (celsius - ambient) / (white - ambient);

const trace: number[] = Array(traceLength).fill(0);
let tracedUntil = 0;

function showInCorner(label: string, celsius: number): void {
    find('#source').textContent = label;
    find('.corner .figures span').textContent = celsius.toFixed(1);
    find('.scale').style.setProperty('--heat', Math.min(toHeat(celsius), 1).toFixed(3));
}

function showInPanel(name: string, celsius: number | null): void {
    find(`#${name}`).textContent = celsius === null ? '–' : `${celsius.toFixed(1)}°`;
}

function extendTrace(celsius: number): void {
    trace.shift();
    trace.push(toHeat(celsius));
    const points = trace.map((heat, index) => `${index},${(traceTop - heat).toFixed(3)}`);
    find('.trace polyline').setAttribute('points', points.join(' '));
}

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
    ({ hidden }) => stage.setAttribute('hidden-text', hidden.join()),
);

// The pointer's warmth follows the text's size, and on a phone that would be less than a fingertip.
if (matchMedia('(pointer: coarse)').matches) stage.setAttribute('heat-radius', '0.13');

find('.ends').append(...[ambient, white].map((celsius) => make('span', {}, `${celsius}°`)));
find('.trace').setAttribute('viewBox', `0 0 ${traceLength - 1} ${traceTop}`);

watchReadings(({ time, probe_celsius, peak, heat }) => {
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
