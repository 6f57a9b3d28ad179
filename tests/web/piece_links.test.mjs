// A visitor's own words, the links that hold them, and the gallery that leads to the pieces.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertReads } from './harness.mjs';
import { assertAbove, fragmentFor, Guest, pieces, screens } from './pieces.mjs';

const textOf = (guest) => guest.run(() => el.text);
const shows = (guest, text) => guest.until((wanted) => `${el.text}` === `${wanted}`, text);
const follow = (guest, fragment) => guest.run((hash) => void (location.hash = hash), fragment);

test('a visitor writes their own words, and gets a link that holds them', async (t) => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const guest = await Guest.at(t, 'dissolution.html', { permissions });
    const { page } = guest;
    const own = await textOf(guest);
    const press = (name) => page.getByRole('button', { name }).click();
    await guest.pass(1);

    await press('Your words');
    await press('Play them');
    await guest.says('#field-text-note', 'Write something here first.');
    await page.getByLabel('Passages').fill(`Salt\n${'x'.repeat(41)}`);
    await guest.says('#field-text-note', 'There is room for 40 characters, and line 2 has 41.');
    await press('Play them');
    assert.equal(await page.getByRole('button', { name: 'Copy' }).isDisabled(), true);
    assert.deepEqual(await textOf(guest), own);

    await page.getByLabel('Passages').fill(' SALT \r\n\r\nÉté 海\n');
    await shows(guest, ['SALT', 'Été 海']);
    assert.equal(await page.getByRole('dialog').isVisible(), true, 'a draft shows while it is being written');
    await page.getByLabel('Attribution').fill('Me');
    await press('Play them');
    await page.waitForURL(/#words=/);
    await guest.settle();
    assert.equal((await guest.readings()).time, 0);
    await guest.pass(3);
    assertReads(await guest.words(), 'SALT');

    await press('Your words');
    await press('Copy');
    await guest.says('#link-note', 'Copied.');
    const link = await guest.run(() => navigator.clipboard.readText());
    assert.equal(link, page.url());
    await press('Bring back the original');
    await shows(guest, own);
    await page.goBack();
    await shows(guest, ['SALT', 'Été 海']);
    await guest.assertClean();

    const friend = await Guest.at(t, `dissolution.html${new URL(link).hash}`);
    assert.deepEqual(await textOf(friend), ['SALT', 'Été 海']);
    assert.equal(await friend.page.locator('.attribution').textContent(), 'Me');
    assert.equal(await friend.run(() => el.params.finale), undefined, 'our finale is not put after their words');
});

test('words from a link stay text', async (t) => {
    const markup = ['<img src=x onerror=alert(1)>', '</span><b>&amp; "\'`${1}'];
    const fragment = fragmentFor({ text: markup, tag: ['<a href=x>tag</a>'], params: { bpm: 1 }, ['__proto__']: [] });
    const guest = await Guest.at(t, `sidechain.html${fragment}`);
    assert.deepEqual(await textOf(guest), markup);
    assert.equal(await guest.sees('.tag-line'), '<a href=x>tag</a>');
    assert.equal(await guest.run(() => document.querySelectorAll('[data-words] :not(span)').length), 0);
    assert.equal(await guest.run(() => el.params.bpm), '118');
    await guest.assertClean();
});

test('a damaged or oversized link opens the piece with its own words and a message', async (t) => {
    const good = fragmentFor({ text: ['A perfectly good headline'] });
    const guest = await Guest.at(t, `thermal.html${good.slice(0, -3)}`);
    const own = ['WARMTH IS BORROWED'];
    assert.match(await guest.sees('.notice'), /^That link is damaged/);
    assert.deepEqual(await textOf(guest), own);
    await guest.assertSound('the message');

    const cases = [
        [good.replace(/(?<=.{20})./, (letter) => (letter === 'A' ? 'B' : 'A')), /damaged/],
        ['#words=', /damaged/],
        ['#words=%E0%A4%A', /damaged/],
        [fragmentFor(null), /damaged/],
        [fragmentFor({ text: 'not a list' }), /damaged/],
        [fragmentFor({ text: [' '] }), /damaged/],
        [fragmentFor({ text: ['ok'], hidden: [{}] }), /damaged/],
        [fragmentFor({ text: ['x'.repeat(61)] }), /more than this piece has room for/],
        [fragmentFor({ text: ['a\nb\nc\nd\ne'] }), /more than/],
        [fragmentFor({ text: ['x'.repeat(5e6)] }), /more than/],
        [`#words=${'A'.repeat(1e5)}`, /more than/],
        [fragmentFor({ text: ['\u200b'] }), /damaged/],
    ];
    await follow(guest, good);
    await shows(guest, ['A perfectly good headline']);
    for (const [fragment, message] of cases) {
        await guest.misses('.notice');
        await follow(guest, fragment);
        assert.match(await guest.sees('.notice'), message, fragment.slice(0, 60));
        assert.deepEqual(await textOf(guest), own);
        await guest.page.locator('.notice button').press('Enter');
    }

    await follow(guest, fragmentFor({ text: ['a\0b\ud800 \x1b[31mc\u202e'], hidden: ['\x07d\udc00'] }));
    await guest.until(() => el.text[0].startsWith('a'));
    await guest.settle();
    await guest.assertClean();
});

test('the gallery plays what is in view, and leads to each piece with the visitor’s words', async (t) => {
    const guest = await Guest.at(t, 'index.html', { ...screens[1280], ready: 5 });
    const { page } = guest;
    const ofEach = (name) =>
        guest.run((n) => [...document.querySelectorAll('word-matter')].map((each) => each[n]), name);
    const times = async () => (await ofEach('readings')).map(({ time }) => time);
    await guest.play(0.2);
    assert.deepEqual(await ofEach('effect'), pieces);
    assertAbove((await times())[0], 0.1, 'the first one’s time');
    assert.deepEqual((await times()).slice(1), [0, 0, 0, 0], 'those that are mostly below the window wait');
    await page.mouse.wheel(0, 1200);
    await guest.until(() => el.paused && !document.querySelector('[effect=vortex]').paused);
    await guest.play(0.2);
    assertAbove((await times())[4], 0.1, 'the last one’s time');

    await page.getByRole('button', { name: 'Pause all' }).first().press('Enter');
    assert.deepEqual(await ofEach('paused'), Array(5).fill(true));
    await page.getByRole('button', { name: 'Play all' }).first().press('Enter');
    await page.keyboard.press('Tab');
    await page.keyboard.type('R&D <3');
    await guest.says('.recipe mark', 'R&amp;D &lt;3');
    assert.deepEqual(await ofEach('text'), Array(5).fill(['R&D <3']));

    for (const [width, { viewport }] of Object.entries(screens)) {
        await page.setViewportSize(viewport);
        await guest.settle();
        await guest.assertSound(`the gallery at ${width}`);
    }

    const links = await guest.run(() =>
        [...document.querySelectorAll('.tile')].map((link) => link.href.split('/').pop()),
    );
    assert.deepEqual(
        links.map((link) => link.split('.html#words=')[0]),
        pieces,
    );
    await page.getByRole('link', { name: /^Sidechain/ }).press('Enter');
    await page.waitForURL(/sidechain.html/);
    await guest.ready();
    await shows(guest, ['R&D <3']);
    await page.getByRole('link', { name: /^Next piece/ }).press('Enter');
    await page.waitForURL(/thermal.html/);
    await guest.ready();
    await shows(guest, ['R&D <3']);
    await page.getByRole('link', { name: 'The wordmatter gallery' }).press('Enter');
    await page.waitForURL(/index.html/);
    await guest.says('.recipe mark', 'R&amp;D &lt;3');
    assert.equal(await page.getByLabel('Put your own words').inputValue(), 'R&D <3');
    await guest.assertClean();
});

test('words that do not fit yet outlast the closing of the sheet and a reload', async (t) => {
    const guest = await Guest.at(t, 'dissolution.html', { viewport: { width: 480, height: 600 } });
    const { page } = guest;
    const written = { Passages: `Salt\n${'x'.repeat(41)}`, Finale: 'auto', Attribution: 'a=b&c' };
    const assertKept = async () => {
        for (const [label, words] of Object.entries(written))
            assert.equal(await page.getByLabel(label).inputValue(), words);
    };
    await page.getByRole('button', { name: 'Your words' }).click();
    for (const [label, words] of Object.entries(written)) await page.getByLabel(label).fill(words);
    await page.keyboard.press('Escape');
    assert.match(await guest.sees('.notice'), /cannot be played yet/);
    await assertKept();
    await page.reload();
    await guest.sees('.editor');
    await assertKept();

    await page.getByLabel('Passages').fill('Salt');
    await page.getByRole('button', { name: 'Play them' }).click();
    await page.waitForURL(/#words=/);
    await page.reload();
    await guest.ready();
    await shows(guest, ['Salt']);
    assert.equal(await page.getByRole('dialog').isVisible(), false, 'finished words are no draft');
    await guest.settle();
    await guest.run(() => el.press('next'));
    await guest.play(0.1);
    await guest.pass(4);
    assertReads(await guest.words(), 'auto');
});
