// How long the studio's main thread works before a press on the timeline or a key shows, and before the picture has
// followed, in an upright video of ten minutes with 200 captions: node bench/studio/answers.mjs [STYLE...]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { launch } from '../../tests/web/harness.mjs';
import { beeps, ffmpeg, Studio } from '../../tests/web/studio.mjs';

const styles = process.argv.length > 2 ? process.argv.slice(2) : ['Clean', 'Karaoke', 'Fire'];
const presses = 20;

/**
 * @param {string} folder
 * @returns {string[]} the paths of the video and its subtitles
 */
function makeFiles(folder) {
    const [lap, video, subtitles] = ['lap.mp4', 'talk.mp4', 'talk.srt'].map((name) => join(folder, name));
    const sources = ['testsrc2=s=720x1280:r=30:d=4', beeps(4)].flatMap((source) => ['-f', 'lavfi', '-i', source]);
    ffmpeg(...sources, '-preset', 'veryfast', '-g', '60', lap);
    ffmpeg('-stream_loop', '149', '-i', lap, '-c', 'copy', video);
    const stamp = (seconds) => new Date(1000 * seconds).toISOString().slice(11, 23).replace('.', ',');
    const cue = (_, n) => `${n + 1}\n${stamp(3 * n)} --> ${stamp(3 * n + 2.9)}\nThis is what is said in caption ${n}\n`;
    writeFileSync(subtitles, Array.from({ length: 200 }, cue).join('\n'));
    return [video, subtitles];
}

// A task that is posted from an animation frame runs once that frame has been painted.
function markAnswers() {
    const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const follow = async () => {
        performance.mark('asked');
        await new Promise(requestAnimationFrame);
        await scheduler.postTask(() => performance.mark('answered'), { priority: 'user-blocking' });
        while (document.querySelector('#frame').ariaBusy === 'true') await afterPaint();
        performance.mark('followed');
    };
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (window.following = follow()), true);
}

/**
 * @param {Studio} studio
 * @param {(n: number) => Promise<void>} act
 * @returns {Promise<Record<string, string>>} in the thread's own CPU time, which other programs do not lengthen
 */
async function measure(studio, act) {
    await browser.startTracing(undefined, { categories: ['blink.user_timing'] });
    for (let n = 0; n < presses; n++) {
        await act(n);
        await studio.visit.run(() => window.following);
    }
    const { traceEvents: events } = JSON.parse(await browser.stopTracing());
    const timesOf = (mark) => events.filter(({ name }) => name === mark).map(({ tts }) => tts / 1000);
    const asked = timesOf('asked');
    const summary = (mark) => {
        const waits = timesOf(mark).map((time, n) => Math.round(time - asked[n]));
        waits.sort((a, b) => a - b);
        return `${waits[presses >> 1]} ms, at most ${waits.at(-1)}`;
    };
    return { 'it shows': summary('answered'), 'the picture follows': summary('followed') };
}

const cleanUps = [];
const browser = await launch();
const studio = await Studio.alone({ after: (work) => cleanUps.push(work) }, browser, {
    stepped: false,
    viewport: { width: 1280, height: 800 },
});
const { page } = studio;
await studio.pick(...makeFiles(studio.folder));
await studio.visit.run(markAnswers);

const rows = {};
for (const style of styles) {
    await studio.chooseLook('Caption styles', style);
    const { x, y, width } = await page.locator('#ruler').boundingBox();
    // The golden ratio scatters the presses, forwards and back.
    rows[`a press, ${style}`] = await measure(studio, (n) =>
        page.mouse.click(x + (((n + 1) * 0.618) % 1) * width, y + 8),
    );
    await page.getByRole('button', { name: new RegExp(`caption ${150 + styles.indexOf(style)}$`) }).click();
    await studio.settled();
    rows[`a key, ${style}`] = await measure(studio, (n) => page.keyboard.press(n % 2 ? 'Backspace' : 'a'));
}
console.table(rows);
for (const cleanUp of cleanUps) await cleanUp();
await browser.close();
