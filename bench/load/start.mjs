// The longest task on a page's main thread, from its start to its tenth frame, for each effect on cpu at 1280 × 720.
import { effects, fonts, launch, script, Visit } from '../../tests/web/harness.mjs';

const takes = 3;
const viewport = { width: 1280, height: 720 };
const head = `${script}<style>${fonts} body { margin: 0; font-family: Manrope } word-matter { height: 100vh }</style>`;

function countFrames() {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    window.drawn = 0;
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
        performance.mark('frame'); // which also tells the page's thread from the others in the trace
        window.drawn++;
        putImageData.apply(this, given);
    };
}

/**
 * @param {string} effect
 * @returns {Promise<{ ms: number, frame: number }[]>} the tasks, longest first, in the thread's own CPU time, each with
 *     the number of frames that had been drawn when it ended
 */
async function tasksOf(effect) {
    const cleanUps = [];
    const browser = await launch(); // a new one, which has compiled nothing
    await browser.startTracing(undefined, {
        categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
    });
    const body = `<word-matter effect="${effect}" device="cpu">Open late</word-matter>`;
    const options = { head, viewport, stepped: false, before: countFrames };
    const visit = await Visit.of({ after: (work) => cleanUps.push(work) }, browser, body, options);
    await visit.until(() => window.drawn >= 10);
    const { traceEvents: events } = JSON.parse(await browser.stopTracing());
    for (const cleanUp of cleanUps) await cleanUp();
    await browser.close();

    const frames = events.filter(({ name }) => name === 'frame');
    return events
        .filter(
            ({ name, pid, tid, tdur }) => name === 'RunTask' && pid === frames[0].pid && tid === frames[0].tid && tdur,
        )
        .map(({ ts, dur, tdur }) => ({ ms: tdur / 1000, frame: frames.filter((mark) => mark.ts <= ts + dur).length }))
        .sort((a, b) => b.ms - a.ms);
}

const rows = {};
for (const effect of effects) {
    const found = [];
    for (let take = 0; take < takes; take++) found.push(await tasksOf(effect));
    const tasks = found.sort((a, b) => a[0].ms - b[0].ms)[takes >> 1];
    rows[effect] = Object.fromEntries(
        tasks.slice(0, 3).map(({ ms, frame }, n) => [`task ${n + 1}`, `${Math.round(ms)} ms, to frame ${frame}`]),
    );
}
console.table(rows);
