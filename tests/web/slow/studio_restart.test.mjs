// The work that the studio keeps when its command is stopped and started again.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { launch, root, scratchFolder } from '../harness.mjs';
import { privateLogo } from '../private_files.mjs';
import { decode, startServer, Studio } from '../studio.mjs';

const browser = await launch();
after(() => browser.close());

const font = readFileSync(join(root, 'build/fonts/anton/Anton_400Regular.ttf'));
const small = { version: 1, effect: 'thermal', size: [64, 36] };
const still = { reducedMotion: 'reduce' };

async function holdPort(t, port = 0) {
    const holder = createServer().listen(port, '127.0.0.1');
    await once(holder, 'listening');
    t.after(() => holder.close());
    return holder;
}

// Gives a function that starts one user's studio, as if that had last run on a port that no other test uses.
async function user(t) {
    const env = { XDG_CONFIG_HOME: scratchFolder(t), XDG_STATE_HOME: scratchFolder(t) };
    const holder = await holdPort(t);
    mkdirSync(join(env.XDG_STATE_HOME, 'wordmatter'));
    writeFileSync(join(env.XDG_STATE_HOME, 'wordmatter/studio-port'), `${holder.address().port}`);
    await once(holder.close(), 'close');
    return (words = [], port = null) => startServer(t, words, env, port);
}

async function openScene(studio, scene, ...files) {
    await studio.drop(['scene.json', JSON.stringify({ ...small, ...scene })], ...files);
    await studio.visit.until((text) => document.querySelector('#passages textarea').value === text, scene.text);
    await studio.settled();
}

const wordsIn = async (studio) => (await studio.scene()).text[0];
const earlierIn = async (studio) =>
    (await studio.page.locator('#earlier option:enabled').allTextContents()).map((title) => title.split(' · ')[0]);

test('after a restart the work is there, and an open tab carries on', async (t) => {
    const start = await user(t);
    const first = await start();
    const studio = await Studio.open(t, browser, first.address, still);
    await openScene(studio, { text: 'BEFORE', font: 'brand.ttf' }, ['brand.ttf', font]);
    const exported = () => studio.inExport('Picture', () => studio.saved(() => studio.click('Save PNG')));
    await studio.scrubTo(2);
    const picture = decode(await exported());
    await first.stop();

    const second = await start();
    assert.equal(second.address, first.address);
    assert.ok(picture.equals(decode(await exported())));
    await second.stop();
    const third = await start();
    await studio.type('Passage 1', 'AFTER'); // which the server must measure, in a font that it has not been sent
    assert.equal(await studio.page.locator('#mistake').textContent(), '');

    const tab = await studio.tab(t, third.address);
    assert.deepEqual(await tab.scene(), await studio.scene());
    await t.test('a stale tab that closes last does not become the latest work', async () => {
        await tab.type('Passage 1', 'LATEST');
        await studio.reload();
        assert.equal(await wordsIn(studio), 'AFTER');
        assert.equal(await wordsIn(await studio.tab(t, third.address)), 'LATEST');
    });
});

test('where its port is taken, the work moves with the studio, for the same browser alone', async (t) => {
    const start = await user(t);
    const first = await start();
    const studio = await Studio.open(t, browser, first.address, still);
    const sent = studio.page.waitForResponse(/work\/file/);
    await openScene(studio, { text: 'MINE', image: 'mark.svg' }, ['mark.svg', readFileSync(privateLogo(t))]);
    await sent;
    await first.stop();
    await holdPort(t, new URL(first.base).port);

    const moved = await start();
    assert.notEqual(moved.base, first.base);
    const tab = await studio.tab(t, moved.address);
    assert.deepEqual(await tab.scene(), await studio.scene());
    assert.equal(await tab.page.locator('#mistake').textContent(), '');
    assert.equal(await wordsIn(await Studio.open(t, browser, moved.address, still)), 'Your words');
});

test('two studios run at once, and the work of each can be had from the other', async (t) => {
    const start = await user(t);
    const [one, two] = [await start(), await start()];
    const first = await Studio.open(t, browser, one.address, still);
    const second = await first.tab(t, two.address);
    for (const [studio, text] of [
        [first, 'ONE'],
        [second, 'TWO'],
    ]) {
        const sent = studio.page.waitForResponse((reply) => reply.request().postData()?.includes(text));
        await openScene(studio, { text });
        await sent;
    }
    await one.stop();
    await two.stop();

    const again = await start();
    assert.equal(again.address, two.address, 'the one that stopped last');
    const tab = await first.tab(t, again.address);
    assert.deepEqual([await wordsIn(tab), await earlierIn(tab)], ['TWO', ['ONE']]);
    await tab.find('combobox', 'Earlier work').selectOption({ index: 1 });
    assert.deepEqual([await wordsIn(tab), await earlierIn(tab)], ['ONE', ['TWO']]);
});

test('a scene file replaces no work, and work on it goes on until the file changes', async (t) => {
    const start = await user(t);
    const file = join(scratchFolder(t), 'late.json');
    writeFileSync(file, JSON.stringify({ ...small, text: 'FILE' }));
    let server = await start();
    const studio = await Studio.open(t, browser, server.address, still);
    await openScene(studio, { text: 'SAVED' });
    const restart = async () => {
        await server.stop();
        server = await start([file]);
        return studio.tab(t, server.address);
    };

    const opened = await restart();
    assert.deepEqual([await wordsIn(opened), await earlierIn(opened)], ['FILE', ['SAVED']]);
    await opened.type('Passage 1', 'EDITED');
    await studio.reload();
    assert.equal(await wordsIn(studio), 'SAVED');

    const resumed = await restart();
    assert.equal(await wordsIn(resumed), 'EDITED');
    await resumed.click('Undo');
    assert.equal(await wordsIn(resumed), 'FILE');
    await resumed.click('Redo');

    writeFileSync(file, JSON.stringify({ ...small, text: 'NEWER' }));
    const changed = await restart();
    assert.deepEqual([await wordsIn(changed), await earlierIn(changed)], ['NEWER', ['EDITED', 'SAVED']]);
});

test('work that the first release saved under a port opens there, with its history and files', async (t) => {
    const server = await startServer(t);
    const studio = await Studio.open(t, browser, server.address, still);
    await studio.page.goto(`${server.base}icon.svg`);
    await studio.visit.run(async (base64) => {
        const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        await done(indexedDB.deleteDatabase('wordmatter-studio'));
        const opening = indexedDB.open('wordmatter-studio', 1);
        opening.onupgradeneeded = () => {
            for (const store of ['work', 'files']) opening.result.createObjectStore(store, { keyPath: 'id' });
        };
        const database = await done(opening);
        const put = (store, record) => done(database.transaction(store, 'readwrite').objectStore(store).put(record));
        const asset = { id: '1-2-3', name: 'brand.ttf' };
        const draft = (text) => ({
            scene: { effect: 'thermal', text: [{ text }], size: [64, 36], params: {} },
            files: { font: asset },
        });
        await put('files', { ...asset, blob: new Blob([Uint8Array.fromBase64(base64)]), time: 1 });
        await put('work', {
            id: '4-5-6',
            time: 1,
            run: 'f00d',
            past: [draft('OLD')],
            present: draft('KEPT'),
            future: [],
        });
        localStorage.setItem('wordmatter.studio.token', '"f00d"');
        database.close();
    }, font.toString('base64'));

    const tab = await studio.tab(t, server.address);
    assert.deepEqual(await tab.scene(), { ...small, text: ['KEPT'], font: 'brand.ttf' });
    await tab.click('Undo');
    assert.equal(await wordsIn(tab), 'OLD');
    assert.equal(await tab.page.locator('#mistake').textContent(), '');
});
