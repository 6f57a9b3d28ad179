// What goes to other people: a page holds only what plays, and a link or an embed has no metadata.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync, inflateSync } from 'node:zlib';

import { ask, assertNear, launch, root, scratchFolder, Visit } from './harness.mjs';
import {
    assertKeepsSecret,
    capitalsIn,
    filesIn,
    ofType,
    privateLogo,
    privatePhoto,
    privateSound,
    secret,
    soundIn,
} from './private_files.mjs';
import { environment, Served } from './served.mjs';
import { startServer, staticSite, Studio } from './studio.mjs';

const browser = await launch();
after(() => browser.close());

const anton = join(root, 'build/fonts/anton/Anton_400Regular.ttf');
const recursive = join(root, 'build/fonts/recursive-variable/recursive-latin-full-normal.woff2');
const small = { size: [64, 36], params: { hud: false } };

// Of a scene whose files are named by their paths.
async function studioWith(t, address, scene) {
    const studio = await Studio.open(t, browser, address, { reducedMotion: 'reduce' });
    await openScene(studio, scene);
    return studio;
}

async function openScene(studio, scene) {
    const paths = ['font', 'image', 'audio', 'background'].flatMap((key) => scene[key] ?? []);
    await studio.click('New scene');
    const files = paths.map((path) => [basename(path), readFileSync(path)]);
    await studio.drop(['scene.json', JSON.stringify({ ...small, ...scene })], ...files);
    await studio.find('button', `Remove ${basename(paths[0])}`).waitFor();
    await studio.settled();
}

async function studioPages(t, address) {
    const studio = await Studio.open(t, browser, address, { reducedMotion: 'reduce' });
    return async (scene) => {
        await openScene(studio, scene);
        return studio.inExport('Web page', () => studio.saved(() => studio.click('Save page')));
    };
}

// Each gives a function from a scene to the path of its page. The studio with its server runs the command.
const makers = {
    'the command': (t) => (scene) => {
        const [file, page] = ['scene.json', 'page.html'].map((name) => join(scratchFolder(t), name));
        writeFileSync(file, JSON.stringify({ ...small, ...scene }));
        const { status, stderr } = ask('page', file, '-o', page);
        assert.equal(status, 0, stderr);
        return page;
    },
    'the studio with no server': async (t) => studioPages(t, await staticSite(t)),
};

function contentsOf(page) {
    const html = readFileSync(page, 'utf8');
    const files = filesIn(html);
    assertKeepsSecret(/<title>[^]*<\/word-matter>/.exec(html)[0], ...files.map(({ bytes }) => bytes));
    return files;
}

const visitTo = (t, page) => Visit.to(t, browser, pathToFileURL(page).href, { viewport: { width: 90, height: 90 } });

// When each beat of the first two seconds comes.
async function beatsOf(visit) {
    const times = await visit.run(() => {
        const heard = [];
        el.addEventListener('beat', () => heard.push(el.time));
        while (el.time < 1.9) window.step(1, 0.05);
        return heard;
    });
    await visit.assertClean();
    return times;
}

for (const [maker, start] of Object.entries(makers)) {
    test(`a page from ${maker} holds only what plays`, async (t) => {
        const pageOf = await start(t);
        const audio = privateSound(t, maker === 'the command' ? 'mp4' : 'mp3');
        const song = { effect: 'sidechain', text: 'OUT', audio, duration: 2 };

        await t.test('the sound, as far as the scene goes', async (t) => {
            const page = await pageOf(song);
            const sounds = ofType(contentsOf(page), 'audio/').map((bytes) => soundIn(t, bytes));
            assert.deepEqual(sounds[0].streams, ['audio']);
            assertNear(sounds[0].seconds, 2, 0.06);
            assert.equal(sounds.length, 1);
        });
        await t.test('no sound when it is muted, though the picture follows the beats', async (t) => {
            const page = await pageOf({ ...song, mute: true });
            const kinds = contentsOf(page).map(({ type }) => type);
            assert.ok(!kinds.some((type) => /audio|video/.test(type)), `${kinds}`);
            const beats = await beatsOf(await visitTo(t, page));
            assert.equal(beats.length, 4);
            assertNear(beats, [0.25, 0.75, 1.25, 1.75], 0.09);
        });
        await t.test('the pixels of its pictures', async (t) => {
            const page = await pageOf({ effect: 'thermal', image: privateLogo(t), background: privatePhoto(t) });
            assert.equal(ofType(contentsOf(page), 'image/').length, 2);
            const visit = await visitTo(t, page);
            assertNear(await visit.pixel(0.02, 0.02), [255, 0, 0, 255], 12);
            assertNear(await visit.pixel(0.02, 0.98), [0, 0, 255, 255], 12);
            assert.equal(await visit.run(() => document.title), 'Logo');
        });
        await t.test('the glyphs of its words, with those that come later', async (t) => {
            const later = { events: [{ t: 9, text: 'QUIZ' }], params: { hidden_text: 'X' } };
            const page = await pageOf({ effect: 'thermal', text: ['AB', 'C'], font: anton, ...later });
            assert.deepEqual(capitalsIn(t, contentsOf(page), 'Anton'), ['ABCIQUXZ']);
            const packed = await pageOf({ effect: 'sidechain', text: 'OK', font: recursive, params: { hud: false } });
            assert.ok(capitalsIn(t, contentsOf(packed), 'Recursive').includes('KO'));
            await (await visitTo(t, packed)).assertClean();
        });
    });
}

test("the overlay serves only its background's pixels", async (t) => {
    const words = ['overlay', 'thermal', '--port', '0', '--background', privatePhoto(t)];
    const { text } = await (await Served.start(t, words, { env: environment(t) })).ask('/look');
    const pictures = ofType(filesIn(text), 'image/');
    assert.equal(pictures.length, 1);
    assertKeepsSecret(JSON.stringify(JSON.parse(text).scene), ...pictures);
});

const unpacked = (link) => JSON.parse(inflateSync(Buffer.from(link.split('#scene=')[1], 'base64url')));

test('a link and an embed hold plain copies of the files', async (t) => {
    const address = await staticSite(t);
    const files = { image: privateLogo(t), background: privatePhoto(t), audio: privateSound(t, 'mp3') };
    const studio = await studioWith(t, address, { effect: 'thermal', text: 'Acme', ...files });

    await t.test('the link opens with all of them', async () => {
        const link = await studio.inExport('Link', (pane) => studio.shared(pane));
        const { scene, files: inside } = unpacked(link);
        assert.deepEqual(Object.keys(inside).sort(), ['audio', 'background', 'image']);
        assertKeepsSecret(JSON.stringify(scene), ...Object.values(inside).map((each) => Buffer.from(each, 'base64')));
        const other = await Studio.open(t, browser, link, { reducedMotion: 'reduce' });
        assert.deepEqual(await other.scene(), scene);
        await other.assertClean();
    });
    await t.test('the embed plays from the files that it offers', async () => {
        const offered = {};
        const snippet = await studio.inExport('Embed', async (pane) => {
            const text = await studio.shared(pane);
            for (const link of await pane.getByRole('link', { name: /^(logo|sound|background|anton)-/ }).all()) {
                const file = await studio.saved(() => link.click());
                offered[`/${basename(file)}`] = readFileSync(file);
            }
            return text;
        });
        assertKeepsSecret(snippet, ...Object.entries(offered).flat());
        const visit = await Visit.of(t, browser, snippet, { head: '', files: offered });
        assertNear(await visit.run(() => el.length), 4, 0.1);
        await visit.assertClean();
    });
    await t.test('every kind of sound keeps its length, and loses the rest', async () => {
        for (const ending of ['wav', 'flac', 'opus', 'm4a']) {
            await studio.drop([`${secret}.${ending}`, readFileSync(privateSound(t, ending))]);
            await studio.find('button', `Remove ${secret}.${ending}`).waitFor();
            const file = await studio.inExport('Embed', async (pane) => {
                await studio.shared(pane);
                return studio.saved(() => pane.getByRole('link', { name: /^sound-/ }).click());
            });
            const { streams, seconds } = soundIn(t, readFileSync(file));
            assertKeepsSecret(readFileSync(file));
            assert.deepEqual(streams, ['audio'], ending);
            assertNear(seconds, 4, 0.06, ending);
        }
    });
    await t.test('a link of the first release, which holds the files themselves, opens whole', async () => {
        const scene = { version: 1, effect: 'thermal', text: ['Acme'], size: [64, 36] };
        const inside = {};
        for (const [key, path] of Object.entries(files)) {
            scene[key] = basename(path);
            inside[key] = readFileSync(path, 'base64');
        }
        const link = `${address}#scene=${deflateSync(JSON.stringify({ scene, files: inside })).toString('base64url')}`;
        assert.deepEqual(await (await Studio.open(t, browser, link, { reducedMotion: 'reduce' })).scene(), scene);
    });
});

test('a WebP is a background, or a logo where it has transparency, and exports as either', async (t) => {
    const webp = (source) =>
        execFileSync(
            'ffmpeg',
            `-v error -f lavfi -i ${source} -frames:v 1 -lossless 1 -pix_fmt bgra -f webp -`.split(' '),
        );
    const studio = await Studio.open(t, browser, (await startServer(t)).address, { reducedMotion: 'reduce' });
    await studio.drop(
        ['wall.webp', webp('color=0x204060:s=32x32')],
        ['mark.webp', webp('color=red:s=16x16,format=rgba,pad=32:32:8:8:black@0')],
    );
    await studio.find('button', 'Remove mark.webp').waitFor();
    const { image, background } = await studio.scene();
    assert.deepEqual([image, background], ['mark.webp', 'wall.webp']);
    const page = await studio.inExport('Web page', () => studio.saved(() => studio.click('Save page')));
    assert.equal(ofType(contentsOf(page), 'image/').length, 2);
    assertNear(await (await visitTo(t, page)).pixel(0.02, 0.02), [32, 64, 96, 255], 4);
});
