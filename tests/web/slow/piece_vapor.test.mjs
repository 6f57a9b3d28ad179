// A visit to Vapor: breathing on the glass, leaving it, and waiting for the fog.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, assertReads } from '../harness.mjs';
import { assertAbove, assertBelow, Guest } from '../pieces.mjs';

test('Vapor', async (t) => {
    const guest = await Guest.at(t, 'vapor.html', { viewport: { width: 960, height: 600 } });
    const fragments = await guest.run(() => el.text);
    const [upper, lower] = [
        [0, 0, 1, 0.4],
        [0, 0.6, 1, 0.4],
    ];
    const letters = async (area) => (await guest.survey(area)).dark;
    const trace = 2e-4; // of an area: the rims of stray drops

    await t.test('opens on pale blue frost, with five fragments that cannot be seen, and a hint', async () => {
        assert.equal((await guest.pass(0.7)).moisture, 0);
        const [red, , blue] = await guest.pixel(0.5, 0.3);
        assert.ok(red > 150 && blue > red + 10, `frost is ${red} red and ${blue} blue`);
        assert.equal(fragments.length, 5);
        assertBelow((await letters()).share, trace, 'letters');
        assert.equal(await guest.sees('.hint'), 'Move the cursor to breathe on the glass');
    });

    await t.test('the cursor is breath: a halo forms round it, and dark letters where it meets the words', async () => {
        const [before] = await guest.pixel(0.42, 0.13);
        await guest.point(0.42, 0.19);
        assertAbove((await guest.pass(1.5)).moisture, 0, 'moisture');
        assertAbove((await guest.pixel(0.42, 0.13))[0], before + 5, 'the halo');
        assertAbove((await letters([0.32, 0.12, 0.2, 0.14])).share, 0.03, 'letters under the breath');
        assertBelow((await letters(lower)).share, trace, 'letters far from it');
    });

    await t.test('they stay for as long as the breath does', async () => {
        const before = await letters(upper);
        await guest.stroke([0.41, 0.19], [0.43, 0.19], 2, { steps: 2 });
        assertAbove((await letters(upper)).share, 0.9 * before.share, 'letters');
        await guest.misses('.hint');
    });

    await t.test('and evaporate when it leaves, until the frost has healed', async () => {
        await guest.leave();
        const wet = await guest.readings();
        assertNear((await guest.pass(0.957)).moisture / wet.moisture, 0.5, 0.1, 'moisture after one half-life');
        assert.equal((await guest.pass(6.2)).fog, 0);
        assertBelow((await letters()).share, trace, 'letters');
    });

    await t.test('after eight idle seconds, fog rises from the bottom', async () => {
        const { fog } = await guest.pass(2.7);
        assert.ok(fog > 0.3 && fog < 0.55, `the fog is at ${fog}`);
        assertAbove((await letters(lower)).share, 0.005, 'letters below');
        assertBelow((await letters(upper)).share, trace, 'letters above');
    });

    await t.test('and brings out all five fragments', async () => {
        assert.equal((await guest.pass(5.5)).fog, 1);
        const words = await guest.words();
        // Tesseract takes a drop beside the last letter for part of it. The native tests compare every letter.
        for (const fragment of fragments) assertReads(words, fragment.replace(/ \S+$/, ''));
    });

    await t.test('it sinks when the visitor is back', async () => {
        await guest.point(0.5, 0.5);
        assert.equal((await guest.pass(1)).fog, 0);
        await guest.assertClean();
    });
});
