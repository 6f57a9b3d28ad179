// Videos that the browser makes on a plain host, decoded here, and exports that go wrong.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';

import { assertNear, assertReads, launch, scratchFolder } from '../harness.mjs';
import { beeps, decode, ffmpeg, onsetsIn, streamsOf, Studio } from '../studio.mjs';

const browser = await launch();
after(() => browser.close());

const title = { effect: 'bounce', text: 'HI', size: [128, 72], fps: 20, in: 0.2, hold: 0.4, out: 0.2 };
const subtitles = '1\n00:00:00,500 --> 00:00:01,300\nHELLO\n\n2\n00:00:02,400 --> 00:00:02,900\nWORLD\n';

function framesOf(file, [width, height], before) {
    const all = decode(file, before);
    const bytes = 4 * width * height;
    return Array.from({ length: all.length / bytes }, (_, n) => {
        const pixels = all.subarray(n * bytes, (n + 1) * bytes);
        return Object.assign(pixels, { at: (x, y) => [...pixels.subarray(4 * (y * width + x)).subarray(0, 4)] });
    });
}

const pngAt = (file, number, filter = 'null') =>
    ffmpeg(
        '-i',
        file,
        '-vf',
        `select=eq(n\\,${number}),${filter}`,
        '-frames:v',
        '1',
        '-f',
        'image2pipe',
        '-c:v',
        'png',
        '-',
    );

test('a captioned upright video has its own frames, and its sound in sync', async (t) => {
    // Stored on its side, as a phone does. Its upper part is a grey that tells each frame's number.
    const folder = scratchFolder(t);
    const [lying, clip, srt] = ['lying.mp4', 'clip.mp4', 'clip.srt'].map((name) => join(folder, name));
    const picture =
        "color=0x203060:s=360x640:r=20:d=3,format=yuv420p,geq=lum='if(lt(Y,100),20+3*N,lum(X,Y))':cb='if(lt(Y,50),128,cb(X,Y))':cr='if(lt(Y,50),128,cr(X,Y))',transpose=1";
    ffmpeg('-f', 'lavfi', '-i', picture, '-f', 'lavfi', '-i', beeps(3), '-crf', '10', '-c:a', 'aac', lying);
    ffmpeg('-i', lying, '-c', 'copy', '-metadata:s:v', 'rotate=90', '-metadata', 'location=+48.85+002.35/', clip);
    writeFileSync(srt, subtitles);
    const studio = await Studio.alone(t, browser);
    await studio.pick(clip, srt);

    for (const [format, codecs] of [
        ['MP4', ['h264', 'aac']],
        ['WebM', ['vp9', 'opus']],
    ]) {
        await t.test(format, async () => {
            const file = await studio.render(format);
            assert.equal(basename(file), `clip-captioned.${format.toLowerCase()}`);
            assert.deepEqual(
                streamsOf(file).map(({ codec_name: name }) => name),
                codecs,
            );
            assert.ok(!readFileSync(file).includes('48.85'), 'it does not say where it was filmed');
            const [own, made] = [clip, file].map((each) =>
                framesOf(each, [360, 640]).map((frame) => frame.at(180, 40)[1]),
            );
            assert.equal(made.length, 60);
            assertNear(made, own, 2, 'each frame is the video’s own, which differ by 3.5:');
            assert.equal(onsetsIn(file).length, 3);
            assertNear(onsetsIn(file), [0.5, 1.5, 2.5], 0.012, 'the beeps');
            const low = 'crop=360:200:0:340';
            assertReads(pngAt(file, 20, low), 'HELLO');
            assertReads(pngAt(file, 55, low), 'WORLD');
            assert.ok(
                framesOf(file, [360, 640])[2]
                    .subarray(4 * 360 * 200)
                    .every((level, at) => at % 4 || level < 80),
                'no caption shows early',
            );
        });
    }
    await t.test('an effect that refracts it is given each frame', async () => {
        const scene = {
            ...title,
            effect: 'vapor',
            size: [90, 160],
            fps: 10,
            background: 'clip.mp4',
            params: { box: [0.1, 0.6, 0.8, 0.2] },
        };
        await studio.openScene(scene, ['clip.mp4', readFileSync(clip)]);
        const greys = framesOf(await studio.render('MP4'), [90, 160]).map((frame) => frame.at(45, 5)[1]);
        assertNear(
            greys,
            greys.map((_, n) => ((4 + 6 * n) * 255) / 219),
            3,
        );
        assert.equal(greys.length, 30);
    });
    await studio.assertClean();
});

test('a title of two layers keeps its transparency, its colours and its times', async (t) => {
    const studio = await Studio.alone(t, browser);
    await studio.type('Width in pixels', '640');
    await studio.type('Height in pixels', '360');
    await studio.chooseLook('Templates', 'Lower third', '#browse');
    await studio.type('Name', 'ADA LOVELACE');
    await studio.type('Role', 'Engineer');
    await studio.type('Total length', '2.5');
    await studio.inExport('Video', () => studio.find('combobox', 'Frame rate').selectOption('24'));
    const size = [640, 360];
    const onPlate = [41, 320];

    const webm = await studio.render('WebM');
    const frames = framesOf(webm, size, ['-c:v', 'libvpx-vp9']);
    assert.equal(frames.length, 60);
    const mostAlpha = (frame) => frame.reduce((most, level, at) => (at % 4 < 3 ? most : Math.max(most, level)), 0);
    assert.ok(mostAlpha(frames[0]) <= 3, 'it begins clear');
    assert.equal(mostAlpha(frames.at(-1)), 0, 'no ghost is left');
    assertNear(frames[36].at(320, 100)[3], 0, 1);
    assertNear(frames[36].at(...onPlate), [255, 201, 51, 255], 5, 'the role’s plate');
    assertReads(pngAt(webm, 36, 'crop=400:40:30:262,scale=1200:-1'), 'ADA LOVELACE');

    const folder = scratchFolder(t);
    execFileSync('python3', ['-m', 'zipfile', '-e', await studio.render('PNG frames'), folder]);
    const names = readdirSync(join(folder, 'ada-lovelace')).sort();
    assert.deepEqual([names.length, names[0]], [60, 'ada-lovelace-0000.png']);
    const pictureAt = (number) => join(folder, 'ada-lovelace', names[number]);
    assert.deepEqual(framesOf(pictureAt(36), size)[0].at(...onPlate), [255, 201, 51, 255]);
    await studio.scrubTo(0.5);
    const still = await studio.inExport('Picture', () => studio.saved(() => studio.click('Save PNG')));
    assert.ok(decode(still).equals(decode(pictureAt(12))), 'frame 12 is the picture at 0.5 s');
    assert.ok(!decode(still).equals(decode(pictureAt(13))));
    await studio.assertClean();
});

test('sound, colour and loops', async (t) => {
    const studio = await Studio.alone(t, browser);
    await t.test('a song is in time, and a colour is true', async () => {
        const song = ffmpeg('-f', 'lavfi', '-i', beeps(2), '-f', 'flac', '-');
        await studio.openScene({ ...title, audio: 'song.flac', background: '#d02040' }, ['song.flac', song]);
        const file = await studio.render('MP4');
        const [picture, sound] = streamsOf(file);
        assert.deepEqual([picture.color_space, picture.color_range, sound.codec_name], ['bt709', 'tv', 'aac']);
        assertNear(framesOf(file, title.size)[0].at(2, 2), [208, 32, 64, 255], 3);
        assert.equal(onsetsIn(file).length, 2);
        assertNear(onsetsIn(file), [0.5, 1.5], 0.012);
    });
    await t.test('an effect’s own sound is there, unless the scene is muted', async () => {
        const scene = { effect: 'sidechain', text: 'HI', size: [64, 36], fps: 10, pointer: 'none', duration: 1 };
        await studio.openScene({ ...scene, events: [{ t: 0.5, beat: 1 }], params: { bpm: 40 } });
        assert.ok(onsetsIn(await studio.render('WebM')).some((time) => Math.abs(time - 0.5) < 0.04));
        await studio.inExport('Video', async (pane) => {
            await pane.getByText(/with sound$/).waitFor();
            await studio.find('checkbox', 'Sound').uncheck();
            await pane.getByText(/no sound$/).waitFor();
        });
        assert.equal(streamsOf(await studio.render('WebM')).length, 1);
    });
    await t.test('the preview of a loop is the frame that is exported', async () => {
        await studio.openScene({
            effect: 'thermal',
            text: 'HI',
            size: [64, 64],
            duration: 2,
            loop: true,
            params: { detail: 'low', half_life: 8 },
        });
        const side = String(await studio.visit.run(() => document.querySelector('#picture').width));
        for (const name of ['Width', 'Height']) await studio.type(`${name} in pixels`, side);
        await studio.scrubTo(0.5);
        const shown = join(studio.folder, 'shown.png');
        writeFileSync(shown, await studio.picture());
        const still = await studio.inExport('Picture', () => studio.saved(() => studio.click('Save PNG')));
        assert.ok(decode(still).equals(decode(shown)));
    });
    await studio.assertClean();
});

const spooledFiles = (studio) =>
    studio.visit.run(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));

test('an export that does not finish loses no work, and says why', async (t) => {
    const studio = await Studio.alone(t, browser);
    const { page } = studio;
    await studio.openScene({ ...title, duration: 3600 });
    const scene = await studio.scene();
    const begin = async (press = 'click') => {
        await page.click('#export');
        await page.locator('#render')[press]();
        await page.getByText(/Frame [1-9]\d+ of 72000/).waitFor();
    };

    await t.test('a double click renders, and Cancel leaves no file', async () => {
        await begin('dblclick');
        assert.notDeepEqual(await spooledFiles(studio), []);
        await studio.click('Cancel');
        await studio.find('button', 'Render video').waitFor();
        assert.deepEqual(await spooledFiles(studio), []);
        await studio.click('Close');
    });
    await t.test('a full disk', async () => {
        const session = await page.context().newCDPSession(page);
        const origin = new URL(page.url()).origin;
        await studio.type('Total length', '4');
        const { usage } = await session.send('Storage.getUsageAndQuota', { origin });
        await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 2000 });
        for (const format of ['MP4', 'PNG frames']) {
            await studio.inExport('Video', async () => {
                await page.getByRole('radio', { name: format }).check({ force: true });
                await page.click('#render');
                assert.match(
                    await page.locator('#export-message p').last().textContent(),
                    /is full\. Your work is unchanged/,
                );
            });
        }
        await session.send('Storage.overrideQuotaForOrigin', { origin });
        assert.deepEqual(await spooledFiles(studio), []);
        await studio.click('Undo');
    });
    await t.test('a tab that is closed', async () => {
        await begin();
        const other = await studio.tab(t, page.url());
        assert.equal(
            await other.page.locator('#mistake').textContent(),
            '',
            'a tab that is still at work is left alone',
        );
        await page.close();
        await other.visit.until(async () => (await navigator.locks.query()).held.length === 0);
        await other.reload();
        assert.match(await other.page.locator('#mistake .notice').textContent(), /hi\.zip was not finished/);
        assert.deepEqual(await other.scene(), scene);
    });
});

test('a browser with no encoder, or no room for work, says so', async (t) => {
    const before = () => {
        delete window.VideoEncoder;
        IDBObjectStore.prototype.put = function () {
            queueMicrotask(() => this.transaction.abort());
        };
        IDBTransaction.prototype.commit = () => {};
    };
    const studio = await Studio.alone(t, browser, { before });
    await studio.openScene({ ...title, image: 'mark.svg' }, [
        'mark.svg',
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>',
    ]);
    assert.match(await studio.mistake(), /no room to keep your work/);
    assert.equal((await studio.scene()).image, 'mark.svg');
    await studio.inExport('Video', async (pane) => {
        await pane.getByRole('radio', { name: /PNG frames/, checked: true }).waitFor();
        assert.equal(await pane.getByText('This browser lacks it').count(), 2);
    });
});

test('a video that cannot be decoded is refused, with its cause', async (t) => {
    const studio = await Studio.alone(t, browser);
    await studio.openScene(title);
    const scene = await studio.scene();
    const made = (name, ...flags) => {
        ffmpeg('-f', 'lavfi', '-i', 'testsrc=s=64x64:d=2', ...flags, join(studio.folder, name));
        return readFileSync(join(studio.folder, name));
    };
    const whole = made('whole.mp4', '-pix_fmt', 'yuv420p', '-movflags', 'faststart');
    for (const [name, content, cause] of [
        [
            'editor.mov',
            made('editor.mov', '-c:v', 'prores'),
            /^editor\.mov: this browser cannot decode its .*picture; save it as an H\.264 MP4/,
        ],
        ['old.avi', made('old.avi'), /^old\.avi: not an MP4, MOV, WebM or MKV video/],
        ['half.mp4', whole.subarray(0, whole.length - 1500), /^half\.mp4: the file is cut short/],
    ]) {
        await studio.drop([name, content]);
        assert.match(await studio.mistake(), cause);
    }
    assert.deepEqual(await studio.scene(), scene);
});
