// A visit to Thermal: the intro, warming the plate, the readings, and the two stills.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, assertReads } from '../harness.mjs';
import { assertAbove, assertBelow, fragmentFor, Guest } from '../pieces.mjs';

const headline = 'WARMTH IS\nBORROWED';
const [left, right] = [0.22, 0.58].map((x) => [x, 0.3, 0.2, 0.34]);

async function assertEvenlyWarm(guest) {
    for (const end of [left, right])
        assertAbove((await guest.survey(end)).warm.share, 0.6, 'the warm share of one end');
    const { solid, white, gold } = await guest.survey();
    assert.equal(solid.share, 0, 'nothing is burnt out');
    assertBelow(white.share, 0.1 * gold.share, 'the pale share of the glowing letters');
    assertReads(await guest.words(), headline);
}

test('Thermal', async (t) => {
    const guest = await Guest.at(t, 'thermal.html');
    const { page } = guest;
    const hiddenInk = async () => (await guest.survey([0.47, 0.44, 0.06, 0.06])).solid.share;

    await t.test('opens on a comet, which leaves a trail of letters', async () => {
        await guest.pass(0.9);
        assertAbove((await guest.survey(left)).lit.share, 0.2, 'warmth behind it');
        assertBelow((await guest.survey([0.75, 0.25, 0.13, 0.45])).lit.share, 0.01, 'warmth ahead of it');
        await guest.says('#source', 'DEVELOPING');
        await guest.misses('.hint');
    });

    await t.test('then the whole headline fills in evenly, and holds', async () => {
        await guest.pass(3.7);
        await assertEvenlyWarm(guest);
    });

    await t.test('by seven seconds it has cooled and hands over, and nothing more happens by itself', async () => {
        assertBelow((await guest.pass(2.5)).peak, 0.09, 'the hottest place');
        assert.match(await guest.sees('.hint'), /^Your cursor is warm/);
        assertBelow((await guest.pass(2.8)).peak, 0.09 / 4, 'the hottest place');
        assert.equal((await guest.survey()).lit.share, 0);
        await guest.says('#spot', '–');
    });

    await t.test('a dash barely marks it', async () => {
        const { peak } = await guest.stroke([0.1, 0.47], [0.9, 0.47], 0.25, { steps: 4 });
        await guest.leave();
        assert.ok(peak > 0.02 && peak < 0.25, `its peak is ${peak}`);
        await guest.pass(2);
    });

    await t.test('letters surface only where the cursor has warmed it, and cool in its wake', async () => {
        await guest.stroke([0.12, 0.35], [0.33, 0.35], 1.2);
        assertAbove((await guest.survey(left)).gold.share, 0.02, 'letters');
        assert.equal((await guest.survey(right)).lit.share, 0);
        await guest.leave();
        const { heat } = await guest.pass(0.05);
        assertNear((await guest.pass(1.4)).heat / heat, 0.5, 0.02, 'heat after one half-life');
        await guest.pass(5);
        assert.equal((await guest.survey()).lit.share, 0);
    });

    await t.test('the corner and the panel give the temperature under the cursor, which climbs', async () => {
        await guest.point(0.5, 0.47);
        let before = 18;
        for (const seconds of [0.1, 0.3]) {
            const { probe_celsius, heat } = await guest.pass(seconds);
            assertAbove(probe_celsius, before + 10, 'the probe');
            before = probe_celsius;
            await guest.says('.corner .figures span', probe_celsius.toFixed(1));
            await guest.says('#spot', `${probe_celsius.toFixed(1)}°`);
            await guest.says('#mean', `${(18 + 102 * heat).toFixed(1)}°`);
        }
        assert.equal(await guest.sees('#source'), 'SPOT');
    });

    await t.test('the hidden line surfaces only at white heat, and goes with it', async () => {
        assert.equal(await hiddenInk(), 0);
        assert.equal((await guest.pass(2.5)).peak, 1, 'the hottest place');
        assertAbove(await hiddenInk(), 0.1, 'its ink');
        assertReads(
            await page.screenshot({ clip: { x: 345, y: 226, width: 110, height: 56 } }),
            'thank you\nfor the loan',
        );
        await guest.misses('.hint');
        await guest.leave();
        await guest.pass(0.5);
        assert.equal(await hiddenInk(), 0);
    });

    await t.test('under reduced motion it is an even poster, with no read-out', async () => {
        await page.emulateMedia({ reducedMotion: 'reduce' });
        await guest.sees('.still-note');
        await guest.settle();
        for (const part of ['.corner', '.readings', '.hint']) await guest.misses(part);
        await assertEvenlyWarm(guest);
        await guest.assertSound('the poster');
    });

    await t.test('which plays for a visitor who asks', async () => {
        await page.getByRole('button', { name: 'Play', exact: true }).click();
        await guest.sees('.corner');
        await guest.settle();
        assertNear((await guest.play(0.2)).time, 0.2, 0.02, 'its time');
    });
});

test('Thermal says which of several lines is on the plate, and reads no more than its scale', async (t) => {
    const guest = await Guest.at(t, `thermal.html${fragmentFor({ text: ['FIRST', 'SECOND'] })}`);
    await guest.says('.count', 'LINE 1 OF 2');
    await guest.run(() => el.press('next'));
    await guest.point(0.5, 0.47);
    await guest.pass(5);
    await guest.says('.count', 'LINE 2 OF 2');
    await guest.says('#hottest', '120.0°');
    await guest.says('#spot', '120.0°');
});

test('Thermal with scripts off is real text on a gradient of heat', async (t) => {
    const { page, faults } = await Guest.at(t, 'thermal.html', { javaScriptEnabled: false, ready: 0 });
    await page.waitForLoadState('load');
    const text = page.getByText('WARMTH IS BORROWED');
    const { x, y, width, height } = await text.boundingBox();
    assertReads(
        await page.screenshot({ clip: { x: x - 40, y: y - 40, width: width + 80, height: height + 80 } }),
        headline,
    );
    assert.match(
        await page.evaluate(() => getComputedStyle(document.querySelector('word-matter'), '::after').backgroundImage),
        /^radial-gradient/,
    );
    assert.equal(await page.locator('.corner').isVisible(), false);
    assert.deepEqual(faults, []);
});
