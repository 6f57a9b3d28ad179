// Starts Chromium. Under run.mjs, every test file shares the two that it has started, each in contexts of its own.
import { execFileSync } from 'node:child_process';

import { chromium } from 'playwright-core';

export const pathOf = (command) => execFileSync('which', [command], { encoding: 'utf8' }).trim();

function optionsFor(command, flags) {
    const quiet = [
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
    ];
    return { executablePath: pathOf(command), args: [...quiet, '--mute-audio', ...flags] };
}

// By the variable that holds each one's address. Chromium's shell has no windows or toolbars to draw, and opens a page
// at half the cost.
const shells = {
    WORDMATTER_BROWSER: ['--disable-3d-apis', '--disable-gpu'],
    WORDMATTER_WEBGL_BROWSER: ['--enable-unsafe-swiftshader'],
};

function sharedOrNew(variable) {
    if (process.env[variable]) return chromium.connect(process.env[variable]);
    return chromium.launch(optionsFor('chromium-headless-shell', shells[variable]));
}

export const launch = () => sharedOrNew('WORDMATTER_BROWSER');
export const launchWithWebGl = () => sharedOrNew('WORDMATTER_WEBGL_BROWSER');
export const launchWhole = (...flags) =>
    chromium.launch(optionsFor('chromium', ['--enable-unsafe-swiftshader', ...flags]));

/** Processes that this one starts afterwards share them. Gives the servers, which must be closed. */
export function shareBrowsers() {
    const share = async ([variable, flags]) => {
        const server = await chromium.launchServer({
            ...optionsFor('chromium-headless-shell', flags),
            host: '127.0.0.1',
        });
        process.env[variable] = server.wsEndpoint();
        return server;
    };
    return Promise.all(Object.entries(shells).map(share));
}
