// Any scene opens and is saved as the same performance, and no edit or file takes away what the user has.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';

import { ask, assertReads, launch, root, scratchFolder, serve, Visit } from '../harness.mjs';
import { privateLogo, privatePhoto, privateSound } from '../private_files.mjs';
import { decode, startServer, staticSite, Studio } from '../studio.mjs';

const browser = await launch();
after(() => browser.close());

const font = readFileSync(join(root, 'build/fonts/anton/Anton_400Regular.ttf'));
const small = { version: 1, effect: 'bounce', text: ['One'], size: [64, 36] };
const linkTo = (content) => `#scene=${deflateSync(JSON.stringify(content)).toString('base64url')}`;
const template = (name) =>
    JSON.parse(readFileSync(join(root, `templates/${name}.json`), 'utf8').replace(/^\/\/.*/, ''));

// It has most of the ways in which a top level reaches its layers.
const inheriting = {
    effect: 'bounce',
    text: 'Top',
    font: 'Anton',
    seed: '7',
    in: 0.8,
    hold: 1,
    out: '0.5',
    params: { ink: 'gold', 'line-height': 2, tilt: 90, box: '0.1,0.1,0.8,0.3' },
    set: { 'low.accent': 'red', tracking: 0.2 },
    events: [{ t: 0.9, beat: 1 }],
    layers: [
        {
            name: 'low',
            text: { spans: ['Lo', { text: 'w', size: 2 }] },
            at: 0.3,
            params: { box: [0.1, 0.6, 0.8, 0.3] },
        },
        { text: [], blend: 'add' },
        {
            text: { count: { from: 0, to: 9 } },
            animate: {
                scale: [
                    { t: 0, value: 0.2 },
                    { t: 2, value: '0.5', ease: 'ease-in' },
                ],
            },
        },
    ],
};
const handedDown = {
    text: 'Given',
    tagline: 'below',
    portrait: { rotation: 10 },
    hold: 1,
    animate: {
        move_x: [
            { t: 0.5, value: 0 },
            { t: 2, value: 0.2 },
        ],
    },
    layers: [{ effect: 'bounce', text: 'Replaced', at: 0.25 }],
};

test('a scene that is opened and saved renders the same frames', async (t) => {
    const studio = await Studio.alone(t, browser);
    const scenes = { inheriting, handedDown };
    for (const name of ['lower-third', 'countdown', 'quote', 'end-card', 'pill']) scenes[name] = template(name);
    for (const [name, scene] of Object.entries(scenes)) {
        await studio.openScene({ ...scene, size: [90, 160] });
        const frames = [{ ...scene, size: [90, 160] }, await studio.scene()].map((each) => {
            const file = join(studio.folder, 'scene.json');
            writeFileSync(file, JSON.stringify(each));
            const { status, stderr } = ask('render', file, '--at', '1', '--threads', '1', '-o', `${file}.png`);
            assert.equal(status, 0, stderr);
            return decode(`${file}.png`);
        });
        assert.ok(
            frames[0].some((level, at) => level !== frames[0][at % 4]),
            `${name} shows something`,
        );
        assert.ok(frames[0].equals(frames[1]), name);
    }
    await studio.assertClean();
});

test('a link to a filled template opens in a page of any name, and its page plays', async (t) => {
    const folder = join(root, 'web/dist/studio');
    const files = new Proxy(
        {},
        {
            has: () => true,
            get: (_, path) =>
                path === '/index.html' ? null : readFileSync(join(folder, path.replace('studio.html', 'index.html'))),
        },
    );
    const scene = { ...template('alert'), fields: { name: 'GRACE', title: 'NEW', colour: 'teal' } };
    const site = await serve(t, files);
    const visit = await Visit.to(t, browser, site, {
        path: `studio.html${linkTo({ scene, files: {} })}`,
        ready: 0,
        reducedMotion: 'reduce',
    });
    const studio = new Studio(t, visit);
    await studio.settled();
    assert.deepEqual((await studio.scene()).fields, scene.fields);
    assert.match(await studio.inExport('Link', (pane) => studio.shared(pane)), /\/studio\.html#scene=/);
    const page = await studio.inExport('Web page', () => studio.saved(() => studio.click('Save page')));
    const saved = await Visit.to(t, browser, pathToFileURL(page).href, { reducedMotion: 'reduce' });
    // The reader takes a dark plate on a white page for a letter.
    await saved.page.addStyleTag({ content: 'body { background: black }' });
    assertReads(await saved.picture(), 'GRACE');
    await studio.assertClean();
});

test('the server opens a scene of layers with its files, and renders it', async (t) => {
    const folder = scratchFolder(t);
    const file = join(folder, 'two.json');
    writeFileSync(join(folder, 'brand.ttf'), font);
    writeFileSync(join(folder, 'talk.srt'), '1\n00:00:00,000 --> 00:00:02,000\nSPOKEN\n');
    const upper = {
        text: { spans: [{ text: '{who}', font: 'brand.ttf' }] },
        in: 0,
        hold: 2,
        params: { box: [0.1, 0.1, 0.8, 0.3] },
    };
    const layers = [upper, { captions: 'talk.srt', params: { text_size: 0.2 } }].map((layer) => ({
        effect: 'bounce',
        ...layer,
    }));
    writeFileSync(file, JSON.stringify({ size: [320, 180], fps: 10, fields: { who: 'ADA' }, layers }));
    const studio = await Studio.open(t, browser, (await startServer(t, [file])).address, { reducedMotion: 'reduce' });
    await studio.scrubTo(1);
    const exported = await studio.inExport('Picture', () => studio.saved(() => studio.click('Save PNG')));
    assert.equal(ask('render', file, '--at', '1', '-o', `${file}.png`).status, 0);
    assert.ok(decode(exported).equals(decode(`${file}.png`)));
    await studio.assertClean();
});

test('files', async (t) => {
    const studio = await Studio.alone(t, browser);
    const { page } = studio;
    const logo = readFileSync(privateLogo(t), 'utf8');

    await t.test('what is done while a song loads stays, and the loading shows', async () => {
        await studio.openScene(small);
        await studio.visit.run(() => {
            const { decodeAudioData } = BaseAudioContext.prototype;
            const allowed = new Promise((resolve) => (window.allowSound = resolve));
            BaseAudioContext.prototype.decodeAudioData = async function (bytes) {
                await allowed;
                return decodeAudioData.call(this, bytes);
            };
        });
        await studio.drop(['song.wav', readFileSync(privateSound(t, 'wav'))]);
        await page.getByText('Reading song.wav').waitFor();
        await studio.find('textbox', 'Passage 1').fill('Typed meanwhile');
        await studio.drop(['mark.svg', logo]);
        await studio.find('button', 'Remove mark.svg').waitFor();
        await studio.visit.run(() => window.allowSound());
        const { text, image, audio } = await studio.scene();
        assert.deepEqual([text, image, audio], [['Typed meanwhile'], 'mark.svg', 'song.wav']);
    });
    await t.test('a scene takes no other file of the same name unasked', async () => {
        const taken = await studio.picture();
        await studio.openScene({ ...small, image: 'art/mark.svg', audio: 'song.wav' });
        assert.match(await page.locator('#requests').textContent(), /needs mark\.svg[^]*needs song\.wav/);
        assert.ok(!taken.equals(await studio.picture()));
        await studio.openScene({ ...small, text: [{ image: 'a/mark.svg' }, { image: 'b/mark.svg' }] }, [
            'mark.svg',
            logo,
        ]);
        assert.equal(await page.locator('.request').count(), 2);
    });
    await t.test('a link that lacks its font is finished by dropping that', async () => {
        await page.goto(page.url() + linkTo({ scene: { ...small, font: 'large.ttf' }, files: {} }));
        await page.getByText('This scene needs large.ttf').waitFor();
        await studio.settled();
        const without = await studio.picture();
        await studio.drop(['large.ttf', font]);
        assert.deepEqual(
            [await studio.scene(), await page.locator('#requests').textContent()],
            [{ ...small, font: 'large.ttf' }, ''],
        );
        assert.ok(!without.equals(await studio.picture()));
    });
    await t.test('a logo carries no stand-in words', async () => {
        for (const start of [() => {}, () => studio.chooseLook('Templates', 'Logo sting', '#browse')]) {
            await studio.click('New scene');
            await start();
            await studio.drop(['mark.svg', logo]);
            assert.doesNotMatch(JSON.stringify((await studio.scene()).text ?? ''), /Your|name/);
            assert.doesNotMatch(await studio.inExport('Embed', (pane) => studio.shared(pane)), /Your/);
        }
    });
    await t.test('a picture comes back after Transparent', async () => {
        await studio.openScene({ ...small, background: 'wall.jpg' }, ['wall.jpg', readFileSync(privatePhoto(t))]);
        await studio.inExport('Video', async () => {
            for (const checked of [true, false])
                await studio.find('checkbox', 'Transparent background').setChecked(checked);
        });
        assert.equal((await studio.scene()).background, 'wall.jpg');
        for (const name of ['Transparent', 'Colour', 'Picture']) await studio.click(name);
        assert.equal((await studio.scene()).background, 'wall.jpg');
    });
    await studio.assertClean();
});

test('edits', async (t) => {
    const studio = await Studio.alone(t, browser);
    const { page, visit } = studio;

    await t.test('every passage plays after a gesture, a new effect and a new passage', async () => {
        await studio.openScene({ ...small, text: ['One', 'Two'] });
        await studio.click('Record my own');
        await visit.until(() => document.activeElement.id === 'live');
        await page.locator('#live').hover();
        await visit.run(() => window.step(8, 0.1));
        await page.keyboard.press('Escape');
        await studio.chooseLook('Effects', 'Sidechain');
        await studio.click('Add passage');
        await studio.type('Passage 3', 'Three');
        const file = join(studio.folder, 'take.json');
        writeFileSync(file, JSON.stringify(await studio.scene()));
        const lines = ask('render', file, '--fps', '2', '-o', '/dev/null', '--readings', '-').stdout.trim().split('\n');
        assert.deepEqual([...new Set(lines.map((line) => JSON.parse(line).passage ?? 0))], [0, 1, 2]);
        await studio.click('Auto');
        assert.equal((await studio.scene()).duration, undefined);
    });
    await t.test('a preset, an effect and a template keep the brand’s colour', async () => {
        await studio.openScene(small);
        await studio.type('Ink', '#123456');
        await studio.type('Accent', '#abcdef');
        for (const name of ['Rise', 'Typewriter']) await studio.click(name, 'radio');
        await studio.chooseLook('Effects', 'Topple');
        assert.deepEqual((await studio.scene()).params, { ink: '#123456', accent: '#abcdef' });
        await studio.chooseLook('Templates', 'Quote', '#browse');
        const { quote, colour } = (await studio.scene()).fields;
        assert.deepEqual([quote, colour], ['One', '#abcdef']);
    });
    await t.test('Ctrl+Z in a field of its own undoes no edit of the scene', async () => {
        const scene = await studio.scene();
        for (const [field, left] of [
            [studio.find('searchbox', 'Find a control'), ''],
            [studio.find('textbox', 'Width in pixels'), '64'],
        ]) {
            await field.pressSequentially('1');
            await field.press('Control+z');
            assert.deepEqual([await field.inputValue(), await studio.scene()], [left, scene]);
        }
    });
    await t.test('a template’s stand-in words give way to the first key, in any field', async () => {
        for (const reach of [() => page.keyboard.press('Tab'), () => studio.click('Role', 'textbox')]) {
            await studio.openScene({ ...small, text: [] });
            await studio.chooseLook('Templates', 'Lower third', '#browse');
            await page.keyboard.type('Ada');
            await reach();
            await page.keyboard.type('Poet');
            const { name, role } = (await studio.scene()).fields;
            assert.deepEqual([name, role], ['Ada', 'Poet']);
        }
    });
    await t.test('a keyframe at the end stays there when the length changes', async () => {
        await studio.chooseLook('Templates', 'Logo sting', '#browse');
        await studio.type('Total length', '4');
        assert.deepEqual(
            (await studio.scene()).animate.scale.map((key) => key.t),
            [0, 4],
        );
    });
    await t.test('a size keeps its shape, unless both sides are typed or it is Custom', async () => {
        const size = async () => (await studio.scene()).size;
        await studio.openScene(small);
        await studio.type('Width in pixels', '960');
        assert.deepEqual(await size(), [960, 540]);
        await studio.type('Height in pixels', '960');
        assert.deepEqual(await size(), [960, 960]);
        await studio.click('Custom');
        await studio.type('Height in pixels', '1200');
        await studio.inExport('Video', () => studio.find('combobox', 'Size').selectOption('1080 × 1350'));
        assert.deepEqual(await size(), [1080, 1350]);
    });
    await t.test('a finished export shows what was rendered, and not a later edit', async () => {
        await studio.openScene({ ...small, background: 'red', fps: 10, duration: 40 });
        await visit.run(() => {
            const { getDirectory } = StorageManager.prototype;
            const allowed = new Promise((resolve) => (window.allowExport = resolve));
            StorageManager.prototype.getDirectory = () => allowed.then(() => getDirectory.call(navigator.storage));
        });
        await studio.type('Total length', '2');
        await studio.inExport('Video', async () => {
            await page.getByRole('radio', { name: 'PNG frames' }).check({ force: true });
            await studio.click('Render frames');
        });
        await studio.click('Transparent');
        await page.click('#export');
        await studio.saved(() => visit.run(() => window.allowExport()));
        const corner = await page
            .locator('#result canvas')
            .evaluate((still) => [...still.getContext('2d').getImageData(1, 1, 1, 1).data]);
        assert.deepEqual(corner, [255, 0, 0, 255]);
    });
    await studio.assertClean();
});

test('the first release’s work opens whole, where two of its files had one name', async (t) => {
    const site = await staticSite(t);
    const studio = await Studio.open(t, browser, site, { reducedMotion: 'reduce' });
    const [logo, wall] = [privateLogo(t), privatePhoto(t)].map((path) => readFileSync(path, 'base64'));
    const scene = {
        effect: 'thermal',
        preset: 'paper',
        size: [64, 36],
        fps: 30,
        duration: 4,
        seed: 5,
        params: { half_life: 2 },
    };
    const take = { pointer: [{ t: 0, x: 0.2, y: 0.5 }], events: [{ t: 1, click: [0.5, 0.5] }] };
    await studio.page.goto(`${site}icon.svg`);
    await studio.visit.run(
        async ([keys, ...contents]) => {
            const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            const database = await done(indexedDB.open('wordmatter-studio', 1));
            const put = (store, record) =>
                done(database.transaction(store, 'readwrite').objectStore(store).put(record));
            const [image, background] = ['1', '2'].map((id) => ({ id, name: 'art.png' }));
            for (const [n, asset] of [image, background].entries())
                await put('files', { ...asset, blob: new Blob([Uint8Array.fromBase64(contents[n])]), time: 1 });
            const present = { scene: { ...keys, text: [{ text: 'Acme' }] }, files: { image, background } };
            await put('work', { id: '3', time: Date.now() + 1e6, past: [], present, future: [] });
            database.close();
        },
        [{ ...scene, ...take }, logo, wall],
    );
    const tab = await studio.tab(t, site);
    assert.deepEqual(await tab.scene(), {
        version: 1,
        ...scene,
        ...take,
        text: ['Acme'],
        image: 'art.png',
        background: 'art-2.png',
    });
    assert.equal(
        await tab.page
            .locator('#mistake, #requests')
            .allTextContents()
            .then((all) => all.join('')),
        '',
    );
});
