// The landing page in examples/. WORDMATTER_PICTURES names a folder in which to keep its screenshots, for looking at.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import axe from 'axe-core';

import { engineNames, startEngine } from '../engines.mjs';
import { elementFiles, launch, root, serve, Visit } from '../harness.mjs';
import { decoded, inkIn } from '../ink.mjs';

const page = 'examples/landing/index.html';
const paths = [
    ...readdirSync(join(root, 'examples/landing')).map((file) => `examples/landing/${file}`),
    ...elementFiles.map((file) => `web/dist/${file}`),
    'node_modules/@fontsource-variable/manrope/files/manrope-latin-wght-normal.woff2',
];
const files = Object.fromEntries(paths.map((path) => [`/${path}`, readFileSync(join(root, path))]));
const widths = [375, 1280];
const elementCount = 7;

function countShifts() {
    window.shifted = 0;
    new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (window.shifted += value))).observe({
        type: 'layout-shift',
        buffered: true,
    });
}

for (const width of widths) {
    test(`at ${width} pixels nothing shifts, and axe finds nothing in either theme`, async (t) => {
        const browser = await launch();
        let release;
        const held = new Promise((resolve) => (release = resolve));
        const lateScript = { '/web/dist/wordmatter.js': () => held.then(() => files['/web/dist/wordmatter.js']) };
        const options = {
            path: page,
            viewport: { width, height: 700 },
            before: countShifts,
            ready: 0,
            hasTouch: width < 600,
        };
        const visit = await Visit.to(t, browser, await serve(t, { ...files, ...lateScript }), options);
        t.after(() => browser.close());
        await visit.until(() => performance.getEntriesByName('first-contentful-paint').length > 0);
        release();
        await visit.ready(elementCount);

        for (let at = 0; at < elementCount; at++) {
            await visit.page
                .locator('word-matter')
                .nth(at)
                .evaluate((one) => one.scrollIntoView({ block: 'center' }));
            await visit.settle();
            await visit.run(() => window.step(2));
        }
        await visit.page.evaluate(axe.source);
        for (const colorScheme of ['light', 'dark']) {
            await visit.page.emulateMedia({ colorScheme });
            await visit.settle();
            const { violations } = await visit.run(() =>
                window.axe.run({ resultTypes: ['violations'], preload: false }),
            );
            assert.deepEqual(
                violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
                [],
            );
        }
        assert.equal(await visit.run(() => window.shifted), 0);
        await visit.assertClean();
    });
}

// WebKit's window cannot be as narrow as a phone, so the page is in a frame. It is paused, and told what time it is.
const framed = (width) =>
    `<body style="margin: 0; background: gray"><iframe src="${page}" style="border: 0; width: ${width}px; height: 640px"></iframe>`;

// WebKit does not tell that its WebGL runs in software, and would take minutes over these.
const onCpu = { [`/${page}`]: String(files[`/${page}`]).replaceAll('<word-matter', '$& device="cpu"') };

function show([section, time]) {
    const holder = frames[0].document.querySelector(section);
    holder.scrollIntoView({ block: section === '.hero' ? 'end' : 'center' });
    const element = holder.querySelector('word-matter');
    if (time === null) element.play();
    else element.seek(time);
    const { x, y, width, height } = element.getBoundingClientRect();
    // The hero's own paragraph and button lie over its lower part.
    return [x, Math.max(y, 0), x + width, y + height * (section === '.hero' ? 0.65 : 1)].map(Math.round);
}

// Of the pixels in that area, those that stand out from its median.
function shareInked(picture, [left, top, right, bottom]) {
    const levels = [];
    inkIn(picture, (red) => levels.push(red), [top, bottom], [left, right]);
    const median = Uint8Array.from(levels).sort()[levels.length >> 1];
    return levels.filter((level) => Math.abs(level - median) > 50).length / levels.length;
}

for (const name of engineNames) {
    test(`its words are drawn in ${name}`, async (t) => {
        const tab = await startEngine(name);
        t.after(() => tab.close());
        await tab.resize(1300, 680);
        for (const width of widths) {
            await tab.goTo(await serve(t, { ...files, ...onCpu, '/index.html': framed(width) }));
            await tab.until(() =>
                [...frames[0].document.querySelectorAll('word-matter')]
                    .map((one) => (one.pause?.(), one.readings))
                    .every(Boolean),
            );
            if (width < 600) await tab.run(() => frames[0].document.getElementById('theme').click());
            for (const [section, time] of [
                ['.hero', 2.6],
                ['.statement', 2.2],
                ['.grind', null],
                ['.order', 2.6],
            ]) {
                const place = await tab.run(show, [section, time]);
                await tab.until((name) => frames[0].document.querySelector(`${name} word-matter`).time > 1, section);
                const picture = await tab.screenshot();
                if (process.env.WORDMATTER_PICTURES)
                    writeFileSync(join(process.env.WORDMATTER_PICTURES, `${name}-${width}${section}.png`), picture);
                const share = shareInked(decoded(picture), place);
                assert.ok(share > 0.04, `${share} of ${section} at ${width} pixels is ink`);
            }
            assert.ok(await tab.run(() => frames[0].document.documentElement.scrollWidth <= frames[0].innerWidth));
        }
    });
}
