// A visit to Vortex: the field, its HUD, its control panel and its secrets.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ask, assertNear } from '../harness.mjs';
import { assertAbove, assertBelow, Guest, oldCode, screens } from '../pieces.mjs';

const { params } = JSON.parse(ask('describe', 'vortex', '--json').stdout);
const choicesOf = (wanted) => params.find(({ name }) => name === wanted).choices;

test('Vortex', async (t) => {
    const guest = await Guest.at(t, 'vortex.html', { viewport: { width: 1000, height: 660 } });
    const { page } = guest;
    const choose = async (selector) => {
        await page.locator(`#controls ${selector}`).click();
        await guest.settle();
    };
    const styleOf = (selector, property) =>
        guest.run(
            ([at, name]) => {
                document.getAnimations().forEach((animation) => animation.finish());
                return getComputedStyle(document.querySelector(at)).getPropertyValue(name);
            },
            [selector, property],
        );
    const accents = async () => [
        await styleOf('#running', 'color'),
        await styleOf('#controls .chip:has(:checked)', 'background-color'),
        await styleOf('#secrets .icon', 'color'),
    ];
    const earns = async (title) => {
        await guest.play(0.1);
        await guest.says('.notice strong', `${title}.`);
    };

    await t.test('opens on about ten thousand characters that never sit still, and a HUD that says so', async () => {
        await guest.play(0.1);
        const { cells } = await guest.pass(1.3);
        const before = await guest.survey();
        assertNear(cells, 10000, 500, 'cells');
        assertAbove(before.lit.share, 0.1, 'the lit share');
        await guest.pass(0.1);
        assert.notEqual((await guest.survey()).lit.share, before.lit.share);
        await guest.says('#running', 'whirlpool');
        await guest.says('#cells', `${cells.toLocaleString('en')} cells`);
        await guest.misses('#secrets');
        assert.match(await guest.sees('.hint'), /cursor/);
    });

    await t.test('marginalia come and go every few seconds, while the patterns take turns', async () => {
        const seen = [];
        for (let second = 0; second < 12; second++) seen.push(await guest.pass(1));
        const changes = (name) => seen.map((each) => each[name]).filter((each, n, all) => each !== all[n - 1]);
        assert.deepEqual(changes('passage').slice(0, 4), [0, null, 1, null]);
        assert.equal(changes('pattern').length, 2);
    });

    await t.test('the panel has every pattern under its family, and holds the one that is picked', async () => {
        await page.getByText('Controls').click();
        const offered = await guest.run(() =>
            [...document.querySelectorAll('[name=pattern]')].map(({ value }) => value),
        );
        const [patterns, families] = [choicesOf('pattern'), choicesOf('family')];
        const inFamilies = families.flatMap((family) => [
            family,
            ...patterns.filter((name) => name.startsWith(family)),
        ]);
        assert.deepEqual(offered, ['all', ...inFamilies]);

        await choose('[value=rain]');
        const [one, another] = [await guest.pass(0.1), await guest.pass(8)].map(({ pattern }) => pattern);
        assert.ok(one !== another && [one, another].every((name) => name.startsWith('rain-')), `${one}, ${another}`);
        await choose('[value=moire-halftone]');
        assert.equal((await guest.pass(9)).pattern, 'moire-halftone');
        await guest.says('#running', 'halftone');
    });

    await t.test('a calm eye follows the cursor, unless the wake is off', async () => {
        const eye = async () => {
            await guest.point(0.2, 0.16);
            await guest.pass(1);
            return (await guest.survey([0.18, 0.14, 0.04, 0.05])).lit.share;
        };
        await choose('[value=moire-weave]');
        await guest.pass(1.5);
        const calm = await eye();
        await choose('[name=wake]');
        assertBelow(calm, 0.5 * (await eye()), 'light in the eye');
    });

    await t.test('each click sends out a ripple, and six at once are an achievement', async () => {
        for (let click = 1; click <= 5; click++) {
            await guest.click(0.08 * click, 0.5);
            assert.equal((await guest.pass(0.05)).ripples, click);
        }
        await guest.click(0.3, 0.3);
        await earns('Downpour');
        await guest.says('#ripples', '6/6 ripples');
        await guest.misses('.hint');
    });

    await t.test('the modifiers stack, and the panel follows their keys', async () => {
        await choose('[name=wake]');
        for (const key of 'Kg') await page.keyboard.press(key);
        await guest.settle();
        assert.equal(await page.locator('#modifiers :checked').count(), 3);
        await earns('Full stack');
        for (const key of 'kg') await page.keyboard.press(key);
    });

    await t.test('a palette gives one accent to the field, the HUD and the panel', async () => {
        assert.equal((await guest.survey()).warm.share, 0);
        await choose('[value=Ember]');
        await guest.until(() => (window.step(3, 0.1), el.style.getPropertyValue('--word-matter-accent') === '#ffb02e'));
        assertAbove((await guest.survey()).warm.share, 0.01, 'amber in the field');
        assert.deepEqual(await accents(), Array(3).fill('rgb(255, 176, 46)'));
    });

    await t.test('Chromatic Drift walks it round the wheel, through the whole page', async () => {
        const bar = await styleOf('.bar [rel=next]', 'border-color');
        await choose('[name=drift]');
        await guest.pass(8);
        await guest.play(0.3);
        const drifted = await accents();
        const [red, green] = drifted[0].match(/\d+/g).map(Number);
        assertAbove(green, red + 40, 'green in the accent');
        assert.equal(new Set(drifted).size, 1);
        assert.notEqual(await styleOf('.bar [rel=next]', 'border-color'), bar);
        await guest.assertSound('the open panel');
    });

    await t.test('the old code, from anywhere on the page, wakes a pattern that is on no menu', async () => {
        await page.keyboard.press('Escape');
        await guest.misses('#controls .panel');
        await page.keyboard.press('Enter');
        await guest.sees('#controls .panel');
        for (const key of oldCode) await page.keyboard.press(key);
        await earns('Old code');
        await guest.misses('#controls .panel');
        await guest.settle();
        assert.equal((await guest.readings()).pattern, 'hidden-watcher');
        await guest.says('#running', 'watcher');
    });

    await t.test('the other three achievements can be earned', async () => {
        await guest.point(0.5, 0.5);
        await guest.pass(3.95);
        await earns('Eye of the storm');

        await guest.leave();
        await guest.pass(0.05);
        for (let third = 0; third <= 10; third++) {
            const angle = (third * 2 * Math.PI) / 3 + 0.01 * third;
            await guest.point(0.5 + 0.132 * Math.cos(angle), 0.5 + 0.2 * Math.sin(angle));
            await guest.run(() => window.step(1, 1 / 59));
        }
        await guest.says('.notice strong', 'Stirrer.');

        for (let pick = 0; pick < 12; pick++) {
            await page.keyboard.press('p');
            await guest.run(() => window.step(1, 1 / 59));
        }
        await guest.says('.notice strong', 'Collector.');
    });

    await t.test('and all six are still there on the next visit', async () => {
        await page.reload();
        await guest.ready();
        await page.getByText('Found').click();
        assert.equal(await guest.sees('#tally'), '6/6');
        assert.equal(await page.locator('.achievements .found').count(), 6);
        await guest.assertSound('the achievements');
    });

    await t.test('and so is the palette, which the other pages take up', async () => {
        assert.equal(await page.locator('#palettes :checked').count(), 2);
        await page.getByText('Controls').click();
        await choose('[name=drift]');
        await page.getByRole('link', { name: /^Next piece/ }).click();
        await guest.ready();
        assert.equal(await styleOf(':root', '--accent'), '#ffb02e');
    });
});

test('two tabs of Vortex add to each other’s achievements', async (t) => {
    const viewport = { width: 400, height: 400 };
    const first = await Guest.at(t, 'vortex.html', { viewport });
    const second = await first.page.context().newPage();
    await second.goto(first.page.url());
    await second.locator('[data-state=playing]').waitFor();
    const award = (page, name) =>
        page
            .locator('word-matter')
            .evaluate((stage, detail) => stage.dispatchEvent(new CustomEvent('achievement', { detail })), { name });
    await award(first.page, 'stirrer');
    await award(second, 'downpour');
    await first.says('#tally', '2/6');
    await second.close();
    await first.page.reload();
    await first.ready();
    await first.says('#tally', '2/6');
});

test('Vortex takes the old code from a finger, and its panel fits a phone', async (t) => {
    const guest = await Guest.at(t, 'vortex.html', screens[375]);
    const ends = { ArrowUp: [0.5, 0.3], ArrowDown: [0.5, 0.7], ArrowLeft: [0.2, 0.5], ArrowRight: [0.8, 0.5] };
    for (const key of oldCode) {
        await guest.touch('touchStart', [0.5, 0.5]);
        if (ends[key]) await guest.touch('touchMove', ends[key]);
        await guest.touch('touchEnd');
    }
    assert.equal((await guest.pass(0.1)).pattern, 'hidden-watcher');

    await guest.page.locator('#controls summary').tap();
    await guest.sees('#controls .has-more');
    const [panel, pattern] = await Promise.all(
        ['#controls .panel', '[value=vortex-whirlpool]'].map((part) => guest.page.locator(part).boundingBox()),
    );
    assertBelow(pattern.y + pattern.height, panel.y + panel.height - 40, 'the first pattern’s foot');
    await guest.page.getByLabel('helix').tap();
    await guest.settle();
    assert.equal((await guest.pass(0.1)).pattern, 'wave-helix');
    await guest.assertSound('the open panel');
});
