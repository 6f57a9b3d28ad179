// One small way to drive Chromium, Firefox and WebKit, for the tests that must hold in all three.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

import puppeteer from 'puppeteer-core';

import { launchWithWebGl, pathOf } from './browsers.mjs';

// Milliseconds. It only ends a test that has hung.
const patience = 120_000;

async function eventually(attempt, what) {
    for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(50)) {
        const found = await attempt();
        if (found) return found;
    }
    throw new Error(`it never came true that ${what}`);
}

// Playwright and Puppeteer name these alike.
const driverOf = (browser, page, resize) => ({
    goTo: (address) => page.goto(address, { timeout: patience }),
    run: (work, argument) => page.evaluate(work, argument),
    resize,
    screenshot: async () => Buffer.from(await page.screenshot()),
    move: (x, y) => page.mouse.move(x, y),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
});

async function chromium() {
    const browser = await launchWithWebGl();
    const page = await browser.newPage();
    return driverOf(browser, page, (width, height) => page.setViewportSize({ width, height }));
}

async function firefox() {
    const options = { browser: 'firefox', executablePath: pathOf('firefox-esr'), timeout: patience };
    const browser = await puppeteer.launch(options);
    const page = await browser.newPage();
    return driverOf(browser, page, (width, height) => page.setViewport({ width, height }));
}

async function freePort() {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address();
    await once(server.close(), 'close');
    return port;
}

// WebKitGTK has no headless mode and speaks only classic WebDriver, which neither library does.
async function webKit() {
    const port = await freePort();
    const display = ['--auto-servernum', '--server-args=-screen 0 1600x1200x24'];
    const driver = ['dbus-run-session', pathOf('WebKitWebDriver'), `--port=${port}`];
    const group = spawn(pathOf('xvfb-run'), [...display, ...driver], { detached: true, stdio: 'ignore' });
    const stop = () => process.kill(-group.pid);
    process.once('exit', stop);

    let session = '';
    const call = async (method, path, body) => {
        const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, {
            method,
            body: JSON.stringify(body),
        });
        const { value } = await response.json();
        if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
        return value;
    };
    await eventually(() => call('GET', '/status').catch(() => false), 'WebKitWebDriver listens');
    const alwaysMatch = { timeouts: { script: patience, pageLoad: patience } };
    session = `/session/${(await call('POST', '/session', { capabilities: { alwaysMatch } })).sessionId}`;

    const run = (work, argument = null) =>
        call('POST', '/execute/sync', { script: `return (${work})(arguments[0])`, args: [argument] });
    const mouse = (x, y, ...more) => {
        const actions = [{ type: 'pointerMove', x: Math.round(x), y: Math.round(y) }, ...more];
        return call('POST', '/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    };
    return {
        goTo: (url) => call('POST', '/url', { url }),
        run,
        async resize(width, height) {
            const [across, down] = await run(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
            await call('POST', '/window/rect', { width: width + across, height: height + down });
        },
        screenshot: async () => Buffer.from(await call('GET', '/screenshot'), 'base64'),
        move: mouse,
        click: (x, y) => mouse(x, y, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }),
        async close() {
            await call('DELETE', '');
            process.off('exit', stop);
            stop();
        },
    };
}

const starters = { Chromium: chromium, Firefox: firefox, WebKit: webKit };

export const engineNames = Object.keys(starters);

/** Gives one tab, with `goTo`, `run`, `until`, `resize`, `screenshot`, `move`, `click` and `close`. */
export async function startEngine(name) {
    const tab = await starters[name]();
    const painted = () =>
        new Promise((resolve) =>
            requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(resolve))),
        );
    return {
        ...tab,
        until: (holds, argument) => eventually(() => tab.run(holds, argument), holds),
        screenshot: () => tab.run(painted).then(tab.screenshot),
    };
}
