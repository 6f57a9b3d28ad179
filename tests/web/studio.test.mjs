// The editor with its server: from words to a video, and an export that looks like the preview.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { after, test } from 'node:test';

import { assertNear, assertReads, launch, program, root, scratchFolder } from './harness.mjs';
import { decode, eventually, processesIn, startServer, Studio } from './studio.mjs';

const browser = await launch();
after(() => browser.close());

// In levels of 255, between two pictures.
function difference(...files) {
    const [a, b] = files.map((file) => decode(file));
    assert.equal(a.length, b.length);
    return a.reduce((sum, level, at) => sum + Math.abs(level - b[at]), 0) / (a.length * 0.75);
}

test('a newcomer types a word and gets a transparent video of it', async (t) => {
    const server = await startServer(t);
    const studio = await Studio.open(t, browser, server.address);
    const { page } = studio;
    assert.equal(page.url(), server.base, 'the token has left the address');

    await page.keyboard.type('HELLO');
    await studio.click('Transparent');
    await studio.type('Width in pixels', '480');
    await studio.type('Height in pixels', '270');
    const legible = await studio.time();
    const length = Number(await page.locator('#scrubber').getAttribute('max'));
    await studio.click('Export');
    assert.ok(await page.getByRole('radio', { name: /MP4/ }).isDisabled());
    const video = await studio.saved(() => studio.click('Render video'));

    assert.equal(basename(video), 'hello.webm');
    const withAlpha = ['-c:v', 'libvpx-vp9'];
    const frameBytes = 480 * 270 * 4;
    const frames = decode(video, withAlpha);
    assert.equal(frames.length / frameBytes, Math.round(length * 30));
    const frame = frames.subarray(Math.round(legible * 30) * frameBytes).subarray(0, frameBytes);
    const alphas = frame.filter((_, at) => at % 4 === 3);
    assert.ok(alphas[0] <= 2 && alphas.at(-1) <= 2, 'the corners are clear');
    assert.ok(alphas.some((alpha) => alpha > 200) && alphas.some((alpha) => alpha > 20 && alpha < 128));
    const overBlack = frame.map((level, at) => (at % 4 === 3 ? 255 : (level * frame[at | 3]) / 255));
    const toPng = '-v error -f rawvideo -pix_fmt rgba -s 480x270 -i - -f image2pipe -c:v png -'.split(' ');
    assertReads(execFileSync('ffmpeg', toPng, { input: overBlack }), 'HELLO');
    await studio.visit.until(() => document.querySelector('#result video').videoWidth === 480);

    await t.test('a GIF is small enough for a chat, in the shape of the scene', async () => {
        await studio.click('Close');
        await studio.type('Height in pixels', '480');
        await studio.type('Total length', '0.5');
        await studio.click('Export');
        await page.getByRole('radio', { name: /GIF/ }).check({ force: true });
        const gif = readFileSync(await studio.saved(() => studio.click('Render video')));
        assert.deepEqual([gif.readUInt16LE(6), gif.readUInt16LE(8)], [336, 336]);
        await studio.click('Render another');
        await page.getByRole('radio', { name: /WebM/ }).check({ force: true });
    });
    await t.test('a render shows its progress, and Cancel ends it', async () => {
        await studio.click('Close');
        await studio.type('Total length', '600');
        await studio.click('Export');
        await studio.click('Render video');
        await page.getByText(/Frame [1-9]\d* of 18000/).waitFor();
        await studio.click('Cancel');
        await studio.find('button', 'Render video').waitFor();
        const isClear = () => readdirSync(server.scratch).length + processesIn(server.scratch).length === 0;
        await eventually(isClear, 'no file or process is left');
    });
    await studio.assertClean();
});

test('the scene that the command names opens with its files, and exports as it shows', async (t) => {
    const folder = scratchFolder(t);
    copyFileSync(join(root, 'build/fonts/recursive/Recursive_900Black.ttf'), join(folder, 'my black.ttf'));
    const scene = {
        version: 1,
        effect: 'sidechain',
        text: ['It’s "late" at the office مرحبا 42 🙂'],
        size: [640, 360],
        font: 'my black.ttf',
        params: { tracking: 0, line_height: 1.2 },
    };
    writeFileSync(join(folder, 'late.json'), JSON.stringify(scene));
    const viewport = { width: 1260, height: 800 }; // which makes the preview as large as the export
    const server = await startServer(t, [join(folder, 'late.json')]);
    const studio = await Studio.open(t, browser, server.address, { reducedMotion: 'reduce', viewport });
    assert.deepEqual(await studio.scene(), scene);

    const preview = join(folder, 'preview.png');
    const compare = async () => {
        writeFileSync(preview, await studio.picture());
        const exported = await studio.inExport('Picture', () => studio.saved(() => studio.click('Save PNG')));
        assertNear(difference(preview, exported), 0, 0.5, 'the mean difference');
        return exported;
    };
    const first = join(folder, 'first.png');
    copyFileSync(await compare(), first);

    // The browser would take this name for a regular weight, and the native engine takes it for a bold.
    await studio.find('combobox', 'Font').selectOption('Recursive');
    await studio.settled();
    await studio.scrubTo(3.3);
    const exported = await compare();
    assert.ok(difference(first, exported) > 5, 'the measure tells pictures apart');

    await t.test('the command line gives the same picture', async () => {
        const command = await studio.inExport('Command', (pane) => pane.getByRole('textbox').inputValue());
        const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
        execFileSync('sh', ['-c', command.replace(/-o .*$/, '--at 3.3 -o typed.png')], {
            cwd: folder,
            env,
            stdio: 'pipe',
        });
        assert.ok(decode(join(folder, 'typed.png')).equals(decode(exported)));
    });
    await t.test('a reload keeps the work, and does not open the file again', async () => {
        await studio.reload();
        assert.equal((await studio.scene()).font, 'Recursive');
        await studio.click('Undo');
        assert.deepEqual(await studio.scene(), scene);
        const page = await studio.inExport('Web page', () => studio.saved(() => studio.click('Save page')));
        assert.match(readFileSync(page, 'utf8'), /<word-matter[^]*at the office/);
    });
    await studio.assertClean();

    await t.test('a font that the engine lacks is refused in its words', async () => {
        await studio.drop(['other.json', JSON.stringify({ ...scene, font: 'Antun' })]);
        assert.match(await studio.mistake(), /^other\.json: .*Antun.*Anton/);
        assert.deepEqual(await studio.scene(), scene);
    });
});
