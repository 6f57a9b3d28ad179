// Scene files as people really save and name them, in the element and in the studio.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { ask, launch, root, scratchFolder, Visit } from './harness.mjs';
import { staticSite, Studio } from './studio.mjs';

const browser = await launch();
after(() => browser.close());

const font = readFileSync(join(root, 'build/fonts/anton/Anton_400Regular.ttf'));
const scene = {
    version: 1,
    effect: 'sidechain',
    text: ['Café // "ouvert"'],
    size: [320, 180],
    font: 'Été #2 100%.ttf',
};
const clean = JSON.stringify(scene, null, 2);
const savings = {
    'a mark.json': `\ufeff${clean}`,
    'fenêtres.json': `${clean}\n\n\n`.replaceAll('\n', '\r\n'),
    'take #2.json': `// "one\r/* two\n * // */${clean.replace(',\n', ', // three */\n')}\n// four`,
};
const inUtf16 = (text) => Buffer.from(text, 'utf16le');
const encodings = {
    'é 1252.json': Buffer.from(clean, 'latin1'),
    'little.json': inUtf16(`\ufeff${clean}`),
    'big.json': inUtf16(`\ufeff${clean}`).swap16(),
    'unmarked.json': inUtf16('{"effect": "thermal"}'),
};

// Without the line, which only the command line gives.
function refusalOf(t, name) {
    const folder = scratchFolder(t);
    writeFileSync(join(folder, name), encodings[name]);
    const { stderr } = ask('render', join(folder, name), '-o', '/dev/null');
    assert.match(stderr, /save as UTF-8/);
    return stderr
        .trim()
        .replace(`wordmatter: ${folder}/`, '')
        .replace(/ line \d+:/, '');
}

test('in the element', async (t) => {
    const all = Object.entries({ 'clean.json': clean, [scene.font]: font, ...savings, ...encodings });
    const files = Object.fromEntries(all.map(([name, content]) => [`/a%20b/${encodeURIComponent(name)}`, content]));
    const visit = await Visit.of(t, browser, '', { files, ready: 0, viewport: { width: 320, height: 200 } });
    const outcomeOf = (name) =>
        visit.run(async (src) => {
            document.body.innerHTML = `<word-matter paused src="a b/${src}"></word-matter>`;
            const { type, detail } = await new Promise((resolve) => {
                for (const each of ['ready', 'error']) el.addEventListener(each, resolve);
            });
            return type === 'error' ? detail.message : [el.text, (await (await el.snapshot()).bytes()).toBase64()];
        }, name);

    await visit.page.waitForLoadState();
    const expected = await outcomeOf('clean.json');
    assert.deepEqual(expected[0], scene.text);
    for (const name of Object.keys(savings)) assert.deepEqual(await outcomeOf(name), expected, name);
    for (const name of Object.keys(encodings)) assert.equal(await outcomeOf(name), refusalOf(t, name));
    assert.deepEqual(visit.faults, []);
});

test('in the studio', async (t) => {
    const studio = await Studio.open(t, browser, await staticSite(t), { reducedMotion: 'reduce' });
    const shows = (words) =>
        studio.visit.until((is) => document.querySelector('#passages textarea').value === is, words);
    // macOS gives a name's accents apart from their letters.
    const fontFile = { name: scene.font.normalize('NFD'), mimeType: 'font/ttf', buffer: font };

    for (const [n, [name, content]] of Object.entries(savings).entries()) {
        if (n === 0) {
            const [chooser] = await Promise.all([studio.page.waitForEvent('filechooser'), studio.page.click('#open')]);
            await chooser.setFiles([{ name, mimeType: 'application/json', buffer: Buffer.from(content) }, fontFile]);
        } else {
            await studio.type('Passage 1', 'x');
            await studio.drop([name, content]);
        }
        await shows(scene.text[0]);
        assert.deepEqual(await studio.scene(), scene, name);
    }
    for (const [name, content] of Object.entries(encodings)) {
        await studio.drop([name, content]);
        assert.equal(await studio.mistake(), refusalOf(t, name));
    }
    await studio.assertClean();
});
