// The tests of every effect, in three widths and under a real mouse and a real finger.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';

import { assertNear, assertReads, effects, fonts, launch, launchWithWebGl, someEffects, Visit } from './harness.mjs';

const word = 'HARBOUR';
// What each must show once the pointer has crossed its text and clicked, against a twin that was left alone.
const responses = {
    dissolution: (touched, alone) => touched.displaced > 0.3 && alone.displaced === 0,
    vapor: (touched, alone) => touched.moisture > 0.01 && alone.moisture === 0,
    sidechain: (touched, alone) => touched.kicks === 1 && alone.kicks === 0,
    thermal: (touched, alone) => touched.peak > 0.2 && alone.peak === 0,
    vortex: (touched, alone) => touched.ripples === 1 && alone.ripples === 0,
    bounce: (touched, alone) => touched.displacement > 0.05 && alone.displacement === 0,
    fire: (touched, alone) => touched.fuel > 1.3 * alone.fuel,
    smoke: (touched, alone) => touched.flow > 1.3 * alone.flow,
    ink: (touched, alone) => touched.flow > 1.3 * alone.flow,
    frost: (touched, alone) => touched.melted > 0.3 && alone.melted === 0,
    neon: (touched, alone) => touched.lit < 0.9 * alone.lit,
    lightning: (touched, alone) => touched.strikes === 1 && alone.strikes === 0,
    chrome: (touched, alone) => touched.splashes === 1 && alone.splashes === 0,
    handwriting: (touched, alone) => touched.smeared > 0.001 && alone.smeared === 0,
    sand: (touched, alone) => touched.worn > 0.05 && alone.worn === 0,
    shatter: (touched, alone) => touched.blows === 1 && alone.blows === 0,
    balloon: (touched, alone) => touched.popped === 1 && alone.popped === 0,
    topple: (touched, alone) => touched.loose > 0 && alone.loose === 0,
};
const settings = {
    dissolution: 'opening="0" particles="400"',
    sidechain: 'bpm="0"',
    thermal: 'intro="false"',
    neon: 'in="0" hold="9"',
    sand: 'in="0" hold="9"',
    topple: 'in="0" hold="9"',
};

const page = (effect, more) =>
    `<style>${fonts} body { margin: 0; font-family: Manrope } word-matter { height: 100vh }</style>
     <word-matter effect="${effect}" ${more}>${word}</word-matter>`;

async function cross(visit, touch) {
    const { width, height } = visit.page.viewportSize();
    const session = touch && (await visit.page.context().newCDPSession(visit.page));
    const finger = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    for (let step = 0; step <= 4; step++) {
        const at = { x: width * (0.2 + 0.15 * step), y: height * 0.5 };
        if (touch) await finger(step === 0 ? 'touchStart' : 'touchMove', at);
        else await visit.page.mouse.move(at.x, at.y);
        await visit.settle();
        assertNear((await visit.pass(0.15)).pointer, [at.x / width, 0.5], 0.01, 'the pointer');
    }
    if (touch) await finger('touchEnd');
    await (touch ? visit.page.touchscreen.tap(width / 2, height / 2) : visit.page.mouse.click(width / 2, height / 2));
    return visit.pass(0.1);
}

/** With 'cpu', the page asks for gl in a browser that has no WebGL. */
export function testEveryEffectOn(device) {
    describe(device === 'gl' ? 'with WebGL' : 'with WebGL off', () => {
        let browser;
        before(async () => (browser = await (device === 'gl' ? launchWithWebGl() : launch())));
        after(() => browser.close());

        test('a cloud condenses into its word', async (t) => {
            const body = page('dissolution', 'device="gl" pointer="none" particles="200" opening="1"');
            const visit = await Visit.of(t, browser, body, { viewport: { width: 200, height: 100 } });
            assert.ok((await visit.pass(0.05)).displaced > 0.8);
            assert.ok((await visit.pass(1.7)).displaced < 0.05);
        });

        for (const effect of someEffects) {
            test(`${effect} is legible at 1280, 768 and 375 pixels`, async (t) => {
                const options = { viewport: { width: 1280, height: 720 } };
                // Each tick of all the particles is slow in software WebGL, so there they begin as the word.
                const isFormed = effect === 'dissolution' && device === 'gl';
                const body = page(effect, `device="gl" ${isFormed ? 'opening="0" pointer="none"' : 'paused'}`);
                const visit = await Visit.of(t, browser, body, options);
                assert.equal((await visit.heard('ready'))[0].device, device);
                for (const viewport of [options.viewport, { width: 768, height: 576 }, { width: 375, height: 560 }]) {
                    await visit.page.setViewportSize(viewport);
                    await visit.until((width) => el.shadowRoot.querySelector('canvas').width === width, viewport.width);
                    if (isFormed) await visit.run(() => el.restart());
                    assertReads(await visit.picture(), word);
                    await visit.assertClean();
                }
            });
        }

        for (const effect of effects) {
            for (const touch of someEffects.includes(effect) ? [false, true] : [false]) {
                test(`${effect} answers a ${touch ? 'finger' : 'mouse'}`, async (t) => {
                    const options = touch
                        ? { viewport: { width: 375, height: 300 }, hasTouch: true, isMobile: true }
                        : { viewport: { width: 400, height: 250 } };
                    const body = page(effect, `device="gl" pointer="live" ${settings[effect] ?? ''}`);
                    const visit = await Visit.of(t, browser, body, options);
                    const alone = await visit.pass(0.85);
                    const untouched = await visit.picture();

                    await visit.run(() => el.restart());
                    const touched = await cross(visit, touch);
                    assert.ok(responses[effect](touched, alone), JSON.stringify({ touched, alone }));
                    assert.ok(!untouched.equals(await visit.picture()), 'the picture has changed');
                    await visit.assertClean();
                });
            }
        }
    });
}
