// Reads fluid_cost's report, and times the npm package webgl-fluid on the same grids, in Chromium's software GL.
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

import { launchWhole, root, Visit } from '../../tests/web/harness.mjs';

const steps = { warmUp: 20, measured: 200 };
const files = { '/peer.js': readFileSync(`${root}/bench/fluid/node_modules/webgl-fluid/dist/webgl-fluid.mjs`) };

/** Only the solver is left: the dye and the canvas have a few pixels, and nothing glows. */
async function start(rows) {
    const { default: open } = await import('./peer.js');
    const canvas = document.querySelector('canvas');
    let next;
    window.requestAnimationFrame = (callback) => (next = callback);
    open(canvas, { SIM_RESOLUTION: rows, DYE_RESOLUTION: 8, BLOOM: false, SUNRAYS: false, SHADING: false });
    const gl = canvas.getContext('webgl2');
    window.play = (count) => {
        for (let step = 0; step < count; step++) next();
        // Reading a pixel waits until all of that has been done.
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    };
}

const report = await text(process.stdin);
console.log(report);
const browser = await launchWhole();
const session = await browser.newBrowserCDPSession();
const spent = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
const table = {};
for (const [, columns, rows, slices, milliseconds] of report.matchAll(/(\d+) x +(\d+) x (\d+) +([\d.]+) ms/g)) {
    const cleanUps = [];
    const body = `<canvas style="width: ${(10 * columns) / rows}px; height: 10px"></canvas>`;
    const options = { head: '', files, stepped: false, ready: 0 };
    const visit = await Visit.of({ after: (work) => cleanUps.push(work) }, browser, body, options);
    await visit.run(start, Number(rows));
    const play = (count) => visit.run((given) => window.play(given), count);
    await play(steps.warmUp);
    const before = await spent();
    await play(steps.measured);
    const peer = (1000 * ((await spent()) - before)) / steps.measured;
    await visit.assertClean();
    for (const cleanUp of cleanUps) await cleanUp();
    const own = milliseconds / slices;
    table[`${columns} x ${rows}`] = {
        'one slice of ours, ms': +own.toFixed(2),
        'webgl-fluid, ms': +peer.toFixed(1),
        times: Math.round(peer / own),
    };
}
await browser.close();
console.table(table);
