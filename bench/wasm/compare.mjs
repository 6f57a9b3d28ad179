// Reads frame_cost's report, and times the same frames of each effect in Chromium, on the page's main thread.
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

import { fonts, launchWhole, root, script, Visit } from '../../tests/web/harness.mjs';

const frames = { warmUp: 20, measured: 120 };
const head = `${script}<style>${fonts} body { margin: 0 } @font-face { font-family: Recursive; src: url(Recursive.ttf) }</style>`;
const files = { '/Recursive.ttf': readFileSync(`${root}/build/fonts/recursive/Recursive_700Bold.ttf`) };
const viewport = { width: 1920, height: 1080 };

/** Gives the page `play`, which drives the module itself, so that the canvas and the element cost nothing. */
function reachModule() {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...given) => {
        const { exports } = await instantiate(...given);
        if (!exports.wm_create) return { exports }; // an effect's module
        let view;
        window.play = (first, count) => {
            for (let frame = first; frame < first + count; frame++) {
                exports.wm_seek(view, frame / 60);
                exports.wm_draw_cpu(view, 1920, 1080);
            }
        };
        return { exports: { ...exports, wm_create: (manner) => (view = exports.wm_create(manner)) } };
    };
}

const report = await text(process.stdin);
const browser = await launchWhole();
const rows = {};
for (const [, effect, native, busiest] of report.matchAll(/^(\w+): .*\n +opaque +([\d.]+) ms.* from frame (\d+)/gm)) {
    const cleanUps = [];
    const body = `<word-matter effect="${effect}" device="cpu" pointer="auto" style="width: 1920px; height: 1080px">`;
    const options = { head, files, viewport, before: reachModule };
    const visit = await Visit.of({ after: (work) => cleanUps.push(work) }, browser, body, options);
    const page = await visit.page.context().newCDPSession(visit.page);
    await page.send('Performance.enable', { timeDomain: 'threadTicks' });
    const spent = async () =>
        (await page.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
    const play = (first, count) => visit.run((range) => window.play(...range), [first, count]);

    await play(Math.max(busiest - frames.warmUp, 0), frames.warmUp + 1);
    const before = await spent();
    await play(Number(busiest) + 1, frames.measured);
    const wasm = (1000 * ((await spent()) - before)) / frames.measured;
    await visit.assertClean();
    for (const cleanUp of cleanUps) await cleanUp();
    rows[effect] = { 'native ms': +native, 'WebAssembly ms': +wasm.toFixed(1), times: +(wasm / native).toFixed(1) };
}
await browser.close();
console.table(rows);
