// Layers, clips, keyframes and styled words, as the pointer edits them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import axe from 'axe-core';

import { assertNear, launch } from '../harness.mjs';
import { ffmpeg, Studio } from '../studio.mjs';

const browser = await launch();
after(() => browser.close());

const layer = (text, y, times) => ({
    effect: 'bounce',
    text,
    in: 1,
    hold: 2,
    out: 1,
    ...times,
    params: { box: [0.2, y, 0.6, 0.2] },
});
const two = {
    size: [320, 180],
    fps: 20,
    duration: 10,
    layers: [layer('Upper words', 0.1), layer(['One', 'Two'], 0.6, { at: 1, hold: 1 })],
};
const timesOf = ({ at = 0, in: arrival, hold, out }) => [at, arrival, hold, out];

test('the timeline', async (t) => {
    const studio = await Studio.alone(t, browser);
    const { page } = studio;
    await studio.openScene(two);
    const second = async () => (await page.locator('#tracks').boundingBox()).width / 10;
    const dragBy = async (target, seconds, from = [0.5, 0.6]) =>
        studio.drag(target, from, [seconds * (await second()), 0]);
    const upper = studio.find('button', 'Upper words');
    const layers = async () => (await studio.scene()).layers;

    await t.test('a clip moves, is trimmed, and has handles for its entrance and exit', async () => {
        await dragBy(upper, 1.5);
        assertNear(timesOf((await layers())[0]), [1.5, 1, 2, 1], 0.001);
        await dragBy(upper.locator('[data-grip=end]'), 2.5);
        await dragBy(upper.locator('[data-grip=in]'), -0.5);
        await dragBy(upper.locator('[data-grip=out]'), -0.5);
        assertNear(timesOf((await layers())[0]), [1.5, 0.5, 4.5, 1.5], 0.001);
        await studio.click('Undo');
        assertNear(timesOf((await layers())[0]), [1.5, 0.5, 5, 1], 0.001, 'a drag is one step:');
    });
    await t.test('it snaps to another clip, and stops at its neighbour', async () => {
        await dragBy(upper, -0.42);
        assert.equal((await layers())[0].at, 1);
        await dragBy(studio.find('button', 'Two'), 2);
        await dragBy(studio.find('button', 'One'), 5);
        const { at, text } = (await layers())[1];
        assertNear(
            text.map((passage) => at + passage.at),
            [3, 6],
            0.001,
        );
    });
    await t.test('it zooms about the playhead', async () => {
        await studio.scrubTo(8);
        const [before, playhead] = [await second(), (await page.locator('#playhead').boundingBox()).x];
        await studio.click('Zoom in');
        assertNear([await second(), (await page.locator('#playhead').boundingBox()).x], [2 * before, playhead], 1);
        await studio.click('Zoom out');
    });
    await t.test('a press on the picture chooses the layer there, and places it', async () => {
        await studio.scrubTo(4.5);
        const frame = page.locator('#frame');
        await studio.drag(frame, [0.5, 0.2], [0, 0.2 * (await frame.boundingBox()).height]);
        assertNear(
            (await layers()).flatMap(({ params }) => params.box),
            [0.2, 0.3, 0.6, 0.2, 0.2, 0.6, 0.6, 0.2],
            0.003,
        );
        await studio.find('combobox', 'Exit effect').selectOption('sand');
        assert.deepEqual(
            (await layers()).map(({ out_effect: exit }) => exit),
            ['sand', undefined],
        );
        await studio.click('Undo');
    });
    await t.test('keyframes are added, moved, eased and removed', async () => {
        await studio.find('searchbox', 'Find a control').fill('rotation');
        await studio.scrubTo(2);
        await studio.find('button', 'Keyframe for Rotation').press('Enter');
        await studio.scrubTo(4);
        await studio.type('Rotation', '40');
        await dragBy(studio.find('button', 'Rotation at 0:04.00'), 1);
        await studio.find('combobox', 'Easing').selectOption('Linear');
        assert.deepEqual(
            (await layers())[0].animate.rotation.map(({ t: time, value }) => [time, value]),
            [
                [1, 0],
                [4, 40],
            ],
        );
        await studio.scrubTo(2.75);
        assert.equal(await studio.find('textbox', 'Rotation').inputValue(), '10');
        await studio.click('Remove keyframe');
        assert.equal((await layers())[0].animate.rotation.length, 1);
    });
    await t.test('a selected word is styled, and keeps its style as typing goes on', async () => {
        const field = studio.find('textbox', 'Layer 1');
        await field.focus();
        await field.evaluate((input) => input.setSelectionRange(6, 11));
        await studio.click('Italic');
        await page.locator('#style-ink').fill('#ff0000');
        await studio.type('Layer 1', 'Some upper words');
        assert.deepEqual((await layers())[0].text, [
            { spans: [{ text: 'Some upper ' }, { text: 'words', italic: true, ink: '#ff0000' }] },
        ]);
    });
    await t.test('a template is added at the playhead, and its layers move together', async () => {
        await studio.scrubTo(2);
        await studio.chooseLook('Templates', 'Lower third', '#add-layer');
        await page.keyboard.type('Ada');
        await page.keyboard.press('Tab');
        await studio.settled();
        await dragBy(studio.find('button', 'Ada'), 0.5);
        assert.deepEqual(
            (await layers()).slice(2).map(({ at, text }) => [at, text]),
            [
                [2.5, ['Ada']],
                [2.75, ['Your role']],
            ],
        );
        await studio.click('Send the layer back');
        await studio.click('Remove the layer');
        assert.deepEqual(
            (await layers()).map(({ name }) => name),
            [undefined, undefined, 'role'],
        );
    });
    await t.test('it passes axe-core, and the picture stays in sight on a small screen', async () => {
        await page.setViewportSize({ width: 1024, height: 640 });
        await studio.visit.run(axe.source);
        const { violations } = await studio.visit.run(() => window.axe.run(document, { resultTypes: ['violations'] }));
        assert.deepEqual(
            violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
            [],
        );
        await studio.find('searchbox', 'Find a control').fill('');
        await studio.find('textbox', 'Seed').focus();
        const { y, height } = await page.locator('#frame').boundingBox();
        assert.ok(y > 0 && y + height < 640 && height > 200, `${y}, ${height}`);
    });
    await t.test('a clip snaps to a beat of the song', async () => {
        const kicks = "aevalsrc='sin(2*PI*60*mod(t+0.27,1))*exp(-14*mod(t+0.27,1))*gt(t,0.7)':d=10:s=24000";
        await studio.openScene({ ...two, layers: [layer('Upper words', 0.1)], audio: 'song.wav' }, [
            'song.wav',
            ffmpeg('-f', 'lavfi', '-i', kicks, '-f', 'wav', '-'),
        ]);
        await page.locator('#waveform').waitFor();
        await dragBy(upper, 2.62);
        assertNear((await layers())[0].at, 2.73, 0.035);
    });
    await studio.assertClean();
});
