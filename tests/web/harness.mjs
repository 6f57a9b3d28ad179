// A site on loopback and a browser to visit it. Pages get a clock that moves only when a test steps it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export * from './browsers.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = join(root, 'build/wordmatter');
export const script = '<script type="module" src="wordmatter.js"></script>';
export const fonts = ['Anton', 'Manrope']
    .map((family) => `@font-face { font-family: ${family}; src: url(${family}.ttf) }`)
    .join('\n');

// Milliseconds. It only ends a test that has hung.
const patience = 120_000;
const usualTypes = {
    '.html': 'text/html; charset=utf-8',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.svg': 'image/svg+xml',
    '.wasm': 'application/wasm',
};
/** What a page that uses the element serves. */
export const elementFiles = readdirSync(join(root, 'web/dist')).filter((file) => file.startsWith('wordmatter'));
const shipped = {
    ...Object.fromEntries(elementFiles.map((file) => [`/${file}`, `web/dist/${file}`])),
    '/Anton.ttf': 'build/fonts/anton/Anton_400Regular.ttf',
    '/Manrope.ttf': 'build/fonts/manrope/Manrope_700Bold.ttf',
};

export function scratchFolder(t) {
    const folder = mkdtempSync(join(tmpdir(), 'wordmatter-'));
    t.after(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
}

/** A file is its content, or a function that gives that or null for 404. Gives the site's address. */
export async function serve(t, files, headers = {}, types = {}) {
    const server = createServer(async (request, response) => {
        const path = request.url === '/' ? '/index.html' : request.url.split('?')[0];
        if (path === '/favicon.ico') return response.writeHead(204).end();
        const usual = () => (shipped[path] ? readFileSync(join(root, shipped[path])) : null);
        const file = path in files ? files[path] : usual;
        const content = typeof file === 'function' ? await file(usual) : file;
        response.writeHead(content === null ? 404 : 200, {
            'content-type': { ...usualTypes, ...types }[extname(path)] ?? 'application/octet-stream',
            ...headers,
        });
        response.end(content);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    t.after(() => {
        server.close();
        server.closeAllConnections();
    });
    return `http://127.0.0.1:${server.address().port}/`;
}

function instrument(stepped) {
    window.heard = [];
    for (const type of ['ready', 'passage', 'finale', 'ended', 'beat', 'achievement', 'error']) {
        addEventListener(
            type,
            (event) => event instanceof CustomEvent && window.heard.push({ type, ...event.detail }),
            true,
        );
    }
    Object.defineProperty(window, 'el', { get: () => document.querySelector('word-matter') });
    if (!stepped) return;

    window.waiting = new Map();
    let [requests, now] = [0, 0];
    window.requestAnimationFrame = (callback) => (window.waiting.set(++requests, callback), requests);
    window.cancelAnimationFrame = (request) => window.waiting.delete(request);
    window.step = (frames = 1, seconds = 1 / 60) => {
        for (let frame = 0; frame < frames; frame++) {
            now += 1000 * seconds;
            const callbacks = [...window.waiting.values()];
            window.waiting.clear();
            for (const callback of callbacks) callback(now);
        }
    };
}

export class Visit {
    /** Console errors, uncaught exceptions and requests that left the site. */
    faults = [];

    constructor(page) {
        this.page = page;
    }

    /** The rest of the options are Playwright's, for the browser's context. */
    static async to(t, browser, address, { stepped = true, before, ready = 1, path = '', ...options } = {}) {
        const context = await browser.newContext({ viewport: { width: 640, height: 400 }, ...options });
        t.after(() => context.close());
        context.setDefaultTimeout(patience);
        const visit = new Visit(await context.newPage());
        const { page, faults } = visit;
        page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
        page.on('pageerror', (error) => faults.push(error.stack));
        page.on('request', (request) => {
            const isOurs = request.url().startsWith(address) || /^(data|blob):/.test(request.url());
            if (!isOurs) faults.push(`requested ${request.url()}`);
        });
        await page.addInitScript(instrument, stepped);
        if (before) await page.addInitScript(before);
        await page.goto(address + path, { waitUntil: 'commit' });
        if (ready) await visit.ready(ready);
        return visit;
    }

    static async of(t, browser, body, { files, headers, types, head = script, ...options } = {}) {
        const html = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">${head}<body>${body}`;
        return Visit.to(t, browser, await serve(t, { '/index.html': html, ...files }, headers, types), options);
    }

    run(work, argument) {
        return this.page.evaluate(work, argument);
    }

    until(holds, argument) {
        return this.page.waitForFunction(holds, argument, { polling: 20 });
    }

    /** The Blob that the work gives. It crosses as text, since Playwright takes seconds over a long array. */
    async bytesOf(work) {
        const blob = await this.page.evaluateHandle(work);
        return Buffer.from(await blob.evaluate(async (given) => (await given.bytes()).toBase64()), 'base64');
    }

    heard(type) {
        return this.run((wanted) => window.heard.filter((event) => event.type === wanted), type);
    }

    async ready(count = 1) {
        await this.until(
            (wanted) =>
                window.heard?.filter(({ type }) => type === 'ready').length >= wanted ||
                window.heard?.some(({ type }) => type === 'error'),
            count,
        );
        assert.deepEqual(await this.heard('error'), []);
        await this.settle();
    }

    /** Until observers and the promises that follow them have run. */
    settle() {
        return this.run(async () => {
            for (let turn = 0; turn < 3; turn++) {
                await new Promise((resolve) => {
                    const observer = new IntersectionObserver(() => resolve(observer.disconnect()));
                    observer.observe(document.documentElement);
                });
            }
        });
    }

    /** Runs the simulation on, drawing only the last frame. */
    pass(seconds) {
        return this.run((more) => (el.seek(el.readings.time + more), el.readings), seconds);
    }

    readings() {
        return this.run(() => el.readings);
    }

    /** The element as it is on the screen. */
    async picture(index = 0) {
        const clip = await this.run(
            (n) => document.querySelectorAll('word-matter')[n].getBoundingClientRect().toJSON(),
            index,
        );
        return this.page.screenshot({ clip });
    }

    /** The colour in the element's canvas, at fractions of its size. */
    pixel(x, y) {
        return this.run(
            ([across, down]) => {
                const canvas = el.shadowRoot.querySelector('canvas');
                return [
                    ...canvas.getContext('2d').getImageData(across * canvas.width, down * canvas.height, 1, 1).data,
                ];
            },
            [x, y],
        );
    }

    async assertClean() {
        assert.deepEqual(this.faults, []);
        assert.deepEqual(await this.heard('error'), []);
        assert.ok(await this.run(() => document.documentElement.scrollWidth <= innerWidth), 'nothing overflows');
    }
}

function read(png, flag, text) {
    const folder = mkdtempSync(join(tmpdir(), 'wordmatter-'));
    writeFileSync(join(folder, 'picture.png'), png);
    const reader = join(root, 'build/tests/support/read_words');
    const { status, stdout, stderr } = spawnSync(reader, [flag, join(folder, 'picture.png'), text], {
        encoding: 'utf8',
        env: { ...process.env, OMP_THREAD_LIMIT: '1' },
    });
    assert.equal(status, 0, `${flag} "${text}" in ${folder}/picture.png: ${stdout}${stderr}`);
    rmSync(folder, { recursive: true });
}

export const assertReads = (png, text) => read(png, 'reads', text);
export const assertShowsNothingOf = (png, text) => read(png, 'lacks', text);

export function assertNear(found, expected, within, what = '') {
    const misses = [found].flat().some((value, n) => !(Math.abs(value - [expected].flat()[n]) <= within));
    assert.ok(!misses, `${what} ${found} is not within ${within} of ${expected}`);
}

export function ask(...words) {
    return spawnSync(program, words, { encoding: 'utf8' });
}

export const effects = JSON.parse(ask('list', '--json').stdout).map(({ name }) => name);

/** For what the element does alike for any effect. `scripts/test all` tries that on every one, which takes minutes. */
export const someEffects = process.env.WORDMATTER_EVERY_EFFECT ? effects : effects.slice(0, 6);
