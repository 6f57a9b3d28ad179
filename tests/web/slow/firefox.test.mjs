// The element in another browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import puppeteer from 'puppeteer-core';

import { assertNear, assertReads, fonts, pathOf, script, serve } from '../harness.mjs';

test('Firefox plays it', async (t) => {
    const html = `<!doctype html>${script}<style>${fonts} body { margin: 0; font-family: Manrope }</style>
        <word-matter effect="dissolution" opening="0" pointer="live">HARBOUR LIGHTS</word-matter>`;
    const firefox = await puppeteer.launch({
        browser: 'firefox',
        executablePath: pathOf('firefox-esr'),
        timeout: 120_000,
    });
    t.after(() => firefox.close());
    const page = await firefox.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await page.goto(await serve(t, { '/index.html': html }));
    await page.waitForFunction(
        () => document.fonts.status === 'loaded' && document.querySelector('word-matter').readings?.time > 1,
        { timeout: 120_000 },
    );
    await page.evaluate(() => document.querySelector('word-matter').pause());
    assertReads(await page.screenshot({ clip: { x: 0, y: 0, width: 800, height: 400 } }), 'HARBOUR LIGHTS');

    await page.mouse.move(400, 200);
    const readings = await page.$eval(
        'word-matter',
        (element) => (element.seek(element.readings.time + 1), element.readings),
    );
    assertNear(readings.pointer, [0.5, 0.5], 0.01);
    assert.ok(readings.displaced > 0.05);
    assert.deepEqual(faults, []);
});
