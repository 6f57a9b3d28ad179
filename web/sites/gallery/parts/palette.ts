// The palette that a visitor picks in Vortex, which gives every page its accent.
import { recall, remember, watchStorage } from './storage';

// The spread is how far the hue turns from the accent to the field's rim, in degrees.
export const palettes: Record<string, { accent: string; spread: number }> = {
    Lagoon: { accent: '#1fd8e8', spread: 85 },
    Phosphor: { accent: '#27e85c', spread: 0 },
    Ember: { accent: '#ffb02e', spread: -60 },
    Orchid: { accent: '#ff6ec8', spread: -65 },
    Dusk: { accent: '#a99bff', spread: 70 },
};
export const driftRate = 12; // degrees of hue a second
const driftStep = 250; // milliseconds

export interface PaletteChoice {
    name: string;
    drifts: boolean;
}

/** None until the visitor has picked one. */
export function chosenPalette(): PaletteChoice | undefined {
    const [name, drift] = recall('localStorage', 'palette')?.split(' ') ?? [];
    return Object.hasOwn(palettes, name) ? { name, drifts: drift === 'drift' } : undefined;
}

export function choosePalette({ name, drifts }: PaletteChoice): void {
    remember('localStorage', 'palette', drifts ? `${name} drift` : name);
}

/** Keeps `--chosen-accent` on the page, which prefers it to its own accent. */
export function followPalette(): void {
    const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
    let drifting: number | undefined;
    watchStorage(() => {
        const choice = chosenPalette();
        clearInterval(drifting);
        if (!choice) return;
        const { accent } = palettes[choice.name];
        const show = (colour: string): void => document.documentElement.style.setProperty('--chosen-accent', colour);
        show(accent);
        if (!choice.drifts || lessMotion.matches) return;
        drifting = setInterval(() => {
            const turn = ((performance.now() / 1000) * driftRate) / 360;
            // The longer way from a hue to itself goes once round the wheel.
            show(`color-mix(in oklch longer hue, ${accent}, ${accent} ${(100 * (turn % 1)).toFixed(1)}%)`);
        }, driftStep);
    });
}
