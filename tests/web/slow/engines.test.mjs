// The element in Chromium, Firefox and WebKit. The clock is the browser's own, so time is set by seeking.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { engineNames, startEngine } from '../engines.mjs';
import { assertNear, assertReads, fonts, script, serve } from '../harness.mjs';
import { assertSameInk, decoded, inkIn, inlineCases, isRed } from '../ink.mjs';

const head = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="stylesheet" href="wordmatter.css">
    <style>${fonts} body { margin: 10px; width: 560px; font: 30px / 1.4 Manrope; text-rendering: geometricPrecision } h1 { margin: 0; font: inherit }</style>
    <script>
        window.faults = [];
        addEventListener('error', (event) => faults.push(event.message ?? event.detail?.message), true);
        addEventListener('ready', ({ target, detail }) => (target.readyOn = detail.device));
        Object.defineProperty(window, 'el', { get: () => document.querySelector('word-matter') });
    </script>`;
const isReady = () =>
    window.faults.length > 0 || [...document.querySelectorAll('word-matter')].every(({ readyOn }) => readyOn);

for (const name of engineNames) {
    describe(name, () => {
        let tab;
        before(async () => {
            tab = await startEngine(name);
            await tab.resize(600, 840);
        });
        after(() => tab.close());

        const goTo = async (t, body, files) => tab.goTo(await serve(t, { '/index.html': head + body, ...files }));
        async function open(t, body, files) {
            await goTo(t, script + body, files);
            await tab.until(isReady);
            assert.deepEqual(await tab.run(() => window.faults), []);
        }

        // Where an engine has no WebGL on this machine, it takes the cpu device.
        for (const device of ['cpu', 'gl']) {
            test(`it plays, and answers the mouse, when asked for ${device}`, async (t) => {
                const attributes = 'effect="bounce" in="0.5" background="white" pointer="live" style="height: 300px"';
                await open(t, `<word-matter ${attributes} device="${device}">HARBOUR LIGHTS</word-matter>`);
                t.diagnostic(`on ${await tab.run(() => el.readyOn)}`);
                if (name !== 'Firefox') assert.equal(await tab.run(() => el.readyOn), device);
                await tab.until(() => document.fonts.status === 'loaded' && el.time > 1);
                await tab.run(() => el.pause());
                assertReads(await tab.screenshot(), 'HARBOUR LIGHTS');
                await tab.move(150, 160);
                assertNear((await tab.run(() => (el.seek(el.time + 0.2), el.readings))).pointer, [0.25, 0.5], 0.01);
                await tab.move(5, 600);
            });
        }

        test('inline words lie just where it draws them, and move nothing', async (t) => {
            await goTo(
                t,
                Object.values(inlineCases)
                    .map((line) => `<h1>${line}</h1>`)
                    .join(''),
            );
            await tab.run(() => document.fonts.load('1em Manrope').then(() => {}));
            const rows = () =>
                [...document.querySelectorAll('h1')]
                    .map((line) => line.getBoundingClientRect())
                    .map(({ top, bottom }) => [top, bottom]);
            const [ownRows, own] = [await tab.run(rows), decoded(await tab.screenshot())];
            await tab.run(() => import('./wordmatter.js').then(() => {}));
            await tab.until(isReady);
            await tab.run(() => document.fonts.ready.then(() => {}));
            await tab.until(() =>
                [...document.querySelectorAll('word-matter')].every(
                    ({ shadowRoot }) => shadowRoot.getAnimations().length === 0,
                ),
            );
            assert.deepEqual(await tab.run(rows), ownRows);
            const ours = decoded(await tab.screenshot());
            // WebKitGTK hints the page's text whatever `text-rendering` says.
            for (const [line, what] of Object.keys(inlineCases).entries())
                await t.test(what, () => assertSameInk(ours, own, what, ownRows[line], name === 'WebKit'));
        });

        test('a link in a centred gradient heading is drawn once, and clicked there', async (t) => {
            const gradient = 'background: linear-gradient(#000, #000); background-clip: text; color: #0000';
            const words = 'Read <a href="#terms" style="color: #f00">this</a>';
            const element = `<word-matter effect="bounce" paused background="transparent" valign="top" text-size="0.2">${words}</word-matter>`;
            await open(
                t,
                `<header style="display: flex; justify-content: center"><h1 style="${gradient}">${element}</h1></header>`,
            );
            assert.equal(await tab.run(() => el.offsetWidth), 560);
            const picture = decoded(await tab.screenshot());
            const link = inkIn(picture, isRed);
            assert.ok(inkIn(picture).bounds[3] < link.bounds[3] + 5, 'the real text does not show under it');
            await tab.click(...link.centre);
            await tab.until(() => location.hash === '#terms');
        });

        test('a late font and a new theme are taken up', async (t) => {
            let release;
            const held = new Promise((resolve) => (release = resolve));
            await open(
                t,
                '<word-matter effect="bounce" paused background="transparent" style="font-family: serif">HARBOUR</word-matter>',
                { '/Anton.ttf': (usual) => held.then(usual) },
            );
            const redrawn = async (work) => {
                const last = await tab.run(() => el.shadowRoot.querySelector('canvas').toDataURL());
                await work();
                await tab.until((was) => el.shadowRoot.querySelector('canvas').toDataURL() !== was, last);
            };
            await redrawn(() => tab.run(() => void (el.style.fontFamily = 'Anton, monospace')));
            await redrawn(release);
            await redrawn(() => tab.run(() => void (document.body.style.color = '#f00')));
            assert.ok(inkIn(decoded(await tab.screenshot()), isRed).count > 5000);
        });

        test('a hover, scrolling and the pause button work', async (t) => {
            const word = (id, attributes) =>
                `<word-matter id="${id}" effect="bounce" ${attributes}>HARBOUR</word-matter>`;
            const gap = '<div style="height: 1000px"></div>';
            await open(
                t,
                `<h1>${word('hovered', 'inline trigger="hover"')}</h1>${word('playing', 'style="height: 100px"')}
                ${gap}${word('scrolled', 'trigger="scroll" in="1" hold="1" out="1" style="height: 100px"')}${gap}`,
            );
            await tab.run(() => window.hovered.addEventListener('ended', () => (window.hasLeft = true)));
            await tab.move(60, 30);
            await tab.until(() => window.hovered.time > 0.2);
            const button = await tab.run(() =>
                window.playing.shadowRoot.querySelector('button').getBoundingClientRect().toJSON(),
            );
            await tab.click(button.x + 16, button.y + 16);
            await tab.until(() => window.hasLeft && window.playing.paused);

            for (const share of [0.8, 0.2]) {
                await tab.run((part) => scrollTo(0, window.scrolled.offsetTop + 50 - innerHeight * (1 - part)), share);
                await tab.until((time) => Math.abs(window.scrolled.time - time) < 0.1, 3 * share);
            }
            assert.deepEqual(await tab.run(() => window.faults), []);
        });
    });
}
