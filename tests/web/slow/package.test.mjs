// The npm package, installed into a new Vite and React project outside the checkout.
import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { assertReads, effects, launch, root, scratchFolder, Visit } from '../harness.mjs';
import { install, pack, run, start } from '../projects.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** The page's word can be read, and the page has loaded no other effect than this one. */
async function assertShows(visit, effect) {
    assertReads(await visit.picture(), 'HARBOUR');
    await visit.assertClean();
    const names = await visit.run(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const loaded = effects.filter((each) => names.some((name) => name.includes(`wordmatter-${each}`)));
    assert.deepEqual(loaded, [effect], visit.page.url());
}

async function assertPlays(t, source) {
    const project = scratchFolder(t);
    cpSync(join(root, 'tests/web/slow/react-app'), project, { recursive: true });
    const said = install(project, source);
    const installed = join(project, 'node_modules/wordmatter');
    assert.ok(existsSync(join(installed, 'web/dist/custom-elements.json')) && !existsSync(join(installed, 'src')));
    run(project, 'node_modules/.bin/tsc');
    run(project, 'node_modules/.bin/vite', 'build');

    for (const server of ['dev', 'preview']) {
        const address = await start(t, project, 'node_modules/.bin/vite', server, '--host', '127.0.0.1', '--port', '0');
        const visit = await Visit.to(t, browser, address);
        assert.equal(await visit.run(() => (window.step(3), window.waiting.size)), 1);
        await visit.until(() => document.querySelector('output').textContent === 'passage 0');
        assert.equal((await visit.readings()).particles, 9000);
        await assertShows(visit, 'dissolution');
        await assertShows(await Visit.to(t, browser, address, { path: '?effect' }), 'balloon');
        await assertShows(await Visit.to(t, browser, address, { path: '?template' }), 'bounce');
    }
    return said;
}

test('from the packed tarball', async (t) => {
    assert.doesNotMatch(await assertPlays(t, pack(t)), /^> wordmatter/m, 'installing it runs no script');
});

// It builds the module anew, as a user's install does.
test('from a git URL', async (t) => {
    const repository = scratchFolder(t);
    for (const file of run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
        if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
    }
    run(repository, 'git', 'init');
    run(repository, 'git', 'add', '.');
    run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--message', 'Copy');
    await assertPlays(t, `git+${pathToFileURL(repository)}`);
});
