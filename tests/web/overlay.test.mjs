// `wordmatter overlay` and its page, as OBS would show it.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { assertReads, launch, root, scratchFolder, Visit } from './harness.mjs';
import { environment, Served } from './served.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const brief = ['--in', '0.1', '--hold', '0.3', '--out', '0.1'];
const overlay = (t, words, env) => Served.start(t, ['overlay', '--port', '0', ...words], { env });

function watch() {
    window.shown = [];
    const words = () => el.shadowRoot.querySelector('slot').textContent;
    addEventListener('passage', () => window.shown.push({ text: words(), length: el.length }));
    // Lets the page's own tasks run between frames.
    window.playUntil = async (done) => {
        for (const deadline = Date.now() + 120_000; !done(); await new Promise((resolve) => setTimeout(resolve, 5))) {
            if (Date.now() > deadline) throw new Error(`gave up, after ${JSON.stringify(window.shown)}`);
            window.step(1, 1 / 15);
        }
    };
}

async function open(t, served, options = {}) {
    const page = { path: served.url.search, before: watch, viewport: { width: 320, height: 120 }, ...options };
    return Visit.to(t, browser, `${served.url.origin}/`, page);
}

/** Plays until that many have shown and nothing is left, and gives them all. */
async function playAll(visit, count) {
    await visit.run((wanted) => window.playUntil(() => window.shown.length >= wanted && el.queued === 0), count);
    return visit.run(() => window.shown);
}

const textsOf = (shown) => shown.map(({ text }) => text);

/** Each level that one channel of the page has. */
async function levels(visit, channel, omitBackground) {
    const png = await visit.page.screenshot({ omitBackground });
    const read = async ([base64, wanted]) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
        pen.drawImage(bitmap, 0, 0);
        return [
            ...new Set(pen.getImageData(0, 0, bitmap.width, bitmap.height).data.filter((_, at) => at % 4 === wanted)),
        ];
    };
    return visit.run(read, [png.toString('base64'), channel]);
}

async function mostAlpha(visit) {
    return Math.max(...(await levels(visit, 3, true)));
}

test('a burst of 20 messages all show, in order and faster, and so do those round a restart', async (t) => {
    const env = environment(t);
    const first = await overlay(t, ['dissolution', ...brief], env);
    // A gamer's system often asks for less motion, which the stream must not follow.
    const visit = await open(t, first, { reducedMotion: 'reduce' });
    const burst = Array.from({ length: 20 }, (_, n) => (n < 2 ? 'Twice' : `Follower ${n}`));
    for (const text of burst) assert.equal((await first.say(text)).status, 202);
    await visit.until(() => el.queued === 20);
    const shown = await playAll(visit, 20);
    assert.deepEqual(textsOf(shown), burst);
    assert.ok(shown[1].length < 0.6 * shown[19].length, JSON.stringify(shown));
    await visit.assertClean();

    await first.say({ text: 'Instant', in: 0, hold: 0, out: 0 }); // which must not hold up the next
    await first.say('Before');
    assert.equal(await first.stop(), 0);
    const second = await overlay(t, ['thermal', ...brief, '--port', first.url.port], env);
    assert.equal(second.url.href, first.url.href);
    second.child.stdin.end('After\n');
    await visit.run(() => window.playUntil(() => window.shown.at(-1).text === 'After' && el.queued === 0));
    const texts = textsOf(await visit.run(() => window.shown)).filter((text) => text !== 'Instant');
    assert.deepEqual(texts, [...burst, 'Before', 'After']);
    assert.equal(await visit.run(() => el.scene.effect), 'thermal');
});

test('nothing is lost or repeated when the connection drops, or when the page is refreshed', async (t) => {
    const served = await overlay(t, ['thermal', ...brief]);
    served.child.stdin.write('Early\nSecond\n');
    const visit = await open(t, served);
    await visit.until(() => el.queued === 2);

    // As the browser's Stop button does, this cuts the page's connections.
    await visit.page.route('**/look?*', (route) => route.abort());
    await visit.run(() => window.stop());
    await served.says(/has left/);
    await served.say('Meanwhile');
    await visit.page.unrouteAll();
    const told = visit.page.waitForResponse(/shown\?.*&id=3/);
    assert.deepEqual(textsOf(await playAll(visit, 3)), ['Early', 'Second', 'Meanwhile']);
    await told;

    await served.say('Queued');
    await visit.until(() => el.queued === 1);
    await visit.page.reload();
    await visit.ready();
    assert.deepEqual(textsOf(await playAll(visit, 1)), ['Queued']);
});

test('each message shows once, though the program is restarted and the page refreshed', async (t) => {
    const env = environment(t);
    const first = await overlay(t, ['thermal', ...brief], env);
    const visit = await open(t, first);
    const texts = Array.from({ length: 10 }, (_, n) => `Message ${n}`);
    for (const text of texts) assert.equal((await first.say(text)).status, 202);
    await visit.until(() => el.queued === 10);

    // Two more show while the program is away, and the page has no chance to tell it before the refresh.
    await visit.run(() => window.playUntil(() => el.queued === 8));
    await first.stop();
    await visit.run(() => window.playUntil(() => el.queued === 6));
    const before = textsOf(await visit.run(() => window.shown));
    await visit.page.goto('about:blank');
    const second = await overlay(t, ['thermal', ...brief, '--port', first.url.port], env);
    await visit.page.goto(second.url.href);
    await visit.ready();
    assert.deepEqual([...before, ...textsOf(await playAll(visit, 6))], texts);
});

test('a page that stands still while another plays keeps every message', async (t) => {
    const served = await overlay(t, ['thermal', ...brief]);
    const visit = await open(t, served);
    // To play them all would take long. So none ends until the release, and then each ends at once.
    await visit.run(() => {
        const released = new Promise((resolve) => (window.release = resolve));
        window.said = [];
        el.say = (text) => (window.said.push(text), released);
    });
    await served.says(/has connected/);
    const { run } = JSON.parse((await served.ask('/look')).text);
    const texts = Array.from({ length: 210 }, (_, n) => `${n}`);
    for (const [n, text] of texts.entries()) {
        assert.equal((await served.say(text)).status, 202);
        await served.ask(`/shown?run=${run}&id=${n + 1}`, { body: '' });
    }
    await visit.run(() => window.release());
    await visit.until(() => window.said.at(-1) === '209');
    assert.deepEqual(await visit.run(() => window.said), texts);
});

test('it is clear and idle between messages, which are legible in the given font, and stay text', async (t) => {
    const font = join(root, 'build/fonts/anton/Anton_400Regular.ttf');
    const served = await overlay(t, ['dissolution', '--font', font, ...brief]);
    const visit = await open(t, served, { viewport: { width: 800, height: 300 } });
    const assertIdle = async () => {
        await visit.settle();
        assert.equal(await mostAlpha(visit), 0);
        assert.equal(await visit.run(() => window.waiting.size), 0, 'no frame is asked for');
    };
    await assertIdle();

    await served.say({ text: 'HARBOUR', hold: 1 });
    await visit.run(() => window.playUntil(() => window.shown.length === 1 && el.time > 0.5));
    assert.ok(Math.min(...(await levels(visit, 1, false))) < 150, 'a shadow shows pale words on a white page');
    await visit.run(() => (document.documentElement.style.background = '#444'));
    assertReads(await visit.picture(), 'HARBOUR');
    await visit.run(() => (document.documentElement.style.background = ''));
    const widths = await visit.run(() => {
        const pen = new OffscreenCanvas(1, 1).getContext('2d');
        return [getComputedStyle(el).font, '32px sans-serif'].map(
            (face) => Object.assign(pen, { font: face }).measureText('HARBOUR').width,
        );
    });
    assert.ok(widths[0] < 0.8 * widths[1], `Anton is narrow: ${widths}`);

    const markup = '<img src=x onerror=alert(1)><b>bold</b> &amp;';
    await served.say(markup);
    assert.deepEqual(textsOf(await playAll(visit, 2)), ['HARBOUR', markup]);
    assert.equal(await visit.page.locator('img, b').count(), 0);
    await assertIdle();
    await visit.assertClean();
});

test('a template takes a message as its fields or as its first words, and refuses a field that it lacks', async (t) => {
    const served = await overlay(t, ['alert', '--field', 'title=RAID']);
    const refused = await served.say({ fields: { nmae: 'Ada' } });
    assert.deepEqual([refused.status, /field "nmae"/.test(refused.text)], [400, true]);
    await served.say({ fields: { name: 'Ada', title: 'GIFT' }, hold: 0.5 });
    await served.say('{title}');
    const visit = await open(t, served, { viewport: { width: 640, height: 360 } });
    const shown = (await playAll(visit, 2)).filter(({ text }, n, all) => text !== all[n - 1]?.text);
    assert.deepEqual(textsOf(shown), ['AdaGIFT', '{title}RAID']);
    assert.ok(shown[0].length < 2.1 && shown[1].length === 5, JSON.stringify(shown));
    await visit.assertClean();
});

test('a field that is empty at first still has its font and its effect', async (t) => {
    const layers = [
        { effect: 'bounce', text: '{name}', params: { box: '0.1,0.1,0.8,0.3' } },
        { effect: 'handwriting', font: 'Cinzel', text: '{note}', params: { box: '0.1,0.6,0.8,0.3' } },
    ];
    const file = join(scratchFolder(t), 'scene.json');
    writeFileSync(file, JSON.stringify({ version: 2, fields: { name: 'Ada', note: '' }, in: 0.1, layers }));
    const served = await overlay(t, [file]);
    await served.say({ fields: { note: 'THANKS' }, hold: 0.3 });
    const visit = await open(t, served);
    await playAll(visit, 1);
    const statuses = () => [...document.fonts].filter((face) => /wordmatter-f/.test(face.family)).map((f) => f.status);
    assert.ok((await visit.run(statuses)).includes('loaded'));
    await visit.assertClean();
});

test('a page without the token says so, and shows nothing else', async (t) => {
    const served = await overlay(t, ['thermal']);
    await served.say('Secret');
    const { page } = await open(t, served, { path: '', ready: 0 });
    await page.getByText('needs its token').waitFor();
    assert.equal(await page.locator('word-matter').count(), 0);
});

test("OBS's Custom CSS applies", async (t) => {
    const visit = await open(t, await overlay(t, ['bounce']));
    await visit.page.addStyleTag({ content: 'word-matter { opacity: 0.5 }' });
    assert.equal(await visit.run(() => getComputedStyle(el).opacity), '0.5');
    await visit.assertClean();
});
