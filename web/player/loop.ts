// One animation loop for all players, which runs only while one of them does.
import { Governor } from './governor';

type Step = (elapsed: number) => void;

export const governor = new Governor();

const steps = new Map<Step, number | undefined>(); // with the time of each one's last frame
let request = 0;

function frame(now: number): void {
    request = requestAnimationFrame(frame);
    let interval = 0;
    for (const [step, last] of steps) {
        steps.set(step, now);
        const elapsed = (now - (last ?? now)) / 1000;
        interval ||= elapsed;
        step(elapsed);
    }
    if (interval > 0) governor.see(interval);
}

export function runsAlone(step: Step): boolean {
    return steps.size === 1 && steps.has(step);
}

/** A step that joins gets no time for its absence. */
export function setRunning(step: Step, running: boolean): void {
    if (!running) steps.delete(step);
    else if (!steps.has(step)) steps.set(step, undefined);

    if (steps.size > 0) {
        request ||= requestAnimationFrame(frame);
    } else {
        cancelAnimationFrame(request);
        request = 0;
    }
}
