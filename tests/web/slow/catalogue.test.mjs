// The catalogue on the gallery's index: what it lists, what it loads, and that what it hands out works.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { after, test } from 'node:test';

import { ask, assertReads, effects, launch, program, scratchFolder, Visit } from '../harness.mjs';
import { fragmentFor, Guest, screens } from '../pieces.mjs';

const browser = await launch();
after(() => browser.close());

const templates = JSON.parse(ask('list', '--templates', '--json').stdout).map(({ name }) => name);
const phone = { viewport: { width: 400, height: 480 }, stepped: false, ready: 0 };

async function goTo(guest, name) {
    await guest.page.locator(`#${name}`).evaluate((card) => card.scrollIntoView());
    await guest.page.locator(`#${name} .picture.drawn`).waitFor();
    assert.equal(await guest.page.locator(`#${name} .fault`).textContent(), '', name);
}

const pixelsOf = (guest, name) => guest.page.locator(`#${name} canvas`).evaluate((canvas) => canvas.toDataURL());

test('it has every effect, preset and template, and loads only those in view', async (t) => {
    const guest = await Guest.at(t, `index.html${fragmentFor({ text: ['HARBOUR'] })}`, phone);
    const { page } = guest;
    const loaded = new Set();
    page.on('request', (request) => loaded.add(/wordmatter-(\w+)\.wasm/.exec(request.url())?.[1]));
    await page.getByRole('button', { name: 'Pause all' }).first().click();
    assert.deepEqual(
        (await guest.run(() => [...document.querySelectorAll('.card')].map(({ id }) => id))).sort(),
        [...effects, ...templates].sort(),
    );
    for (const effect of effects) {
        const { presets } = JSON.parse(ask('describe', effect, '--json').stdout);
        const offered = await page.locator(`#${effect} .presets label`).allTextContents();
        assert.deepEqual(offered.sort(), ['default', ...presets].sort());
    }

    await goTo(guest, 'topple');
    assert.ok(loaded.has('topple') && !loaded.has('fire') && !loaded.has('neon'), [...loaded].join());
    for (const name of [...effects, ...templates]) await goTo(guest, name);
    await goTo(guest, 'bounce');
    assertReads(await page.locator('#bounce canvas').screenshot(), 'HARBOUR');
    await page.getByLabel('Words for the catalogue').fill('MARKET');
    await guest.says('.recipe mark', 'MARKET');
    await goTo(guest, 'bounce');
    assertReads(await page.locator('#bounce canvas').screenshot(), 'MARKET');
    await guest.assertSound('the catalogue');
});

test('with no GPU the previews take turns, and under reduced motion one plays only when it is asked to', async (t) => {
    const guest = await Guest.at(t, 'index.html', { ...screens[1280], stepped: false, ready: 0 });
    const { page } = guest;
    await page.locator('.card').first().waitFor();
    const inView = (await page.locator('#captions .card').evaluateAll((cards) => cards.map(({ id }) => id))).slice(
        0,
        3,
    );
    const [first] = inView;
    const goToTheirRow = async () => {
        for (const name of inView) await goTo(guest, name);
    };
    const moving = async () => {
        const frames = () =>
            guest.run(async (names) => {
                const look = () => names.map((name) => document.querySelector(`#${name} canvas`).toDataURL());
                const before = look();
                for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
                return look().map((picture, index) => picture !== before[index]);
            }, inView);
        return (await frames()).flatMap((moves, index) => (moves ? inView[index] : []));
    };
    await goToTheirRow();
    for (const seen = new Set(); seen.size < inView.length;) {
        const now = await moving();
        // Two have moved if the turn passed within those frames.
        assert.ok(now.length < 3, `${now} all play at once`);
        for (const name of now) seen.add(name);
    }

    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.reload();
    await goToTheirRow();
    assert.deepEqual(await moving(), []);
    const still = await pixelsOf(guest, first);
    await page.locator(`#${first}`).getByRole('button', { name: /^Play/ }).press('Enter');
    await guest.until(([name, was]) => document.querySelector(`#${name} canvas`).toDataURL() !== was, [first, still]);
    await guest.assertClean();
});

test('its snippet, command and link each give the visitor’s words, whatever is in them', async (t) => {
    const words = `-it's </script> {colour} $HOME \\`;
    const permissions = ['clipboard-read', 'clipboard-write'];
    const guest = await Guest.at(t, `index.html${fragmentFor({ text: [words] })}`, { ...phone, permissions });
    const { page } = guest;
    await page.getByRole('button', { name: 'Pause all' }).first().click();
    await page.locator('#bounce').getByLabel('pop').check();
    const copied = async (what) => {
        await page.getByRole('button', { name: `Copy the ${what}` }).click();
        await guest.says('.takeaway [role=status]', `The ${what} is copied.`);
        return guest.run(() => navigator.clipboard.readText());
    };

    const kinds = {
        Bounce: ['bounce', words, '--preset', 'pop', '--hold', '2'],
        Quote: ['quote', '--field', `quote=${words}`],
        Countdown: ['countdown', '--field', `title=${words}`],
    };
    for (const [title, same] of Object.entries(kinds)) {
        await page.getByRole('button', { name: `Use ${title}`, exact: true }).click();
        await guest.sees('.takeaway');
        const frame = '--size 320x180 --at 2 -o -';
        const command = (await copied('command')).replace(/-o \S+$/, frame);
        const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
        const made = spawnSync('sh', ['-c', command], { env, cwd: scratchFolder(t) });
        assert.equal(made.status, 0, `${command}: ${made.stderr}`);
        const direct = spawnSync(program, [
            'render',
            ...same.map((word) => (word === words ? ` ${word}` : word)),
            ...frame.split(' '),
        ]);
        assert.ok(made.stdout.equals(direct.stdout), command);

        const pasted = await Visit.of(t, browser, await copied('snippet'), { head: '' });
        assert.ok(
            (await pasted.run(() => JSON.stringify([el.text, el.fields]))).includes(JSON.stringify(words)),
            title,
        );
        await pasted.assertClean();

        const studio = await page.context().newPage();
        await studio.goto(await page.locator('#in-studio').evaluate(({ href }) => href));
        await studio.waitForFunction(
            (wanted) => [...document.querySelectorAll('input, textarea')].some(({ value }) => value === wanted),
            words,
        );
        await studio.close();
        await page.keyboard.press('Escape');
    }
});
