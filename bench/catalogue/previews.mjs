// The main thread's CPU time for the index's tiles and each preview in the catalogue, and what is fetched.
// They are on cpu, in a window of 1280 × 720.
// The page's clock is stepped, so that a frame is one tick however busy the machine is.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { launch, root, serve, Visit } from '../../tests/web/harness.mjs';

const playedFrames = 240;
const folder = join(root, 'web/dist/gallery');
const cleanUps = [];
const owner = { after: (work) => cleanUps.push(work) };

let fetched = [];
const files = readdirSync(folder).map((name) => [
    `/${name}`,
    () => (fetched.push(name), readFileSync(join(folder, name))),
]);
const browser = await launch();
const site = await serve(owner, Object.fromEntries(files));
const visit = await Visit.to(owner, browser, site, { viewport: { width: 1280, height: 720 }, ready: 0 });
const { page } = visit;
const session = await page.context().newCDPSession(page);
await session.send('Performance.enable');

/** @returns {number} the gzipped kilobytes that have been fetched since the last call */
function takeFetched() {
    const bytes = fetched.reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
    fetched = [];
    return Math.round(bytes / 1000);
}

let spent = 0;

/** @returns {Promise<number>} the thread's milliseconds since the last frame, with this one */
async function frame() {
    await session.send('Runtime.evaluate', { expression: 'step()' });
    const { metrics } = await session.send('Performance.getMetrics');
    const before = spent;
    spent = 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
    return spent - before;
}

const rounded = (ms) => +ms.toFixed(1);

/**
 * @param {string} name the card's
 * @returns {Promise<number>} the longest frame on the way to its still
 */
async function open(name) {
    const expression = `!!document.querySelector('#${name} .drawn')`;
    let longest = 0;
    do longest = Math.max(longest, await frame());
    while (!(await session.send('Runtime.evaluate', { expression })).result.value);
    return rounded(longest);
}

/** @returns {Promise<Record<string, number>>} */
async function play() {
    const frames = [];
    while (frames.length < playedFrames) frames.push(rounded(await frame()));
    frames.sort((a, b) => a - b);
    return { median: frames[playedFrames / 2], '95th centile': frames[0.95 * playedFrames], longest: frames.at(-1) };
}

await visit.ready();
await page.waitForLoadState('networkidle');
console.log(`The first screen fetches ${fetched.join(', ')}: ${takeFetched()} kB with gzip.`);

const rows = {};
for (const effect of ['dissolution', 'vapor', 'thermal']) {
    await page.locator(`[effect=${effect}]`).evaluate((tile) => tile.scrollIntoView({ block: 'center' }));
    await visit.settle();
    await frame();
    rows[`the row of tiles with ${effect}`] = await play();
}

const asked = process.argv.slice(2);
const all = await page.locator('.card').evaluateAll((cards) => cards.map(({ id }) => id));
// While the rest are paused, the one that is clicked is the only one to load and play.
await page.locator('.pause').first().dispatchEvent('click');
for (const name of asked.length > 0 ? asked : all) {
    const card = page.locator(`#${name}`);
    await card.evaluate((part) => part.scrollIntoView());
    await card.locator('.picture').dispatchEvent('click');
    await visit.settle();
    const presets = await card.locator('.presets label').all();
    for (const preset of presets.length > 0 ? presets : [undefined]) {
        await preset?.dispatchEvent('click');
        const title = `${name} ${(await preset?.textContent()) ?? ''}`;
        rows[title] = { opening: await open(name), ...(await play()), kB: takeFetched() };
        const fault = await card.locator('.fault').textContent();
        if (fault) throw new Error(`${title}: ${fault}`);
    }
}
console.table(rows);
for (const cleanUp of cleanUps) await cleanUp();
await browser.close();
