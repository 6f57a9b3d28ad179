// `wordmatter studio` as a process, and the editor as its user meets it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

import { program, root, scratchFolder, serve, Visit } from './harness.mjs';
import { environment } from './served.mjs';

/** `scratch` is the server's folder for temporary files. With a `port` of null, the studio chooses. */
export async function startServer(t, words = [], env = {}, port = 0) {
    const stop = async () => {
        if (child.exitCode === null && child.kill('SIGINT')) await once(child, 'exit');
        return child.exitCode;
    };
    t.after(stop);
    const scratch = scratchFolder(t);
    const child = spawn(program, ['studio', ...words, '--no-open', ...(port === null ? [] : ['--port', port])], {
        env: environment(t, { TMPDIR: scratch, ...env }),
        stdio: ['ignore', 'pipe', 'ignore'],
    });
    const { value: address } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    const [base, token] = address.split('#token=');
    return { address, base, token, scratch, stop };
}

/** The built studio on a plain host. */
export function staticSite(t) {
    const folder = join(root, 'web/dist/studio');
    return serve(
        t,
        Object.fromEntries(readdirSync(folder).map((name) => [`/${name}`, readFileSync(join(folder, name))])),
    );
}

/** The command lines of the processes that work in this folder. */
export function processesIn(folder) {
    const lines = execFileSync('ps', ['-e', '-ww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
    return lines.filter((line) => line.includes(folder));
}

export async function eventually(holds, what) {
    for (let tries = 0; !holds(); tries++) {
        assert.ok(tries < 1200, what);
        await sleep(100);
    }
}

/** A picture, or all the frames of a video, as straight RGBA. */
export function decode(file, before = []) {
    const words = ['-v', 'error', ...before, '-i', file, '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
    return execFileSync('ffmpeg', words, { maxBuffer: 1 << 28 });
}

export const ffmpeg = (...words) => execFileSync('ffmpeg', ['-v', 'error', '-y', ...words], { maxBuffer: 1 << 28 });

export function streamsOf(file) {
    const asked = ['-v', 'error', '-count_packets', '-show_streams', '-of', 'json', file];
    return JSON.parse(execFileSync('ffprobe', asked)).streams;
}

/** The times, in seconds, at which a file's sound comes out of silence. */
export function onsetsIn(file) {
    const rate = 8000;
    const bytes = ffmpeg('-i', file, '-af', 'aresample=first_pts=0', '-ac', '1', '-ar', rate, '-f', 's16le', '-');
    const onsets = [];
    for (let at = 0, lastLoud = -rate; at < bytes.length / 2; at++) {
        if (Math.abs(bytes.readInt16LE(2 * at)) < 6000) continue;
        if (at - lastLoud > rate / 10) onsets.push(at / rate);
        lastLoud = at;
    }
    return onsets;
}

/** A tone for a tenth of a second, half-way through each second. */
export const beeps = (seconds) => `aevalsrc='sin(2*PI*880*t)*between(mod(t,1),0.5,0.6)':s=44100:d=${seconds}`;

/** It runs in the page. */
export const isSettled = () =>
    !!document.querySelector('body:not(.loading):not(:has(#loading p)) #frame[aria-busy=false]');

/** It runs in the page. Files are [name, base64]. */
export function dropFiles(files) {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of files) dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
    document.body.dispatchEvent(
        Object.assign(new Event('drop', { bubbles: true, cancelable: true }), { dataTransfer }),
    );
}

export class Studio {
    constructor(t, visit) {
        Object.assign(this, { visit, page: visit.page, folder: scratchFolder(t) });
    }

    /** Its clock stands still, so neither the preview nor the thumbnails cost anything until a test steps it. */
    static async open(t, browser, address, options = {}) {
        const [base, path] = address.split(/(?=#)/);
        const visit = await Visit.to(t, browser, base, {
            path,
            ready: 0,
            viewport: { width: 1280, height: 720 },
            ...options,
        });
        const studio = new Studio(t, visit);
        await studio.settled();
        return studio;
    }

    /** On a plain host, and paused. */
    static async alone(t, browser, options) {
        return Studio.open(t, browser, await staticSite(t), { reducedMotion: 'reduce', ...options });
    }

    /** Another tab of the same browser. */
    async tab(t, address) {
        const visit = new Visit(await this.page.context().newPage());
        await visit.page.addInitScript(() => (window.requestAnimationFrame = () => 0));
        await visit.page.goto(address);
        const studio = new Studio(t, visit);
        await studio.settled();
        return studio;
    }

    async settled() {
        await this.visit.until(isSettled);
    }

    async reload() {
        await this.page.reload();
        await this.settled();
    }

    find(role, name) {
        return this.page.getByRole(role, { name, exact: true });
    }

    async click(name, role = 'button') {
        await this.find(role, name).click();
        await this.settled();
    }

    async type(name, words) {
        await this.find('textbox', name).fill(words);
        await this.find('textbox', name).blur();
        await this.settled();
    }

    async scrubTo(seconds) {
        await this.page.locator('#scrubber').evaluate((scrubber, value) => {
            scrubber.value = value;
            scrubber.dispatchEvent(new Event('input'));
        }, seconds);
        await this.settled();
    }

    async time() {
        return Number(await this.page.locator('#scrubber').inputValue());
    }

    /** Files are [name, content]. */
    drop(...files) {
        const sent = files.map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
        return this.visit.run(dropFiles, sent);
    }

    /** Opens a scene, with any files of its own as [name, content]. */
    async openScene(scene, ...files) {
        await this.drop(['scene.json', JSON.stringify(scene)], ...files);
        await this.settled();
    }

    /** Opens files from the disk, as the Open button does. */
    async pick(...paths) {
        const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.page.click('#open')]);
        await chooser.setFiles(paths);
        await this.settled();
    }

    /** `kind` is Effects, Templates or Caption styles. */
    async chooseLook(kind, name, opener = '#look') {
        await this.page.click(opener);
        const picker = this.page.locator('#chooser');
        await picker.getByRole('button', { name: kind, exact: true }).click();
        await picker.getByRole('button', { name, exact: true }).click();
        await this.settled();
    }

    /** From a place in the target, in fractions of it. Each move is in pixels from there, and may have work to do. */
    async drag(target, from, ...moves) {
        const { mouse } = this.page;
        const { x, y, width, height } = await target.boundingBox();
        const [left, top] = [x + from[0] * width, y + from[1] * height];
        await mouse.move(left, top);
        await mouse.down();
        for (const [right, down, meanwhile] of moves) {
            await mouse.move(left + right, top + down);
            await meanwhile?.();
        }
        await mouse.up();
        await this.settled();
    }

    /** Gives the path of the video, in the format whose card has this title. */
    render(title) {
        return this.inExport('Video', async () => {
            await this.page.getByRole('radio', { name: title }).check({ force: true });
            return this.saved(() => this.page.click('#render'));
        });
    }

    /** Waits for a mistake to be shown, and dismisses it. */
    async mistake() {
        const words = await this.page.locator('#mistake p').textContent();
        await this.click('Dismiss');
        return words;
    }

    /** Gives the path of what the action downloads. */
    async saved(action) {
        const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
        const path = join(this.folder, download.suggestedFilename());
        await download.saveAs(path);
        return path;
    }

    /** Does the work on one tab of the export dialog. */
    async inExport(tab, work) {
        await this.page.locator('#export').click();
        await this.find('tab', tab).click();
        const result = await work(this.page.getByRole('tabpanel'));
        await this.click('Close');
        return result;
    }

    /** The text of the Link or Embed tab, once that is ready. */
    async shared(pane) {
        const field = await pane.getByRole('textbox').elementHandle();
        await this.visit.until((box) => box.value, field);
        return field.inputValue();
    }

    /** The keys of the scene file that it saves. */
    async scene() {
        await this.settled();
        return JSON.parse(readFileSync(await this.saved(() => this.page.keyboard.press('Control+s')), 'utf8'));
    }

    /** The preview as a PNG. */
    async picture() {
        const url = await this.visit.run(() => document.querySelector('#picture').toDataURL());
        return Buffer.from(url.split(',')[1], 'base64');
    }

    async assertClean() {
        assert.deepEqual(this.visit.faults, []);
        assert.equal(await this.page.locator('#mistake').textContent(), '');
    }
}
