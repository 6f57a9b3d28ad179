// `wordmatter page`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import {
    ask,
    assertReads,
    someEffects,
    elementFiles,
    launch,
    program,
    root,
    scratchFolder,
    Visit,
} from './harness.mjs';
import { decoded, inkIn } from './ink.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function pageOf(t, ...words) {
    const file = join(scratchFolder(t), 'a page.html');
    const { status, stderr } = ask('page', ...words, '-o', file);
    assert.equal(status, 0, stderr);
    const options = { offline: true, reducedMotion: 'reduce', viewport: { width: 1000, height: 560 } };
    const visit = await Visit.to(t, browser, pathToFileURL(file).href, options);
    await visit.run(() => document.fonts.ready);
    await visit.settle();
    return visit;
}

for (const effect of someEffects) {
    test(`a page of ${effect} works from disk, with its font inside`, async (t) => {
        const visit = await pageOf(t, effect, 'HARBOUR');
        assertReads(await visit.picture(), 'HARBOUR');
        assert.ok(
            await visit.run(() =>
                [...document.fonts].some(({ family, status }) => family === 'wordmatter' && status === 'loaded'),
            ),
        );
        await visit.assertClean();
    });
}

test('a page keeps its flags and its picture, and markup in its text stays text', async (t) => {
    const wall = join(scratchFolder(t), 'wall.png');
    ask('render', 'thermal', '--background', '#204060', '--size', '16x16', '--at', '0', '-o', wall);
    const text = ['</title></script><b>"a"  &amp;', 'two\nlines'];
    const visit = await pageOf(
        t,
        'thermal',
        ...text,
        '--background',
        wall,
        '--font',
        'DejaVu Serif Bold',
        '--set',
        'hidden_text=</script>',
    );
    assert.deepEqual(await visit.run(() => [el.text, el.params, document.querySelector('b')]), [
        text,
        { hidden_text: '</script>' },
        null,
    ]);
    assert.deepEqual(await visit.pixel(0.01, 0.01), [32, 64, 96, 255]);
    await visit.assertClean();
});

test('a page holds its logo, whatever the file is called, and its sound', async (t) => {
    const [logo, sound] = ['logo', 'tone.wav'].map((name) => join(scratchFolder(t), name));
    writeFileSync(
        logo,
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="3" fill="none" stroke="red" stroke-width="2"/></svg>',
    );
    assert.equal(spawnSync('ffmpeg', ['-f', 'lavfi', '-i', 'sine=duration=2.5', sound]).status, 0);
    const flags = ['--image', logo, '--audio', sound, '--background', 'transparent', '--set', 'box=0,0,1,1'];
    const visit = await pageOf(t, 'thermal', ...flags);
    const alphas = [await visit.pixel(0.5, 0.5), await visit.pixel(0.5, 0.15), await visit.pixel(0.1, 0.5)];
    assert.deepEqual(
        alphas.map((pixel) => pixel[3] > 128),
        [false, true, false],
        'a ring',
    );
    assert.deepEqual(await visit.run(() => [document.title, el.sound]), ['Logo', true]);
    await visit.run(() => (el.motion = 'always'));
    await visit.until(() => Math.abs(el.length - 2.5) < 0.05);
    await visit.assertClean();
});

test("a page keeps each passage's own times", async (t) => {
    const scene = join(scratchFolder(t), 'scene.json');
    const text = [
        { text: '"One" & </script>', hold: 1 },
        { text: 'Two', hold: 5 },
    ];
    writeFileSync(scene, JSON.stringify({ effect: 'thermal', text, in: 0.5, out: 0.5 }));
    const visit = await pageOf(t, scene);
    assert.deepEqual(await visit.run(() => el.scene.text), text);
    await visit.assertClean();
});

test("a transparent page is legible on the browser's white, and a scene with no text plays its sample", async (t) => {
    const visit = await pageOf(t, 'bounce', '--out-effect', 'bounce', '--background', 'transparent');
    assert.ok(inkIn(decoded(await visit.picture())).count > 5000);
});

test('with no module, it says how to build one and writes nothing', (t) => {
    const folder = scratchFolder(t);
    copyFileSync(program, join(folder, 'wordmatter'));
    const page = () =>
        spawnSync('./wordmatter', ['page', 'thermal', '-o', 'out.html'], { cwd: folder, encoding: 'utf8' });
    const { status, stderr } = page();
    assert.equal(status, 1);
    assert.match(stderr, /^wordmatter: .*scripts\/build web.*\n$/);
    assert.deepEqual(readdirSync(folder), ['wordmatter']);

    for (const name of elementFiles) copyFileSync(join(root, 'web/dist', name), join(folder, name));
    assert.equal(page().status, 0);
});
