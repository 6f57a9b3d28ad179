// A mistake leaves the real text in view and fires one error, in the command line's words.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { ask, assertReads, launch, root, Visit } from './harness.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const open = (t, files) => Visit.of(t, browser, '', { files, ready: 0 });

async function refusal(visit, attributes) {
    await visit.page.waitForLoadState();
    await visit.run((html) => {
        window.heard.length = 0;
        document.body.innerHTML = html;
    }, `<h1><word-matter ${attributes}>Harbour</word-matter></h1>`);
    await visit.until(() => window.heard?.length > 0);
    await visit.settle();
    const heard = await visit.run(() => window.heard);
    assert.deepEqual(
        heard.map(({ type }) => type),
        ['error'],
    );
    assert.ok(
        await visit.run(() =>
            el.shadowRoot.querySelector('slot').parentElement.checkVisibility({ opacityProperty: true }),
        ),
    );
    return heard[0].message;
}

test("a wrong attribute gets the command line's words", async (t) => {
    const mistakes = {
        'effect="termal"': ['termal'],
        'effect="thermal" halflife="2"': ['thermal', '--set', 'halflife=2'],
        'effect="thermal" half-life="-2"': ['thermal', '--set', 'half_life=-2'],
        'effect="thermal" half-life="NaN"': ['thermal', '--set', 'half_life=NaN'],
        'effect="thermal" accent="redd"': ['thermal', '--set', 'accent=redd'],
        'effect="thermal" preset="papr"': ['thermal', '--preset', 'papr'],
        'effect="thermal" pointer="asist"': ['thermal', '--pointer', 'asist'],
        'effect="thermal" speed="1e9"': ['thermal', '--speed', '1e9'],
        'effect="dissolution" particles="5000000"': ['dissolution', '--set', 'particles=5000000'],
    };
    const visit = await open(t);
    for (const [attributes, words] of Object.entries(mistakes)) {
        const message = await refusal(visit, attributes);
        assert.equal(`wordmatter: ${message}\n`, ask('render', ...words, '-o', '/dev/null').stderr);
    }
    assert.match(await refusal(visit, 'device="gpu"'), /"gpu".*auto, cpu or gl/);
});

test('a bad scene or a failed fetch names the file and the cause', async (t) => {
    const scenes = [
        [null, /^scene.json: cannot read: 404/],
        ['{\n"effect": "thermal",\n"seed": 1 2}', /^scene.json:3: broken JSON/],
        ['[]', /^scene.json: a scene must be a JSON object/],
        [Buffer.from('{"text": "café"}', 'latin1'), /^scene.json: .*save as UTF-8$/],
        ['{"effect": "thermal", "durration": 2}', /^scene.json: .*did you mean "duration"/],
        ['{"effect": "thermal", "params": 7}', /^scene.json: params/],
        [
            `{"effect": "thermal", "text": ${'['.repeat(40)}${']'.repeat(40)}}`,
            /^scene.json: nested deeper than the limit of 16$/,
        ],
        ['{"effect": "thermal", "font": "gone.ttf"}', /^gone.ttf: cannot read: 404/],
        ['{"effect": "thermal", "font": "damaged.ttf"}', /^damaged.ttf: .*damaged/],
        ['{"effect": "thermal", "background": "damaged.png"}', /^damaged.png: not a picture/],
        [' '.repeat(65 << 20), /^scene.json: .*64 MB$/],
    ];
    const files = {};
    for (const [n, [scene]] of scenes.entries()) {
        Object.assign(files, { [`/${n}/scene.json`]: scene, [`/${n}/damaged.ttf`]: 'no', [`/${n}/damaged.png`]: 'no' });
    }
    const visit = await open(t, files);
    for (const [n, [, words]] of scenes.entries()) assert.match(await refusal(visit, `src="${n}/scene.json"`), words);
    const withoutModule = await open(t, { '/wordmatter.wasm': null });
    assert.match(await refusal(withoutModule, ''), /^wordmatter.wasm: cannot read: 404/);
});

test('a module that is cut short, changed or something else is named', async (t) => {
    const whole = readFileSync(join(root, 'web/dist/wordmatter.wasm'));
    const changed = Buffer.from(whole);
    changed[whole.length - 5000] ^= 1;
    for (const file of [whole.subarray(0, 99_999), changed, '<!doctype html>']) {
        const visit = await open(t, { '/wordmatter.wasm': file });
        assert.match(await refusal(visit, ''), /^wordmatter.wasm: .*damaged/);
    }
});

test('mending the mistake brings the effect, and a new one brings the text back', async (t) => {
    const visit = await open(t);
    await refusal(visit, 'effect="thermal" half-life="-2" id="a" class="b" data-c="d" aria-live="off" onclick=""');
    assertReads(await visit.picture(), 'Harbour');
    await visit.run(() => ((window.heard.length = 0), el.setAttribute('half-life', '2')));
    await visit.ready();

    await visit.run(() => (el.text = 'x'.repeat(20001)));
    await visit.until(() => window.heard.at(-1).type === 'error');
    assert.match((await visit.heard('error'))[0].message, /20000 characters/);
    assert.deepEqual([await visit.readings(), await visit.pixel(0.5, 0.5)], [null, [0, 0, 0, 0]]);
    assert.deepEqual(visit.faults, []);
});
