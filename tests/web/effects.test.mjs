// Every effect without WebGL, and briefly with it. slow/effects_on_webgl.test.mjs has the rest.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { testEveryEffectOn } from './every_effect.mjs';
import { assertReads, effects, fonts, launch, launchWithWebGl, someEffects, Visit } from './harness.mjs';

testEveryEffectOn('cpu');

test('in every effect, a paused element shows new words without moving on', async (t) => {
    const browser = await launch();
    try {
        for (const effect of someEffects) {
            await t.test(effect, async (each) => {
                const body = `<style>${fonts} body { margin: 0; font-family: Manrope } word-matter { height: 100vh }</style>
                    <word-matter effect="${effect}" device="cpu">HARBOUR</word-matter>`;
                const visit = await Visit.of(each, browser, body, { viewport: { width: 640, height: 360 } });
                // It must play first, since one that never has would open a new poster.
                const { time } = await visit.pass(0.2);
                await visit.run(() => el.pause());
                await visit.settle();
                await visit.run(() => (el.text = 'WINTER'));
                await visit.settle();
                assertReads(await visit.picture(), 'WINTER');
                assert.equal((await visit.readings()).time, time);
                await visit.assertClean();
            });
        }
    } finally {
        await browser.close();
    }
});

test('every effect draws a title through WebGL', async (t) => {
    const browser = await launchWithWebGl();
    try {
        for (const effect of effects) {
            await t.test(effect, async (each) => {
                const body = `<style>${fonts} body { margin: 0; font-family: Manrope } word-matter { height: 100vh }</style>
                    <word-matter effect="${effect}" device="gl" in="0" hold="5" background="black">WINTER</word-matter>`;
                const visit = await Visit.of(each, browser, body, { viewport: { width: 640, height: 360 } });
                assert.equal((await visit.heard('ready'))[0].device, 'gl');
                await visit.pass(0.1);
                assertReads(await visit.picture(), 'WINTER');
                await visit.assertClean();
            });
        }
    } finally {
        await browser.close();
    }
});
