// The core and the effects' modules: which are fetched, and what a page is told when one is amiss.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { ask, effects, launch, root, Visit } from './harness.mjs';

const browser = await launch();
after(() => browser.close());

const built = (file) => readFileSync(join(root, 'web/dist', file));
const element = (effect) => `<word-matter effect="${effect}" style="height: 60px">Go</word-matter>`;

function fetched(visit) {
    const names = () => performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname.slice(1));
    return visit.run(names).then((found) => found.filter((name) => name.startsWith('wordmatter')).sort());
}

async function refusal(t, effect, options) {
    const visit = await Visit.of(t, browser, element(effect), { ...options, ready: 0 });
    await visit.until(() => window.heard?.some(({ type }) => type === 'error'));
    return [(await visit.heard('error'))[0].message, visit];
}

test('a page fetches only the effects that it uses, and each once', async (t) => {
    const visit = await Visit.of(t, browser, element('thermal') + element('thermal'), { ready: 2 });
    assert.deepEqual(await fetched(visit), ['wordmatter-thermal.wasm', 'wordmatter.js', 'wordmatter.wasm']);

    await visit.run(() => (el.effect = 'vortex'));
    await visit.until(() => 'pattern' in el.readings);
    const withVortex = ['wordmatter-thermal.wasm', 'wordmatter-vortex.wasm', 'wordmatter.js', 'wordmatter.wasm'];
    assert.deepEqual(await fetched(visit), withVortex);
    await visit.assertClean();
});

test('every effect is known without its module', async (t) => {
    const [message, visit] = await refusal(t, 'thermel');
    assert.match(message, /"thermal"/);
    assert.deepEqual(await fetched(visit), ['wordmatter.js', 'wordmatter.wasm']);

    const namesIn = (params) => params.map(({ name }) => name);
    const catalogue = JSON.parse(built('effects.json'));
    assert.deepEqual(namesIn(catalogue), effects);
    for (const { name, params, preset_docs: presets } of catalogue) {
        const described = JSON.parse(ask('describe', name, '--json').stdout);
        assert.deepEqual([namesIn(params), Object.keys(presets)], [namesIn(described.params), described.presets]);
    }
});

test('a missing module is named, and is asked for again once something changes', async (t) => {
    let isThere = false;
    const files = { '/wordmatter-thermal.wasm': (usual) => (isThere ? usual() : null) };
    const [message, visit] = await refusal(t, 'thermal', { files });
    assert.match(message, /^wordmatter-thermal\.wasm: cannot read: 404/);
    isThere = true;
    await visit.run(() => ((window.heard.length = 0), (el.seed = 2)));
    await visit.ready();
});

test("a module that is not this build's is named, and never runs", async (t) => {
    const [message] = await refusal(t, 'thermal', {
        files: { '/wordmatter-thermal.wasm': built('wordmatter-vapor.wasm') },
    });
    assert.match(message, /^wordmatter-thermal\.wasm: .*not the one that came with wordmatter\.js/);
});

test('a policy that forbids WebAssembly is not taken for a damaged file', async (t) => {
    const [message] = await refusal(t, 'thermal', { headers: { 'content-security-policy': "script-src 'self'" } });
    assert.match(message, /^WebAssembly with SIMD cannot run on this page/);
});

test("a server need not know WebAssembly's type", async (t) => {
    const visit = await Visit.of(t, browser, element('thermal'), { types: { '.wasm': 'text/plain' } });
    await visit.assertClean();
});
