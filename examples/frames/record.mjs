// Films a page one frame at a time, as Remotion and its kin do, however long each frame takes:
//   node record.mjs PAGE.html OUT.mp4 [SECONDS] [FPS]
// It needs playwright-core, Chromium and ffmpeg, and the wordmatter* files of web/dist/ beside the page.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import { chromium } from 'playwright-core';

const [file, output, seconds = 6, fps = 30] = process.argv.slice(2);
if (!output) throw new Error('Usage: node record.mjs PAGE.html OUT.mp4 [SECONDS] [FPS]');

const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 960, height: 540 } });

// Modules do not load from file: addresses, so the page's folder stands in for a site.
await page.route('http://localhost/**', (route) => {
    const path = join(dirname(file), decodeURIComponent(new URL(route.request().url()).pathname));
    return existsSync(path) ? route.fulfill({ path }) : route.fulfill({ status: 404 });
});
await page.goto(`http://localhost/${encodeURIComponent(basename(file))}`);
await page.waitForFunction(() => [...document.querySelectorAll('word-matter')].every((element) => element.readings));

const input = ['-f', 'image2pipe', '-framerate', String(fps), '-i', '-'];
const ffmpeg = spawn('ffmpeg', ['-v', 'error', '-y', ...input, '-pix_fmt', 'yuv420p', `file:${output}`], {
    stdio: ['pipe', 'inherit', 'inherit'],
});
for (let frame = 0; frame < Math.round(seconds * fps); frame++) {
    await page.evaluate((time) => {
        for (const element of document.querySelectorAll('word-matter')) element.seek(time);
    }, frame / fps);
    if (!ffmpeg.stdin.write(await page.screenshot())) await once(ffmpeg.stdin, 'drain');
}
ffmpeg.stdin.end();
[process.exitCode] = await once(ffmpeg, 'exit');
await browser.close();
