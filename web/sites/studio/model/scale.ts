// From a slider's position, 0 to 1, to a value and back. A range of 0.05 to 60 s with a default of 1.4 is bent, so
// that the useful values are not all under a few pixels.
import { clamp } from '../dom';

export interface Scale {
    valueAt(position: number): number;
    positionOf(value: number): number;
}

const leastShare = 0.35; // of the way from the origin to the far end, at which the usual value lies
const steepestPower = 6;

// It stands in for a default that is automatic or zero.
function typical(min: number, max: number): number {
    if (min > 0) return Math.sqrt(min * max);
    return min < 0 ? max / 8 : Math.min(max, 5);
}

export function scaleFor(min: number, max: number, usual: number | undefined, whole: boolean): Scale {
    // Steps are finest here.
    const origin = clamp(0, min, max);
    const anchor = usual !== undefined && usual !== origin ? usual : typical(min, max);
    const share = Math.abs(anchor - origin) / Math.max(max - origin, origin - min);
    const power = clamp(Math.log(share) / Math.log(leastShare), 1, steepestPower);
    const bent = (length: number, by: number): number => Math.sign(length) * Math.abs(length) ** by;
    const [left, right] = [min, max].map((end) => bent(end - origin, 1 / power));
    const exactly = (position: number): number => origin + bent(left + (right - left) * position, power);

    const valueAt = (position: number): number => {
        if (position <= 0 || position >= 1) return position <= 0 ? min : max;
        // To the digit that a hundredth of the slider changes there.
        const exact = exactly(position);
        const step = Math.min(exactly(position + 0.01) - exact, exact - exactly(position - 0.01));
        const digits = Math.min(-Math.floor(Math.log10(step)), whole ? 0 : 6);
        return clamp(+(Math.round(exact * 10 ** digits) / 10 ** digits).toPrecision(8), min, max);
    };
    return { valueAt, positionOf: (value) => clamp((bent(value - origin, 1 / power) - left) / (right - left), 0, 1) };
}
