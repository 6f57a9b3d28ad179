// A visit to Dissolution, from the first cloud to the sandbox.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, assertReads } from '../harness.mjs';
import { assertAbove, assertBelow, fragmentFor, Guest } from '../pieces.mjs';

const passages = ['SUGAR', 'VANISHES', 'AND YET', 'EVERY DROP', 'OF THE TEA', 'IS SWEET'];

// Sweeps from side to side with no rest, in the page, and gives the passage that it has reached.
function sweepEagerly(guest, seconds, last) {
    return guest.run(
        ([until, wanted]) => {
            for (let time = 0; time < until && el.readings.passage < wanted; time += 0.1) {
                const across = 0.1 + 0.8 * Math.abs(((time / 0.7) % 2) - 1);
                const place = { clientX: across * innerWidth, clientY: 0.52 * innerHeight };
                el.dispatchEvent(new PointerEvent('pointermove', { ...place, isPrimary: true }));
                el.seek(time + 0.1);
            }
            return el.readings.passage;
        },
        [seconds, last],
    );
}

test('a visitor who never stops sweeping gets to the finale, even through passages of one letter', async (t) => {
    const viewport = { width: 590, height: 400 };
    const own = await Guest.at(t, 'dissolution.html', { viewport });
    assert.equal(await sweepEagerly(own, 60, 6), 6);
    const letters = await Guest.at(t, `dissolution.html${fragmentFor({ text: ['I', 'O'] })}`, { viewport });
    assert.equal(await sweepEagerly(letters, 40, 2), 2);
});

test('Dissolution', async (t) => {
    const guest = await Guest.at(t, 'dissolution.html');
    const sweep = async () => {
        const readings = await guest.stroke([0.08, 0.52], [0.92, 0.52], 1.8, { steps: 6 });
        await guest.leave();
        return readings;
    };
    let word;

    await t.test('opens on dark teal, with a formless cloud all over it and no hint', async () => {
        const { particles, displaced } = await guest.pass(0.3);
        const { lit } = await guest.survey();
        assertNear(await guest.pixel(0.5, 0.005), [10, 26, 26, 255], 14, 'the ground');
        assert.equal(particles, 25000);
        assertAbove(displaced, 0.95, 'displaced');
        assertAbove(Math.min(lit.right - lit.left, lit.bottom - lit.top), 0.8, 'the cloud’s extent');
        await guest.caughtUp();
        await guest.misses('.hint');
    });

    await t.test('has condensed into the first word by 2.5 s, in silver, and breathes', async () => {
        assertBelow((await guest.pass(2.2)).displaced, 0.05, 'displaced');
        assertReads(await guest.words(), passages[0]);
        assert.equal((await guest.pass(1)).displaced, 0);
        const before = await guest.survey();
        word = before.white;
        assert.equal(before.warm.share, 0);
        assert.equal((await guest.pass(0.5)).displaced, 0);
        assert.notEqual((await guest.survey()).white.share, word.share);
    });

    await t.test('then shows its hint, worded for a mouse', async () => {
        assert.equal(await guest.sees('.hint'), 'Move your cursor through the word');
    });

    await t.test('the cursor warms what is near, which rises from ember to gold and strays sideways', async () => {
        await guest.point(word.left + 0.04, 0.54);
        await guest.pass(0.2);
        const atFirst = await guest.survey();
        assertAbove(atFirst.warm.share, 2 * atFirst.gold.share, 'ember');
        await guest.pass(0.4);
        assertAbove((await guest.survey()).gold.share, 2 * atFirst.gold.share, 'gold');
        await guest.pass(0.7);
        const { warm, white } = await guest.survey();
        assertBelow(warm.top, word.top - 0.05, 'the top of the plume');
        assertBelow(warm.left, word.left, 'its left edge');
        assertBelow(warm.right, 0.5, 'its right edge');
        assertNear(white.right, word.right, 0.005, 'the far end of the word');
    });

    await t.test('short of 60% the word stays, and cold particles go back to it', async () => {
        await guest.leave();
        const { displaced } = await guest.readings();
        assert.ok(displaced > 0.1 && displaced < 0.6, `${displaced} is displaced`);
        const later = await guest.pass(5);
        assert.equal(later.passage, 0);
        assertBelow(later.displaced, 0.02, 'displaced');
    });

    await t.test('past 60% the wreck of each word flows into the next, through all six', async () => {
        // A narrow window has half the particles, and takes half as long to test.
        await guest.page.setViewportSize({ width: 590, height: 540 });
        await guest.settle();
        assert.equal((await guest.pass(1.5)).particles, 12000);
        for (let passage = 1; passage < passages.length; passage++) {
            await sweep();
            const changed = await guest.pass(0.5);
            assert.equal(changed.passage, passage);
            assertAbove(changed.displaced, 0.3, 'still in the air');
            await guest.pass(4);
            assertReads(await guest.words(), passages[passage]);
            await guest.says('.progress .label', `${passage + 1} OF 6`);
        }
        await guest.misses('.hint');
        await guest.misses('.attribution');
    });

    await t.test('the finale forms in two lines, and its attribution fades in', async () => {
        await sweep();
        assert.equal((await guest.pass(4.5)).passage, 6);
        assert.match(await guest.sees('.attribution'), /^After Lavoisier/);
        assertReads(await guest.words(), 'WHAT DISSOLVES\nIS EVERYWHERE');
        assert.equal((await guest.survey([0, 0.518, 1, 0.004])).white.share, 0, 'there is a gap between the lines');
    });

    await t.test('and it is a sandbox: dissolved, it comes back', async () => {
        assertAbove((await sweep()).displaced, 0.6, 'displaced');
        const { passage, displaced } = await guest.pass(5);
        assert.equal(passage, 6);
        assertBelow(displaced, 0.05, 'displaced');
    });

    await t.test('a button begins it again', async () => {
        await guest.page.getByRole('button', { name: 'Begin again' }).click();
        await guest.says('.progress .label', '1 OF 6');
        await guest.misses('.attribution');
        await guest.assertClean();
    });
});
