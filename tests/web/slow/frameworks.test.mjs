// The examples for React, Vue, Svelte and a server, each installed, built and started as its reader would.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { assertReads, launch, root, scratchFolder, Visit } from '../harness.mjs';
import { decoded, inkIn } from '../ink.mjs';
import { install, pack, run, start } from '../projects.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const tarball = pack({ after });
const viewport = { width: 700, height: 600 };

function started(t, example, ...words) {
    const project = scratchFolder(t);
    cpSync(join(root, 'examples', example), project, {
        recursive: true,
        filter: (path) => !/node_modules$/.test(path),
    });
    install(project, tarball);
    run(project, 'npm', 'run', 'build');
    return start(t, project, 'npm', 'start', '--', ...words);
}

async function assertShowsName(visit, name) {
    await visit.settle();
    await visit.run(() => [document.getElementById('name')].forEach((one) => one.seek(one.time + 2)));
    assertReads(await visit.picture(1), name);
}

for (const example of ['react', 'vue', 'svelte']) {
    test(example, async (t) => {
        const address = await started(t, example, '--host', '127.0.0.1', '--port', '0');
        const visit = await Visit.to(t, browser, address, { ready: 2, viewport });
        await visit.until(() => document.querySelector('output').textContent === 'Drawn on cpu');
        assert.equal(inkIn(decoded(await visit.picture(1))).count, 0, 'an empty name shows nothing');
        await visit.page.getByLabel('Your name').fill('HARBOUR');
        await assertShowsName(visit, 'HARBOUR');

        const intro = () => visit.run(() => document.getElementById('name').params.intro);
        assert.equal(await intro(), 'false');
        await visit.page.getByLabel('Warm up').check();
        assert.equal(await intro(), 'true');
        assert.deepEqual(await visit.run(() => [el.inline, el.text]), [true, ['awake']]);
        await visit.assertClean();
    });
}

test('server-rendered', async (t) => {
    const address = await started(t, 'server-rendered');
    const options = { path: '?name=HARBOUR', viewport };
    const plain = await Visit.to(t, browser, address, { ...options, ready: 0, javaScriptEnabled: false });
    await plain.page.waitForLoadState();
    const reserved = await plain.page.locator('#name').boundingBox();
    assert.equal(await plain.page.locator('#name').innerText(), 'HARBOUR');

    // React reports markup that does not match in the console, which would be a fault.
    const visit = await Visit.to(t, browser, address, { ...options, ready: 2 });
    assert.deepEqual(await visit.page.locator('#name').boundingBox(), reserved);
    await assertShowsName(visit, 'HARBOUR');
    await visit.page.getByLabel('Your name').fill('WINTER');
    await assertShowsName(visit, 'WINTER');
    await visit.assertClean();
});
