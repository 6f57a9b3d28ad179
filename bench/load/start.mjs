// The longest task on a page's main thread, from its start to its tenth frame, for each effect on cpu at 1280 × 720.
import { effects, fonts, launch, script, Visit } from '../../tests/web/harness.mjs';

const takes = 3;
const viewport = { width: 1280, height: 720 };
const head = `${script}<style>${fonts} body { margin: 0; font-family: Manrope } word-matter { height: 100vh }</style>`;

/** Marks each call of the core in the trace, so that a task can be named by the longest call in it. */
function markCalls() {
    const instantiate = WebAssembly.instantiate;
    window.drawn = 0;
    WebAssembly.instantiate = async (...given) => {
        const exports = { ...(await instantiate(...given)).exports };
        for (const [name, call] of Object.entries(exports).filter(([key]) => key.startsWith('wm_'))) {
            exports[name] = (...values) => {
                const start = performance.now();
                const result = call(...values);
                performance.measure(name, { start });
                window.drawn += name === 'wm_draw_cpu';
                return result;
            };
        }
        return { exports };
    };
}

/**
 * @param {string} effect
 * @returns {Promise<{ ms: number, call: string }[]>} the tasks, longest first, in the thread's own CPU time
 */
async function tasksOf(effect) {
    const cleanUps = [];
    const browser = await launch(); // a new one, which has compiled nothing
    await browser.startTracing(undefined, {
        categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
    });
    const body = `<word-matter effect="${effect}" device="cpu">Open late</word-matter>`;
    const options = { head, viewport, stepped: false, before: markCalls };
    const visit = await Visit.of({ after: (work) => cleanUps.push(work) }, browser, body, options);
    await visit.until(() => window.drawn >= 10);
    const { traceEvents: events } = JSON.parse(await browser.stopTracing());
    for (const cleanUp of cleanUps) await cleanUp();
    await browser.close();

    const marks = events.filter(({ name }) => name.startsWith('wm_'));
    const calls = marks
        .filter(({ ph }) => ph === 'b')
        .map(({ name, ts }) => ({
            name,
            ts,
            end: Math.min(...marks.filter((e) => e.ph === 'e' && e.name === name && e.ts >= ts).map((e) => e.ts)),
        }))
        .sort((a, b) => b.end - b.ts - (a.end - a.ts));
    return events
        .filter(
            ({ name, pid, tid, tdur }) => name === 'RunTask' && pid === marks[0].pid && tid === marks[0].tid && tdur,
        )
        .map(({ ts, dur, tdur }) => ({
            ms: tdur / 1000,
            call: calls.find((call) => call.ts >= ts && call.ts <= ts + dur)?.name,
        }))
        .sort((a, b) => b.ms - a.ms);
}

const rows = {};
for (const effect of effects) {
    const found = [];
    for (let take = 0; take < takes; take++) found.push(await tasksOf(effect));
    const tasks = found.sort((a, b) => a[0].ms - b[0].ms)[takes >> 1];
    rows[effect] = Object.fromEntries(
        tasks.slice(0, 3).map(({ ms, call }, n) => [`task ${n + 1}`, `${Math.round(ms)} ms ${call ?? ''}`]),
    );
}
console.table(rows);
