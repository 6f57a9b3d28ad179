// A visit to Sidechain: the title card, the chain, the drum and its sound.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertNear, assertReads } from '../harness.mjs';
import { assertAbove, assertBelow, Guest } from '../pieces.mjs';

const beat = 60 / 118;

function listen() {
    window.sounds = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
        window.sounds.push(this.buffer.duration);
        start.call(this);
    };
    window.AudioContext = class extends AudioContext {
        constructor() {
            window.speaker = super();
        }
    };
}

test('Sidechain', async (t) => {
    const guest = await Guest.at(t, 'sidechain.html', { before: listen });
    const { page } = guest;
    const [first, middle, last] = [0.04, 0.46, 0.83].map((x) => [x, 0.05, 0.1, 0.85]);
    const heard = () => guest.run(() => window.sounds.splice(0));
    const toJustBeforeABeat = async () => {
        const { time } = await guest.readings();
        return guest.pass((Math.ceil(time / beat) + 1) * beat - 0.02 - time);
    };
    // The time and the pulses, every thirtieth of a second.
    const follow = (seconds) =>
        guest.run(
            (count) => Array.from({ length: count }, () => (el.seek(el.readings.time + 1 / 30), el.readings)),
            Math.round(30 * seconds),
        );
    let title;

    await t.test('opens on a dark, still and silent title card, with its tag line and hint', async () => {
        await guest.pass(1);
        title = { first: (await guest.survey(first)).white, middle: (await guest.survey(middle)).white };
        title.solid = (await guest.survey()).solid.share;
        assertReads(await guest.words(), 'SHOCKWAVE');
        await guest.click(0.2, 0.4);
        assert.equal((await guest.pass(10)).kicks, 0);
        assertNear((await guest.survey(first)).white.top, title.first.top, 1e-6, 'the first letter');
        assertAbove((await guest.survey()).dark.share, 0.85, 'darkness');
        assert.match(await guest.sees('.tag-line'), /^Only the first letter/);
        assert.match(await guest.sees('.hint'), /bend the chain\. Click/);
        await guest.misses('.mute');
        assert.equal(await guest.run(() => 'speaker' in window), false);
    });

    await t.test('Enter turns solid type to particles, which sag in an arc', async () => {
        await page.getByRole('button', { name: 'Enter', exact: true }).click();
        await guest.leave();
        await guest.misses('.card');
        await guest.pass(1.05);
        const now = { first: (await guest.survey(first)).white, middle: (await guest.survey(middle)).white };
        assertBelow((await guest.survey()).solid.share, 0.5 * title.solid, 'unbroken ink');
        assertAbove(now.middle.bottom - title.middle.bottom, now.first.bottom - title.first.bottom + 0.01, 'the sag');
    });

    await t.test('at 118 beats a minute, a kick flattens each of the nine letters in turn', async () => {
        await guest.pass(4);
        const before = await toJustBeforeABeat();
        const wave = await follow(beat + 0.3);
        // The last beat's wave is still in the later letters when this one begins.
        const arrivals = before.pulse.map((_, link) =>
            wave.findIndex(({ pulse }, n) => n >= link && pulse[link] > 0.8),
        );
        assert.equal(arrivals.length, 9);
        assert.ok(
            arrivals.every((at, link) => at >= (arrivals[link - 1] ?? 0)) && arrivals[8] > arrivals[0] + 6,
            `${arrivals}`,
        );
        assert.equal((await guest.pass(20 * beat)).kicks - wave.at(-1).kicks, 20);
    });

    await t.test('the first letter lurches down, and its spring flashes blue', async () => {
        await toJustBeforeABeat();
        const before = await guest.survey(first);
        await guest.pass(0.12);
        assertAbove((await guest.survey(first)).white.top, before.white.top + 0.03, 'its top');
        assertAbove((await guest.survey([0.1, 0.3, 0.15, 0.4])).cool.share, 0, 'blue');
    });

    await t.test(
        'between waves the letters fan out in red and blue, the last most widely, until a wave comes',
        async () => {
            await toJustBeforeABeat();
            const [slight, wide] = [await guest.survey(first), await guest.survey(last)];
            const fanOf = ({ warm, white }) => white.top - warm.top;
            assertAbove(fanOf(wide), 2 * fanOf(slight), 'the reach of the last one’s fan');
            assertAbove(Math.min(wide.warm.share, wide.cool.share), 0.005, 'each colour');
            while ((await guest.pass(1 / 30)).pulse[8] < 0.9);
            const struck = await guest.survey(last);
            assertAbove(struck.solid.share, 3 * wide.solid.share, 'its solid face');
            assertBelow(struck.cool.share, wide.cool.share / 3, 'what is left of its fan');
        },
    );

    await t.test('the chain curves away from the cursor', async () => {
        const topWithCursorAt = async (y) => {
            await guest.point(0.5, y);
            await guest.pass(1);
            await toJustBeforeABeat();
            return (await guest.survey(middle)).white.top;
        };
        assertAbove((await topWithCursorAt(0.36)) - (await topWithCursorAt(0.6)), 0.08, 'the middle letter’s shift');
        await guest.leave();
        await guest.pass(2);
    });

    await t.test('the drum sounds, and a click adds a heavier kick that rings for longer', async () => {
        await guest.until(() => window.speaker.state === 'running');
        const before = await toJustBeforeABeat();
        await guest.play(0.3);
        await guest.click(0.5, 0.85);
        const { kicks, pulse } = await guest.play(0.1);
        assert.equal(kicks - before.kicks, 2);
        assertNear(
            (await guest.heard('beat')).map(({ strength }) => strength),
            [1, 1.6],
            0.01,
        );
        const sounds = await heard();
        assert.equal(sounds.length, 2);
        assertNear(sounds, [0.25, 0.5], 0.02, 'their lengths');
        const crests = [pulse.slice(0, 3), pulse.slice(6)].map((links) => Math.max(...links));
        assertAbove(Math.min(...crests), Math.min(...pulse.slice(3, 6)) + 0.3, 'two waves, with a trough between');
        await guest.misses('.hint');
    });

    await t.test('Mute silences it and the chain plays on', async () => {
        await page.getByRole('button', { name: 'Mute' }).click();
        const before = await toJustBeforeABeat();
        assert.equal((await guest.play(0.1)).kicks, before.kicks + 1);
        assert.deepEqual(await heard(), []);
        await page.getByRole('button', { name: 'Unmute' }).click();
        await toJustBeforeABeat();
        await guest.play(0.1);
        assert.equal((await heard()).length, 1);
    });

    await t.test('a breeze sways it once the visitor has been still for three seconds', async () => {
        // With the drum stopped, since its waves would hide the breeze.
        await guest.run(() => el.setAttribute('bpm', '0'));
        await guest.settle();
        const sway = async (meanwhile) => {
            const tops = [];
            for (let n = 0; n < 6; n++) {
                await meanwhile(n);
                await guest.pass(0.7);
                tops.push((await guest.survey(first)).white.top);
            }
            return Math.max(...tops) - Math.min(...tops);
        };
        const fidget = (n) => guest.point(0.6 + 0.01 * n, 0.99);
        await guest.stroke([0.6, 0.99], [0.7, 0.99], 9);
        const attended = await sway(fidget);
        await guest.pass(4);
        assertAbove(await sway(() => {}), attended + 0.005, 'the sway');
        await guest.assertClean();
    });
});
