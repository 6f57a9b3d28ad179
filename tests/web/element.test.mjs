// The element's content, attributes, properties, methods and events.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import {
    ask,
    assertNear,
    assertReads,
    assertShowsNothingOf,
    effects,
    fonts,
    launch,
    scratchFolder,
    script,
    Visit,
} from './harness.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const open = (t, attributes, content = 'Harbour', options) =>
    Visit.of(t, browser, `<word-matter ${attributes}>${content}</word-matter>`, options);

async function change(visit, work) {
    await visit.run(work);
    await visit.settle();
}

test('blocks and marked spans are passages, and emphasis and breaks stay inside one', async (t) => {
    const content = `Loose <b>words</b>
        <p>One <em>long</em>
           line<br> and two</p>
        <span data-passage>Three</span><span data-passage>Four</span><p hidden>No</p><script>0</script>`;
    const visit = await open(t, 'effect="thermal"', content);
    assert.deepEqual(await visit.run(() => el.text), ['Loose words', 'One long line\nand two', 'Three', 'Four']);
});

test('text that holds markup stays text', async (t) => {
    const visit = await open(t, 'effect="dissolution" paused');
    const markup = '<img src=x onerror="window.hurt=1"> &amp;';
    await visit.run((text) => (el.text = [text, 'a\nb']), markup);
    await visit.settle();
    assert.deepEqual(await visit.run(() => [el.text, el.querySelector('img'), window.hurt]), [
        [markup, 'a\nb'],
        null,
        undefined,
    ]);
    await visit.assertClean();
});

test('a change of content or parameter plays on, and one that is removed goes back', async (t) => {
    const visit = await open(t, 'effect="dissolution" opening="0" pointer="none"');
    await visit.pass(1);
    await change(visit, () => {
        el.textContent = 'Winter';
        el.setAttribute('particles', '9000');
        el.setAttribute('speed', '2');
    });
    const readings = await visit.pass(1);
    assert.equal(readings.particles, 9000);
    assertNear(readings.time, 1.5, 0.02);
    assertReads(await visit.picture(), 'Winter');

    await change(visit, () => (el.params = { particles: 500 }));
    assert.equal((await visit.pass(0.1)).particles, 500);
    await change(visit, () => ((el.params = null), el.removeAttribute('particles')));
    assert.equal((await visit.pass(0.1)).particles, 25000);
    await change(visit, () => (el.removeAttribute('opening'), (el.effect = 'thermal')));
    assert.ok('heat' in (await visit.readings()));
    await visit.assertClean();
});

test('a visitor who does nothing sees the words, and hears of each passage, the finale and the end', async (t) => {
    const visit = await open(
        t,
        'effect="dissolution" particles="3000" speed="8" style="width: 160px; height: 90px"',
        '<p>One</p><p>Two</p>',
    );
    await visit.run(() => {
        while (!window.heard.some(({ type }) => type === 'ended')) window.step(1, 0.05);
    });
    const heard = await visit.run(() => window.heard.map(({ type, passage }) => type + (passage ?? '')));
    assert.deepEqual(heard.slice(0, 6), ['ready', 'passage0', 'passage1', 'passage2', 'finale', 'ended']);
});

test('pause, play, seek, restart and snapshot', async (t) => {
    const visit = await open(t, 'effect="dissolution" pointer="none"');
    const timeAfter = (work) => visit.run(work).then(() => visit.run(() => (window.step(4, 0.05), el.readings.time)));
    assertNear(await timeAfter(() => {}), 0.15, 1e-6);
    assertNear(await timeAfter(() => el.pause()), 0.15, 1e-6);
    assert.equal(await visit.run(() => el.getAttribute('paused')), '');
    assertNear(await timeAfter(() => el.seek(3)), 3, 1e-6);
    const snapshot = () => visit.bytesOf(() => el.snapshot());
    assertReads(await snapshot(), 'Harbour');
    assertNear(await timeAfter(() => el.play()), 3.15, 1e-6);
    assertNear(await timeAfter(() => el.restart()), 0.2, 1e-6);
    assertShowsNothingOf(await snapshot(), 'Harbour');
});

test('a change that waits for a tick adds none to a later seek', async (t) => {
    const visit = await open(t, 'effect="dissolution" particles="500" pointer="none"');
    await visit.pass(1);
    await change(visit, () => el.setAttribute('spring', '20'));
    await change(visit, () => (el.hidden = true));
    await visit.run(() => (el.pause(), el.seek(2)));
    await change(visit, () => (el.hidden = false));
    assert.equal(await visit.run(() => el.time), 2);
});

test('the font, alignment and letter spacing come from CSS, and follow it', async (t) => {
    const head = `${script}<style>${fonts} word-matter { font: 20px Manrope }</style>`;
    const visit = await open(
        t,
        'effect="dissolution" opening="0" pointer="none" text-size="0.2" background="transparent"',
        'HARBOUR',
        { head },
    );
    const inkAfter = async (style) => {
        await visit.run((rule) => (document.styleSheets[0].cssRules[2].style.cssText += rule), style);
        await visit.run(() =>
            Promise.all(el.shadowRoot.getAnimations().map(({ finished }) => finished)).then(() => document.fonts.ready),
        );
        await visit.settle();
        await visit.pass(2);
        return visit.run(() => {
            const canvas = el.shadowRoot.querySelector('canvas');
            const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            const columns = [...data.keys()]
                .filter((at) => at % 4 === 3 && data[at] > 128)
                .map((at) => ((at >> 2) % width) / width);
            return [columns.reduce((a, b) => Math.min(a, b)), columns.reduce((a, b) => Math.max(a, b))];
        });
    };
    const [left, right] = await inkAfter('');
    assertNear(left + right, 1, 0.02, 'the middle');
    assertNear(await inkAfter('text-align: left'), [0.15, 0.15 + right - left], 0.01);
    const em = await visit.run(() => (0.2 * el.clientHeight) / el.clientWidth);
    assertNear((await inkAfter('letter-spacing: 2px'))[1], 0.15 + right - left + 6 * 0.1 * em, 0.01);
    assert.ok(
        (await inkAfter('letter-spacing: normal; font-family: Anton'))[1] < 0.15 + 0.85 * (right - left),
        'Anton is narrow',
    );
});

test('colours are any that CSS has, and follow a change of theme', async (t) => {
    const head = `${script}<style>:root { --paper: oklch(0.628 0.2577 29.23); color: #00f }
        @media (prefers-color-scheme: dark) { :root { --paper: color-mix(in srgb, lime, black); color: #ff0 } }</style>`;
    const visit = await open(
        t,
        'effect="dissolution" opening="0" glare="0" particle-size="3" pointer="none" ink="currentColor" background="var(--paper)"',
        '█',
        { head },
    );
    await visit.pass(0.5);
    assertNear(
        [await visit.pixel(0.01, 0.01), await visit.pixel(0.5, 0.53)].flat(),
        [255, 0, 0, 255, 0, 0, 255, 255],
        4,
    );
    await visit.page.emulateMedia({ colorScheme: 'dark' });
    await visit.until(
        () => el.shadowRoot.querySelector('canvas').getContext('2d').getImageData(1, 1, 1, 1).data[0] === 0,
    );
    assertNear((await visit.pass(0.1)).time, 0.6, 0.02, 'it plays on');
    assertNear(
        [await visit.pixel(0.01, 0.01), await visit.pixel(0.5, 0.53)].flat(),
        [0, 128, 0, 255, 255, 255, 0, 255],
        4,
    );
});

test('an accent that drifts is published as a CSS variable, and achievements as events', async (t) => {
    const visit = await open(t, 'effect="vortex" accent="#3366cc" chromatic-drift="40"');
    const accentAfter = (frames) =>
        visit.run(
            (count) => (window.step(count, 0.1), getComputedStyle(el).getPropertyValue('--word-matter-accent')),
            frames,
        );
    const first = await accentAfter(2);
    assert.match(first, /^#[0-9a-f]{6}$/);
    assert.notEqual(await accentAfter(10), first);

    await visit.page.keyboard.press('Tab');
    for (const key of 'ArrowUp ArrowUp ArrowDown ArrowDown ArrowLeft ArrowRight ArrowLeft ArrowRight b a'.split(' ')) {
        await visit.page.keyboard.press(key);
        await visit.run(() => window.step());
    }
    assert.ok(
        (await visit.heard('achievement')).some(({ name }) => name === 'old-code'),
        JSON.stringify(await visit.heard('achievement')),
    );
});

test('a keyboard moves the pointer, pauses, and lets go', async (t) => {
    const visit = await open(t, 'effect="thermal" intro="false" pointer="live"');
    const { keyboard } = visit.page;
    for (const key of ['Tab', 'ArrowLeft', 'ArrowLeft', 'ArrowUp']) await keyboard.press(key);
    const readings = await visit.pass(0.3);
    assertNear(readings.pointer, [0.43, 0.465], 1e-3);
    assert.ok(readings.probe_celsius > 50);
    await keyboard.press('Escape');
    assert.equal((await visit.pass(0.1)).pointer, null);
    await keyboard.press('Space');
    assert.ok(await visit.run(() => el.paused));
});

test('sound is off unless asked for, and a kick then sounds', async (t) => {
    const before = () => {
        window.sounded = [];
        AudioBufferSourceNode.prototype.start = function () {
            window.sounded.push(Math.max(...this.buffer.getChannelData(0)));
        };
        window.AudioContext = class extends AudioContext {
            constructor() {
                window.audio = super();
            }
        };
    };
    const visit = await open(t, 'effect="sidechain" bpm="0" pointer="none"', 'Hi', { before });
    const kick = () => visit.run(() => (el.kick(), window.step(3), window.sounded));
    await visit.pass(3);
    assert.deepEqual(await kick(), []);
    assert.equal(await visit.run(() => window.audio), undefined);

    await visit.run(() => (el.sound = true));
    await visit.page.keyboard.press('a');
    await visit.until(() => window.audio.state === 'running');
    const [peak, ...more] = await kick();
    assert.ok(peak > 0.3 && more.length === 0);
    assert.deepEqual(
        await visit.heard('beat'),
        [1, 1].map((strength) => ({ type: 'beat', strength })),
    );
});

test('a phone gets at most two pixels to one and the smaller figures', async (t) => {
    const visit = await open(t, 'effect="dissolution"', 'Hi', {
        viewport: { width: 375, height: 667 },
        deviceScaleFactor: 3,
    });
    assert.equal(await visit.run(() => el.shadowRoot.querySelector('canvas').width / el.clientWidth), 2);
    assert.equal((await visit.readings()).particles, 12000);
});

test('slow frames lower the resolution, unless that gains nothing', async (t) => {
    const visit = await open(
        t,
        'effect="thermal" pointer="none" intro="false" speed="0.05" style="width: 200px; height: 100px"',
    );
    const widthAfter = (work) =>
        visit.run(work).then(() => visit.run(() => el.shadowRoot.querySelector('canvas').width));
    // A machine that needs 40 ms for the full frame, in proportion to its pixels.
    const lowered = await widthAfter(() => {
        const canvas = el.shadowRoot.querySelector('canvas');
        for (let frame = 0; frame < 80; frame++) window.step(1, Math.max(0.04 * (canvas.width / 200) ** 2, 1 / 60));
    });
    assertNear(lowered, 128, 1);
    assert.equal(await widthAfter(() => window.step(900)), 200);
    assert.equal(
        await widthAfter(() => window.step(200, 1 / 30)),
        200,
        'a display that is capped at 30 frames a second',
    );
});

test('a scene file plays as people save it, with its font and picture beside it', async (t) => {
    const wall = join(scratchFolder(t), 'wall.png');
    ask('render', 'thermal', '--background', '#204060', '--size', '16x16', '--at', '0', '-o', wall);
    const scene =
        '\ufeff{ // made by hand\r\n "effect": "thermal", "text": "OPEN // LATE", "font": "../Anton.ttf", "background": "wall.png" }\r\n\r\n';
    const files = { '/scenes/a%20caf%C3%A9.json': scene, '/scenes/wall.png': readFileSync(wall) };
    const visit = await open(t, 'src="scenes/a café.json" paused', '', { files });
    assert.deepEqual(await visit.run(() => el.text), ['OPEN // LATE']);
    assert.deepEqual(await visit.pixel(0.01, 0.01), [32, 64, 96, 255]);
    assert.match(await visit.page.locator('body').ariaSnapshot(), /OPEN \/\/ LATE/);
    await visit.assertClean();
});

test('a page can bring its own canvas', async (t) => {
    const body = `<canvas width="480" height="240"></canvas><script type="module">
        import { Player } from './wordmatter.js';
        window.player = new Player(document.querySelector('canvas'), { paused: true });
        await player.show({ effect: 'dissolution', text: 'Harbour' });
        window.shown = true</script>`;
    const visit = await Visit.of(t, browser, body, { head: '', ready: 0, deviceScaleFactor: 2 });
    await visit.until(() => window.shown);
    await visit.settle();
    assertReads(await visit.page.screenshot({ clip: { x: 8, y: 8, width: 480, height: 240 } }), 'Harbour');
    assert.deepEqual(
        await visit.run(() =>
            [document.querySelector('canvas')].flatMap(({ width, clientWidth }) => [width, clientWidth]),
        ),
        [960, 480],
    );
    assert.deepEqual(visit.faults, []);
});

for (const effect of effects) {
    test(`${effect} gives the same readings as it does natively`, async (t) => {
        const pointer = [
            { t: 2.5, x: 0.1, y: 0.45 },
            { t: 3.3, x: 0.5, y: 0.55, click: true },
            { t: 4, x: 0.6, y: 0.5 },
        ];
        const scene = { effect, text: 'HARBOUR', font: 'Anton', size: [1280, 720], pointer };
        const file = join(scratchFolder(t), 'scene.json');
        writeFileSync(file, JSON.stringify(scene));
        const native = JSON.parse(ask('render', file, '--at', '4', '-o', '/dev/null', '--readings', '-').stdout);

        const head = `${script}<style>${fonts} word-matter { width: 1280px; height: 720px }</style>`;
        const visit = await open(t, 'src="scene.json"', '', { head, files: { '/scene.json': JSON.stringify(scene) } });
        await visit.run(() => document.fonts.ready);
        for (const [name, value] of Object.entries(await visit.pass(4))) {
            if (value === null || typeof value === 'string') assert.equal(value, native[name], name);
            else assertNear(value, native[name], 0.005 + 0.02 * Math.max(...[value].flat()), name);
        }
    });
}
