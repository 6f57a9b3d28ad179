// Exports where most users make them: with a graphics card, or in another browser.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { startEngine } from '../engines.mjs';
import { assertNear, launchWithWebGl, scratchFolder } from '../harness.mjs';
import { beeps, decode, dropFiles, ffmpeg, isSettled, onsetsIn, staticSite, streamsOf, Studio } from '../studio.mjs';

const browser = await launchWithWebGl();
after(() => browser.close());

// The engine leaves a software renderer alone, so this one is given a card's name. Its draws are counted.
function poseAsCard() {
    const { getParameter, drawArrays } = WebGL2RenderingContext.prototype;
    window.draws = 0;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
        const value = getParameter.call(this, name);
        return /SwiftShader/.test(value) ? 'A card' : value;
    };
    WebGL2RenderingContext.prototype.drawArrays = function (...given) {
        window.draws++;
        drawArrays.apply(this, given);
    };
}

test('a transparent video from WebGL is the one from the processor', async (t) => {
    const alphas = [];
    for (const before of [undefined, poseAsCard]) {
        const studio = await Studio.alone(t, browser, { before });
        const times = { in: 0.4, hold: 0.3, out: 0.3 };
        await studio.openScene({
            effect: 'neon',
            text: 'Hi',
            size: [160, 90],
            fps: 10,
            background: 'transparent',
            ...times,
        });
        const drawn = await studio.visit.run(() => window.draws);
        const frames = decode(await studio.render('WebM'), ['-c:v', 'libvpx-vp9']);
        if (before) assert.ok((await studio.visit.run(() => window.draws)) > drawn + 10, 'WebGL drew it');
        alphas.push(frames.filter((_, at) => at % 4 === 3));
        await studio.assertClean();
    }
    const mean = (levels) => levels.reduce((sum, level) => sum + level, 0) / levels.length;
    assert.equal(alphas[1].length, 160 * 90 * 10);
    assert.ok(mean(alphas[1].map((alpha, at) => Math.abs(alpha - alphas[0][at]))) < mean(alphas[0]) / 10);
});

test('Firefox exports a video in its own colours, with its sound in sync', async (t) => {
    const tab = await startEngine('Firefox');
    t.after(() => tab.close());
    const folder = scratchFolder(t);
    const sources = ['color=0xd02040:s=180x320:r=10:d=2', beeps(2)].flatMap((source) => ['-f', 'lavfi', '-i', source]);
    const clip = join(folder, 'clip.mp4');
    ffmpeg(...sources, '-vf', 'scale=out_color_matrix=bt709', '-colorspace', 'bt709', clip);
    await tab.goTo(await staticSite(t));
    await tab.until(isSettled);
    await tab.run(dropFiles, [['clip.mp4', readFileSync(clip, 'base64')]]);
    await tab.until(() => document.querySelector('#files li')?.textContent);
    await tab.until(isSettled);

    for (const format of ['mp4', 'webm']) {
        await tab.run((name) => {
            window.saved = undefined;
            HTMLAnchorElement.prototype.click = async function () {
                window.saved = (await (await fetch(this.href)).bytes()).toBase64();
            };
            for (const button of ['#export', `#formats [value=${name}]`, '#render'])
                document.querySelector(button).click();
        }, format);
        const file = join(folder, `made.${format}`);
        writeFileSync(file, await tab.until(() => window.saved), 'base64');
        assert.equal(streamsOf(file)[0].nb_read_packets, '20');
        assertNear([...decode(file).subarray(0, 3)], [208, 32, 64], 5, format);
        assert.equal(onsetsIn(file).length, 2);
        assertNear(onsetsIn(file), [0.5, 1.5], 0.012, format);
    }
});
