// Correcting captions, timing lyrics, and a long video that stays on the disk.
import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { inflateSync } from 'node:zlib';

import { ask, assertNear, assertReads, launch } from '../harness.mjs';
import { filesIn } from '../private_files.mjs';
import { beeps, decode, ffmpeg, Studio } from '../studio.mjs';

const browser = await launch();
after(() => browser.close());

const saveAs = (studio, format) =>
    studio.inExport('Subtitles', () => studio.saved(() => studio.click(`Save ${format}`)));
const cuesOf = async (studio) => JSON.parse(readFileSync(await saveAs(studio, 'JSON'), 'utf8')).cues;
const spokenIn = (cues) => cues.map(({ words }) => words.map(({ text, start }) => `${text}@${start}`).join(' '));

test('corrections', async (t) => {
    const studio = await Studio.alone(t, browser);
    const { page } = studio;
    const said = (text, start) => ({ word: ` ${text}`, start, end: start + 0.5 });
    const segments = [
        { start: 1, end: 3, words: ['I', 'scream', 'for', 'all'].map((text, n) => said(text, 1 + n / 2)) },
        { start: 5, end: 6, words: [said('<b>Come', 5), said('along', 5.5)] },
    ];
    await studio.drop(['talk.json', JSON.stringify({ segments })]);
    await page.getByRole('button', { name: /I scream/ }).click();

    await t.test('words that stay keep their times', async () => {
        await studio.type('The caption’s words', 'Ice cream is for all');
        await studio.click('cream');
        await studio.type('When “all” begins', '2,75');
        const cues = await cuesOf(studio);
        assert.match(spokenIn(cues)[0], /^Ice@1 cream@1\.\d+ is@1\.\d+ for@2 all@2\.75$/);
        assert.deepEqual(
            cues[0].words.filter(({ keyword }) => keyword).map(({ text }) => text),
            ['cream'],
        );
        await studio.type('When “for” begins', '9');
        assert.match(await studio.mistake(), /“9” will not do; use a time from 0:01\.\d+ to 0:02\.75/);
    });
    await t.test('Enter closes a cue, and a double click on a word of it selects that word', async () => {
        const cues = await cuesOf(studio);
        await studio.find('textbox', 'The caption’s words').press('Enter');
        await page.locator('#cues').getByText('all', { exact: true }).dblclick();
        await page.keyboard.type('you');
        assert.deepEqual(
            spokenIn(await cuesOf(studio)),
            spokenIn(cues).map((cue) => cue.replace('all', 'you')),
        );
        await studio.click('Undo');
    });
    await t.test('a cue is split, joined and retimed', async () => {
        const field = studio.find('textbox', 'The caption’s words');
        await field.evaluate((input) => input.setSelectionRange(13, 13));
        await field.press('Shift+Enter');
        assert.equal(await field.inputValue(), 'for all');
        await field.press('Backspace');
        assert.equal(await field.inputValue(), 'Ice cream is for all');
        await page.getByRole('button', { name: /Come along/ }).click();
        await studio.type('The caption’s start', '0:07');
        assert.equal(
            readFileSync(await saveAs(studio, 'SRT'), 'utf8'),
            '1\n00:00:01,000 --> 00:00:03,000\nIce cream is for all\n\n2\n00:00:07,000 --> 00:00:08,000\n<b>Come along\n',
        );
    });
    await t.test('the program reads them as they were saved, after a new style and a reload', async () => {
        const cues = await cuesOf(studio);
        await studio.chooseLook('Caption styles', 'Pill');
        await studio.reload();
        assert.deepEqual(
            spokenIn(JSON.parse(ask('transcript', await saveAs(studio, 'WebVTT')).stdout).cues),
            spokenIn(cues),
        );
        const beside = page.waitForEvent(
            'download',
            (download) => download.suggestedFilename() === 'talk.captions.json',
        );
        const scene = await studio.scene();
        assert.deepEqual([scene.captions, scene.params.highlight], ['talk.captions.json', 'pill']);
        assert.deepEqual((await json(await (await beside).createReadStream())).cues, cues);
    });
    await t.test('a file in a code page is read in the one that the user picks', async () => {
        await studio.drop([
            'old.srt',
            Buffer.from('1\n00:00:01,000 --> 00:00:02,000\n\xcf\xf0\xe8\xe2\xe5\xf2\n', 'latin1'),
        ]);
        await studio.find('combobox', 'Alphabet').selectOption('Cyrillic');
        await studio.click('Open');
        assert.deepEqual(spokenIn(await cuesOf(studio)), ['Привет@1']);
    });
    await studio.assertClean();
});

test('lyrics are timed by tapping along', async (t) => {
    const studio = await Studio.alone(t, browser);
    const { page, visit } = studio;
    await studio.openScene({ effect: 'bounce', size: [64, 36], audio: 'song.wav' }, [
        'song.wav',
        ffmpeg('-f', 'lavfi', '-i', beeps(9), '-f', 'wav', '-'),
    ]);
    await studio.click('Captions');
    await page.locator('#lyrics').fill('[Verse]\nFirst line\n\nSecond line\nNever tapped');
    await studio.click('Tap along');
    const pressAt = async (time, key) => {
        await studio.settled();
        await visit.run((until) => {
            while (document.querySelector('#scrubber').valueAsNumber < until - 0.01) window.step(1, 0.1);
        }, time);
        await page.keyboard.press(key);
    };
    for (const [time, key] of [
        [1, ' '],
        [2.5, ' '],
        [2.5, 'Backspace'],
        [3, ' '],
        [3, 'Escape'],
    ])
        await pressAt(time, key);
    const cues = await cuesOf(studio);
    assert.deepEqual(
        cues.map(({ words }) => words.map(({ text }) => text).join(' ')),
        ['First line', 'Second line', 'Never tapped'],
    );
    assertNear([cues[0].start, cues[0].end, cues[1].start], [1, 3, 3], 0.02);
    assert.ok(cues[2].start > 3.5);
    await studio.assertClean();
});

test('a large video of ten minutes', async (t) => {
    const studio = await Studio.alone(t, browser);
    const { page, visit } = studio;
    const [clip, srt] = ['Private.mp4', 'talk.srt'].map((name) => join(studio.folder, name));
    // Its brightness tells the time, and the rest is a box that players skip.
    ffmpeg(
        '-f',
        'lavfi',
        '-i',
        "color=s=32x18:r=2:d=600,format=yuv420p,geq=lum='216-T/3':cb=128:cr=128,scale=320:180",
        '-crf',
        '5',
        clip,
    );
    const padding = Buffer.alloc(65 << 20);
    padding.writeUInt32BE(padding.length);
    padding.write('free', 4);
    writeFileSync(clip, padding, { flag: 'a' });
    const stamp = (seconds) => new Date(1000 * seconds).toISOString().slice(11, 23).replace('.', ',');
    const lines = Array.from(
        { length: 200 },
        (_, n) => `${n + 1}\n${stamp(3 * n)} --> ${stamp(3 * n + 2.8)}\nCaption number ${n}\n`,
    );
    writeFileSync(srt, lines.join('\n'));
    await studio.pick(clip, srt);

    await t.test('the playhead moves before anything is simulated, and the frame follows', async () => {
        const atOnce = await visit.run(() => {
            const scrubber = document.querySelector('#scrubber');
            scrubber.value = 541.5;
            scrubber.dispatchEvent(new Event('input'));
            return [document.querySelector('#time').textContent, document.querySelector('#frame').ariaBusy];
        });
        assert.deepEqual(atOnce, ['9:01.50', 'true']);
        await studio.settled();
        assertNear(await page.locator('#footage').evaluate((video) => video.currentTime), 541.5, 0.01);
        const shown = join(studio.folder, 'shown.png');
        assertReads(await page.locator('#frame').screenshot({ path: shown }), 'Caption number 180');
        const levels = decode(shown);
        assertNear(levels[4 * Math.floor(levels.length / 9)], ((200 - 541.5 / 3) * 255) / 219, 2, 'the video’s grey');
        assert.match(await page.locator('#cues [aria-current]').textContent(), /number 180/);
    });
    await t.test('it is in no storage, link or page', async () => {
        assert.ok((await visit.run(() => navigator.storage.estimate())).usage < statSync(clip).size / 20);
        const link = await studio.inExport('Link', (pane) => studio.shared(pane));
        const { scene, files } = JSON.parse(inflateSync(Buffer.from(link.split('#scene=')[1], 'base64url')));
        assert.deepEqual([scene.background, scene.duration, Object.keys(files)], ['video.mp4', 600, ['captions']]);
        const html = readFileSync(
            await studio.inExport('Web page', () => studio.saved(() => studio.click('Save page'))),
            'utf8',
        );
        assert.ok(!html.includes('Private') && !filesIn(html).some(({ bytes }) => bytes.includes('ftyp')));
    });
    await t.test('after a reload it is asked for, and nothing is exported without it', async () => {
        const scene = await studio.scene();
        await studio.reload();
        assert.match(await page.locator('#requests').textContent(), /needs Private\.mp4/);
        await studio.inExport('Video', async () => {
            await studio.click('Render video');
            assert.match(await page.locator('#export-message p').textContent(), /needs Private\.mp4/);
        });
        await studio.pick(clip);
        assert.deepEqual([await page.locator('#requests').textContent(), await studio.scene()], ['', scene]);
        assertNear(await page.locator('#footage').evaluate((video) => video.currentTime), 541.5, 0.01);
    });
    await studio.assertClean();
});
