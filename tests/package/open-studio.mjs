// Visits a running studio, and waits for its preview to move: node open-studio.mjs ADDRESS
import assert from 'node:assert/strict';

import { launch } from '../web/browsers.mjs';

const browser = await launch();
try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('response', (response) => response.ok() || faults.push(`${response.status()} ${response.url()}`));
    await page.goto(process.argv[2]);
    const hasShownThreePictures = () => {
        window.pictures ??= new Set();
        return window.pictures.add(document.querySelector('#picture').toDataURL()).size > 3;
    };
    await page.waitForFunction(hasShownThreePictures, null, { polling: 500, timeout: 120_000 });
    await page.screenshot({ path: 'studio.png' });
    assert.deepEqual(faults, []);
} finally {
    await browser.close();
}
