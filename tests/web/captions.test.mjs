// Captions in the element, over a real video.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { assertNear, assertReads, fonts, launch, program, scratchFolder, Visit } from './harness.mjs';

const browser = await launch();
after(() => browser.close());

const subtitles = 'WEBVTT\n\n00:01.000 --> 00:03.000\nHARBOUR LIGHTS\n\n00:20.000 --> 00:22.000\nMORNING TIDE\n';

async function watch(t, attributes = '', { files, ...options } = {}) {
    const file = join(scratchFolder(t), 'a.webm');
    execFileSync('ffmpeg', [...'-v error -f lavfi -i color=0x405060:160x90:rate=5:d=30'.split(' '), file]);
    // The video comes after the element, and has bars at its sides.
    const body = `<style>${fonts}</style><word-matter for="talk" captions="a.vtt" text-size="0.14" ${attributes}></word-matter>
        <p>Above</p><video id="talk" muted style="width:600px;height:270px;margin-left:9px"></video>`;
    const visit = await Visit.of(t, browser, body, {
        files: { '/a.vtt': subtitles, '/a.webm': readFileSync(file), ...files },
        ...options,
    });
    // A blob can seek, which the test's server cannot offer.
    await visit.run(async () => (window.talk.src = URL.createObjectURL(await (await fetch('a.webm')).blob())));
    await visit.until(() => window.talk.readyState > 1);
    return visit;
}

async function seek(visit, seconds) {
    await visit.run((time) => void (window.talk.currentTime = time), seconds);
    await visit.until(() => !window.talk.seeking);
    await visit.settle();
}

/** How far across the canvas the lit word is, or null where there is none. */
const lit = (visit) =>
    visit.run(() => {
        const canvas = el.shadowRoot.querySelector('canvas');
        const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const places = [];
        for (let at = 0; at < data.length; at += 4) {
            if (data[at] > 220 && data[at + 2] < 110 && data[at + 3] > 220) places.push(((at / 4) % width) / width);
        }
        return places.length ? places.reduce((sum, place) => sum + place) / places.length : null;
    });

test("it lies over the video's picture, and follows seeks either way", async (t) => {
    const visit = await watch(t);
    assert.equal(await lit(visit), null);
    await seek(visit, 21.8);
    const [ours, theirs] = await visit.run(() => [el, window.talk].map((one) => one.getBoundingClientRect().toJSON()));
    assertNear([ours.x, ours.y, ours.width, ours.height], [theirs.x + 60, theirs.y, 480, 270], 0.6);
    assertReads(await visit.picture(), 'MORNING TIDE');
    assert.ok((await lit(visit)) > 0.55);
    await seek(visit, 1.2);
    assertReads(await visit.picture(), 'HARBOUR LIGHTS');
    assert.ok((await lit(visit)) < 0.45);
    assert.equal(await visit.run(() => document.elementFromPoint(300, 200).id), 'talk');
    assert.equal(await visit.run(() => el.shadowRoot.querySelector('slot').textContent), '');
    await visit.assertClean();
});

test('it keeps the time of a playing video at any rate, and rests while that is paused', async (t) => {
    const visit = await watch(t, 'template="ember"');
    for (const rate of [0.5, 4]) {
        const lag = await visit.run(async (playbackRate) => {
            const video = Object.assign(window.talk, { playbackRate });
            await video.play();
            const from = video.currentTime;
            while (video.currentTime < from + 0.3 * playbackRate) {
                await new Promise((resolve) => setTimeout(resolve, 10));
                window.step();
            }
            const before = video.currentTime;
            window.step();
            return [el.time - before, video.currentTime - el.time];
        }, rate);
        assert.ok(Math.min(...lag) > -0.051, `${lag} at ${rate}`);
    }
    await visit.run(() => window.talk.pause());
    await visit.until(() => window.waiting.size === 0 && el.time === window.talk.currentTime);
    await visit.assertClean();
});

test('with less motion, words still light in their time', async (t) => {
    const utf16 = Buffer.from(`\ufeff${subtitles.replaceAll('\n', '\r\n')}`, 'utf16le');
    const visit = await watch(t, 'template="ember"', { reducedMotion: 'reduce', files: { '/a.vtt': utf16 } });
    await seek(visit, 21.8);
    const [before] = [await visit.picture(), await seek(visit, 21.9)];
    assertReads(before, 'MORNING TIDE');
    assert.ok(before.equals(await visit.picture()));
});

test('mistakes are named', async (t) => {
    const files = { '/bad.srt': '1\n00:00:01,000 --> soon\nHi', '/old.srt': Buffer.from(subtitles + 'é', 'latin1') };
    files['/unmarked.srt'] = Buffer.from(subtitles, 'utf16le');
    const visit = await watch(t, '', { files });
    for (const [index, [name, value, words]] of [
        ['captions', 'bad.srt', /^bad.srt:2: .* is not a cue's times/],
        ['captions', 'old.srt', /^old.srt: .*save as UTF-8/],
        ['captions', 'unmarked.srt', /^unmarked.srt: it has zero bytes/],
        ['for', 'chat', /no <video> or <audio> has the id "chat"/],
    ].entries()) {
        await visit.run(([attribute, text]) => el.setAttribute(attribute, text), [name, value]);
        await visit.until((count) => window.heard.filter(({ type }) => type === 'error').length > count, index);
        assert.match((await visit.heard('error'))[index].message, words);
    }
});

test('a page holds its captions and their letters', async (t) => {
    const folder = scratchFolder(t);
    writeFileSync(join(folder, 'a.vtt'), subtitles.toLowerCase().replace('webvtt', 'WEBVTT'));
    const flags = 'page lyrics --captions a.vtt --set upcoming_opacity=1 -o page.html'.split(' ');
    execFileSync(program, flags, { cwd: folder, stdio: 'pipe' });
    const visit = await Visit.to(t, browser, pathToFileURL(join(folder, 'page.html')).href);
    await visit.run(() => el.seek(21.9));
    assertReads(await visit.picture(), 'MORNING TIDE');
    await visit.assertClean();
});
