// From a slider's position, 0 to 1, to a value and back. A range of 0.05 to 60 s with a default of 1.4 is bent, so
// that the useful values are not all under the first few pixels.

export interface Scale {
    valueAt(position: number): number;
    positionOf(value: number): number;
}

const leastPosition = 0.35; // of the usual value
const steepestPower = 6;

export function scaleFor(min: number, max: number, usual: number | undefined, whole: boolean): Scale {
    const share = (value: number): number => Math.min(Math.max((value - min) / (max - min), 0), 1);
    const anchor = usual !== undefined && usual > min ? usual : max > 20 * Math.max(min, 1) ? min + 5 : max;
    const middle = min > 0 && usual === undefined ? Math.sqrt(min * max) : anchor;
    const power = Math.min(Math.max(Math.log(share(middle)) / Math.log(leastPosition), 1), steepestPower);
    const valueAt = (position: number): number => {
        const exact = min + (max - min) * position ** power;
        // To the digit that a hundredth of the slider changes there.
        const step = (max - min) * (position ** power - Math.max(position - 0.01, 0) ** power);
        const digits = Math.min(-Math.floor(Math.log10(step)), whole ? 0 : 6);
        const rounded = +(Math.round(exact * 10 ** digits) / 10 ** digits).toPrecision(8);
        return position <= 0 ? min : position >= 1 ? max : Math.min(Math.max(rounded, min), max);
    };
    return { valueAt, positionOf: (value) => share(value) ** (1 / power) };
}
