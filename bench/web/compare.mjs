// CPU time a frame in Chromium, beside tsParticles: 25,000 particles on a word at 1280 × 720, under a sweeping pointer.
import { buildSync } from 'esbuild';

import { fonts, launchWhole, root, script, Visit } from '../../tests/web/harness.mjs';

const viewport = { width: 1280, height: 720 };
const frames = { warmUp: 10, measured: 60 };
const head = `${script}<style>${fonts} body { margin: 0; font-family: Manrope; background: #07151d } body > * { height: 100vh }</style>`;
const rival = buildSync({
    entryPoints: [`${root}/bench/web/tsparticles.mjs`],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
});

const element = (device) =>
    `<word-matter effect="dissolution" device="${device}" particles="25000" opening="0" pointer="live">HARBOUR</word-matter>`;
const pages = {
    tsParticles: '<div id="particles"></div><script type="module" src="tsparticles.js"></script>',
    'wordmatter, gl': element('gl'),
    'wordmatter, cpu': element('cpu'),
};

/** Every frame is a sixtieth of a second however long it takes, so that all do the same work at full resolution. */
function steadyClock() {
    const request = requestAnimationFrame;
    window.frame = 0;
    const count = () => (window.frame++, request(count));
    count();
    window.requestAnimationFrame = (callback) => request(() => callback((window.frame * 1000) / 60));
}

/**
 * @param {string} body
 * @returns {Promise<{ main: number, whole: number }>} milliseconds a frame
 */
async function measure(body) {
    const cleanUps = [];
    const browser = await launchWhole();
    const files = { '/tsparticles.js': rival.outputFiles[0].text };
    const options = { head, files, viewport, stepped: false, before: steadyClock };
    const visit = await Visit.of({ after: (work) => cleanUps.push(work) }, browser, body, options);
    const page = await visit.page.context().newCDPSession(visit.page);
    const whole = await browser.newBrowserCDPSession();
    await page.send('Performance.enable', { timeDomain: 'threadTicks' });

    const spent = async () => ({
        main: (await page.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value,
        whole: (await whole.send('SystemInfo.getProcessInfo')).processInfo.reduce(
            (sum, { cpuTime }) => sum + cpuTime,
            0,
        ),
        frame: await visit.run(() => window.frame),
    });
    // The browser takes one move a frame.
    const sweep = async (moves) => {
        for (let move = 0; move < moves; move++) {
            await visit.page.mouse.move(viewport.width * (0.15 + (0.7 * move) / moves), viewport.height / 2);
        }
    };
    await sweep(frames.warmUp);
    const before = await spent();
    await sweep(frames.measured);
    const after = await spent();
    await visit.assertClean();

    for (const cleanUp of cleanUps) await cleanUp();
    await browser.close();
    const perFrame = (name) => (1000 * (after[name] - before[name])) / (after.frame - before.frame);
    return { main: perFrame('main'), whole: perFrame('whole') };
}

const rows = {};
let yardstick;
for (const [name, body] of Object.entries(pages)) {
    const { main, whole } = await measure(body);
    yardstick ??= { main, whole };
    const rounded = (number) => +number.toFixed(1);
    rows[name] = {
        'main thread ms': rounded(main),
        'times less': rounded(yardstick.main / main),
        'whole browser ms': rounded(whole),
        'times less in all': rounded(yardstick.whole / whole),
    };
}
console.table(rows);
