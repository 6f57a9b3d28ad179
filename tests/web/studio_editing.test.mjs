// The editor as static files, with no server: editing, keeping, bad input, and access by keyboard and screen reader.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import axe from 'axe-core';

import { ask, assertNear, assertReads, effects, launch, root, Visit } from './harness.mjs';
import { decode, staticSite, Studio } from './studio.mjs';

const browser = await launch();
after(() => browser.close());

const logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><circle cx="5" cy="5" r="4"/></svg>';
const font = readFileSync(join(root, 'build/fonts/anton/Anton_400Regular.ttf'));
// The effect that costs least to simulate.
const late = { version: 1, effect: 'sidechain', text: ['OPEN LATE'], size: [640, 360] };

async function openScene(studio, scene, ...files) {
    const before = await studio.page.locator('#passages textarea').first().elementHandle();
    await studio.drop(['scene.json', typeof scene === 'string' ? scene : JSON.stringify(scene)], ...files);
    await studio.visit.until((field) => field.value !== 'Your words', before);
    await studio.settled();
}

async function studioWith(t, scene, options) {
    const studio = await Studio.open(t, browser, await staticSite(t), options);
    if (scene) await openScene(studio, scene);
    return studio;
}

test('editing', async (t) => {
    const studio = await studioWith(t, { ...late, duration: 30 });
    const { page, visit } = studio;
    // They would be drawn once the clock is stepped, and cost more than all the rest.
    await visit.run(() => document.querySelectorAll('.thumbnail').forEach((thumbnail) => thumbnail.remove()));

    await t.test('a dragged slider plays on, and is one step to undo', async () => {
        await studio.scrubTo(2);
        const times = [];
        const step = async () => {
            await visit.run(() => window.step(2, 0.05));
            times.push(await studio.time());
        };
        await studio.drag(studio.find('slider', 'Kick depth'), [0.1, 0.5], [20, 0, step], [40, 0, step], [60, 0, step]);
        await step();
        assert.ok(times[0] >= 2 && times.every((time, n) => n === 0 || time > times[n - 1]), `${times}`);
        assertNear(times.at(-1), 2.3, 0.11);
        await studio.click('Pause');
        const { params } = await studio.scene();
        assert.ok(params.kick_depth > 0.1 && params.kick_depth < 0.9);

        await page.keyboard.press('Control+z');
        assert.equal((await studio.scene()).params, undefined);
        await page.keyboard.press('Control+Shift+z');
        assert.deepEqual((await studio.scene()).params, params);
        await studio.click('Reset Kick depth');
        assert.equal(await studio.find('textbox', 'Kick depth').inputValue(), '0.55');
    });

    await t.test('a far scrub gives way to the next, and shows what playing there would', async () => {
        await studio.scrubTo(4);
        const played = await studio.picture();
        const wasOnItsWay = await visit.run(async () => {
            const scrubber = document.querySelector('#scrubber');
            scrubber.value = 30;
            scrubber.dispatchEvent(new Event('input'));
            await new Promise((resolve) => setTimeout(resolve));
            return document.querySelector('#frame').ariaBusy;
        });
        assert.equal(wasOnItsWay, 'true', 'the page has a turn before the seek is over');
        await studio.scrubTo(4);
        assert.ok(played.equals(await studio.picture()));
    });

    await t.test('the box moves with the pointer and the keys, and stays in the frame', async () => {
        const frame = await page.locator('#frame').boundingBox();
        await studio.drag(page.locator('[data-handle=se]'), [0.5, 0.5], [-0.4 * frame.width, -0.24 * frame.height]);
        assertNear((await studio.scene()).params.box, [0.1, 0.22, 0.4, 0.3], 0.004);
        await studio.drag(page.locator('#box'), [0.5, 0.5], [-frame.width / 3, 0.6 * frame.height]);
        await page.locator('#box').press('ArrowRight');
        assertNear((await studio.scene()).params.box, [0.01, 0.7, 0.4, 0.3], 0.004);
    });

    await t.test('a typed value is read as people write it, or refused', async () => {
        await studio.type('Kick depth', '0,5 em');
        await studio.type('Accent', '00ff88');
        await studio.type('Kick depth', '99');
        assert.match(await studio.mistake(), /^Kick depth: “99”.* 0\.02 to 1\.5 em/);
        await studio.type('Passage 1', 'a'.repeat(20_001));
        assert.match(await studio.mistake(), /20,?000/);
        const { params, text } = await studio.scene();
        assert.deepEqual([params.kick_depth, params.accent, text], [0.5, '#00ff88', late.text]);
    });

    await t.test('a gesture is recorded, and the program replays it', async () => {
        await studio.click('9:16');
        await studio.click('Record my own');
        await visit.until(() => document.activeElement.id === 'live');
        const { x, y, width, height } = await page.locator('#live').boundingBox();
        for (const across of [0.2, 0.5, 0.8]) {
            await page.mouse.move(x + across * width, y + height / 4);
            await visit.run(() => window.step(3, 0.1));
        }
        await page.keyboard.press('Escape');
        const scene = await studio.scene();
        assert.deepEqual(scene.size, [360, 640]);
        assert.equal(scene.duration, 30, 'the length that the user gave stays');
        assertNear(scene.pointer.at(-1).t, 0.7, 0.21);
        const file = join(studio.folder, 'take.json');
        writeFileSync(file, JSON.stringify({ ...scene, duration: 0.8 }));
        const { stdout } = ask('render', file, '--size', '18x32', '-o', '/dev/null', '--readings', '-');
        assertNear(JSON.parse(stdout.trim().split('\n').at(-1)).pointer, [0.8, 0.25], 0.01);

        await visit.run(() => window.step(7, 0.1));
        assertNear(await studio.time(), 0.55, 0.11);
        await studio.scrubTo(29.8);
        await visit.run(() => window.step(6, 0.1));
        assert.equal(await studio.time(), 0, 'it begins again at its end');

        await studio.click('Auto');
        const { pointer, events, duration } = await studio.scene();
        assert.deepEqual([pointer, events, duration], [undefined, undefined, 30]);
    });
    await studio.assertClean();
});

test('keeping and taking away', async (t) => {
    const studio = await studioWith(t, undefined, { reducedMotion: 'reduce' });
    const { page } = studio;
    const spelt = `\ufeff// As a person writes it.\r\n{"effect": "sidechain", "text": "OPEN <b>", "size": "640x360",
        "font": "fonts/brand.ttf", "seed": "7", "params": {"kick-depth": "0.5", "hud": "off", "box": "0.1,0.2,0.8,0.6"}}`;
    await openScene(studio, spelt, ['brand.ttf', font]);
    const params = { kick_depth: 0.5, hud: false, box: [0.1, 0.2, 0.8, 0.6] };
    const scene = { ...late, text: ['OPEN <b>'], font: 'brand.ttf', seed: 7, params };
    assert.deepEqual(await studio.scene(), scene);
    await studio.type('Passage 1', 'OPEN LATE');
    scene.text = late.text;
    const picture = await studio.picture();

    await t.test('a reload loses nothing', async () => {
        const time = await studio.time();
        await studio.reload();
        assert.deepEqual([await studio.scene(), await studio.time()], [scene, time]);
        assert.ok(picture.equals(await studio.picture()));
        await studio.click('Undo');
        assert.deepEqual((await studio.scene()).text, ['OPEN <b>']);
        await studio.click('Redo');
    });

    await t.test('a saved scene opens as it was', async () => {
        const file = await studio.saved(() => page.keyboard.press('Control+s'));
        await studio.click('New scene');
        await openScene(studio, readFileSync(file, 'utf8'));
        await page.getByRole('button', { name: /^Use the one from/ }).click();
        assert.deepEqual([basename(file), await studio.scene()], ['open-late.json', scene]);
        assert.ok(picture.equals(await studio.picture()));
    });

    await t.test('a link holds the scene and its small files', async () => {
        const link = await studio.inExport('Link', async (pane) => {
            await studio.visit.until(() => document.querySelector('#link').value);
            return pane.getByRole('textbox').inputValue();
        });
        const other = await Studio.open(t, browser, link, { reducedMotion: 'reduce' });
        assert.deepEqual(await other.scene(), scene);
        assert.ok(picture.equals(await other.picture()));

        await other.page.goto(link.slice(0, -20));
        assert.match(await other.mistake(), /link is damaged/);
        assert.deepEqual(await other.scene(), scene);
    });

    await t.test('with no server there is a picture, a page, and the command for a video', async () => {
        const png = await studio.inExport('Picture', () => studio.saved(() => studio.click('Save PNG')));
        assert.equal(decode(png).length, 640 * 360 * 4);
        assertReads(readFileSync(png), 'OPEN LATE');

        const html = await studio.inExport('Web page', () => studio.saved(() => studio.click('Save page')));
        const visit = await Visit.to(t, browser, pathToFileURL(html).href, { reducedMotion: 'reduce' });
        assertReads(await visit.picture(), 'OPEN LATE');
        await visit.assertClean();

        const command = await studio.inExport('Command', (pane) => pane.getByRole('textbox').inputValue());
        assert.match(command, /^wordmatter render sidechain 'OPEN LATE' [^]*--font brand\.ttf[^]*-o open-late\.mp4$/);
    });

    await t.test('a bad file gets a message, and leaves the scene as it was', async () => {
        const files = [
            ['broken.json', '{"effect": ', /^broken\.json.*broken JSON/],
            ['list.json', '[]', /^list\.json: a scene must be a JSON object/],
            ['range.json', JSON.stringify({ ...late, params: { kick_depth: -2 } }), /^range\.json: .*out of range/],
            ['talk.srt', 'words', /^talk\.srt: it has no times/],
            ['clip.mp4', 'words', /^clip\.mp4: not an MP4, MOV, WebM or MKV video/],
            ['font.ttf', 'words', /^font\.ttf: not a TTF/],
            ['logo.png', 'words', /^logo\.png: not a picture/],
            ['track.wav', 'words', /^track\.wav: /],
            ['<img src=x>.pdf', 'words', /^<img src=x>\.pdf: use a PNG/],
        ];
        for (const [name, content, cause] of files) {
            await studio.drop([name, content]);
            assert.match(await studio.mistake(), cause);
        }
        assert.deepEqual(await studio.scene(), scene);
    });

    await t.test('the snippet plays in a page, with its words as text', async () => {
        await studio.click('Remove brand.ttf');
        await studio.type('Passage 1', '<b> & "co"');
        const snippet = await studio.inExport('Embed', (pane) => pane.getByRole('textbox').inputValue());
        const [face] = /[\w-]+\.woff2/.exec(snippet);
        const visit = await Visit.of(t, browser, snippet, { head: '', files: { [`/${face}`]: font } });
        const { text, seed, params: set } = await visit.run(() => el.scene);
        assert.deepEqual([text, +seed, +set.kick_depth], [['<b> & "co"'], 7, 0.5]);
        await visit.until(() => [...document.fonts].some(({ status }) => status === 'loaded'));
    });

    await t.test('a logo takes the place of the words', async () => {
        const words = await studio.picture();
        await studio.drop(['mark.svg', logo]);
        await studio.find('button', 'Remove mark.svg').waitFor();
        assert.equal((await studio.scene()).image, 'mark.svg');
        assert.ok(!words.equals(await studio.picture()));
    });
    await studio.assertClean();
});

test('every parameter has a control, every preset a picture, and nothing overflows or fails axe-core', async (t) => {
    const studio = await studioWith(t);
    const { page, visit } = studio;

    await t.test('the keyboard reaches each part', async () => {
        await studio.find('button', 'New scene').focus();
        const reached = new Set();
        for (let presses = 0; presses < 50; presses++) {
            await page.keyboard.press('Tab');
            reached.add(await visit.run(() => document.activeElement.closest('[id]:not(textarea)').id));
        }
        const parts = ['export', 'passages', 'look', 'box', 'presets', 'play', 'record', 'scrubber', 'groups'];
        assert.deepEqual(
            parts.filter((part) => !reached.has(part)),
            [],
        );
        await studio.find('slider', 'Speed').press('Shift+ArrowRight');
        assert.ok((await studio.scene()).speed > 1);
        await studio.click('Undo');
    });

    for (const [n, effect] of effects.entries()) {
        if (n > 0) await visit.run((name) => document.querySelector(`#effects [value=${name}]`).click(), effect);
        await studio.settled();
        const { params: described, presets } = JSON.parse(ask('describe', effect, '--json').stdout);
        const params = described.filter(({ group }) => group !== 'Captions'); // which only captions have
        const all = (selector, key) =>
            page.locator(selector).evaluateAll((found, name) => found.map((each) => each.getAttribute(name)), key);
        const controls = await all('.control', 'data-name');
        assert.deepEqual(
            params.filter(({ name }) => controls.filter((other) => other === name).length !== 1),
            [],
        );
        const shown = await page
            .locator('#groups .control')
            .evaluateAll((found) =>
                found.map((each) => [
                    each.dataset.name,
                    each.textContent,
                    each.closest('details').querySelector('summary').textContent,
                ]),
            );
        for (const { name, label, group } of params) {
            const [, text, title] = shown.find(([other]) => other === name);
            assert.ok(text.includes(label), `${name} is called ${label}`);
            assert.ok(title.startsWith(group) || title.startsWith('Essentials'), `${name} is under ${group}`);
        }
        assert.deepEqual(await all('#presets input', 'value'), ['', ...presets]);
    }
    await studio.chooseLook('Effects', 'Bounce');
    await visit.until(
        () => (
            window.step(),
            [...document.querySelectorAll('#sources .thumbnail img')].every((each) => each.naturalWidth)
        ),
    );
    assertReads(
        await visit.bytesOf(() => fetch(document.querySelector('#look img').src).then((png) => png.blob())),
        'Your words',
    );

    await studio.click('Transparent');
    await visit.run(() => document.querySelectorAll('details').forEach((group) => (group.open = true)));
    await visit.run(axe.source);
    const audit = async (what) => {
        const { violations } = await visit.run(() =>
            window.axe.run(document.querySelector('dialog[open]') ?? document, { resultTypes: ['violations'] }),
        );
        assert.deepEqual(
            violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${what}: ${id}: ${html}`)),
            [],
        );
        const overflowing = await visit.run(() =>
            [...document.querySelectorAll('html, header, section, #controls, #transport, dialog, .pane')]
                .filter(
                    (part) =>
                        part.scrollWidth > part.clientWidth ||
                        (part.matches('html') && part.scrollHeight > innerHeight),
                )
                .map((part) => part.id || part.tagName),
        );
        assert.deepEqual(overflowing, [], what);
    };
    for (const [viewport, tabs] of [
        [{ width: 1024, height: 640 }, ['Video', 'Picture', 'Web page', 'Embed']],
        [{ width: 768, height: 1024 }, ['Video', 'Link', 'Scene file', 'Command']],
    ]) {
        await page.setViewportSize(viewport);
        await audit(`at ${viewport.width}`);
        await visit.run(() => document.querySelectorAll('details').forEach((group, n) => (group.open = n === 0)));
        for (const tab of tabs) await studio.inExport(tab, () => audit(`${tab} at ${viewport.width}`));
    }
    await studio.assertClean();
});
