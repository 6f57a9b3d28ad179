// Every piece at three widths, by keyboard and by touch.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertReads } from '../harness.mjs';
import { assertAbove, fragmentFor, Guest, pieces, screens } from '../pieces.mjs';

// When each is ready for the visitor, and the reading that shows that it has felt them.
const cues = {
    dissolution: { from: 3, reading: 'displaced' },
    vapor: { from: 0.7, reading: 'moisture' },
    sidechain: { from: 0, reading: 'kicks' },
    thermal: { from: 7, reading: 'peak' },
    vortex: { from: 1.3, reading: 'ripples' },
};

// That no two things along the top or the foot lie over each other, or over the words.
function collisions() {
    const parts = [...document.querySelectorAll('.bar > *, .foot > *, .card > *, .box, [data-state=still] .ending')]
        .filter((part) => part.matches('.box') || part.checkVisibility({ visibilityProperty: true }))
        .map((part) => [part.className, part.getBoundingClientRect()])
        .filter(([, { width }]) => width > 0);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return parts.flatMap(([name, area], n) =>
        parts
            .slice(0, n)
            .filter(([, other]) => meet(area, other))
            .map(([other]) => `${name} and ${other}`),
    );
}

async function assertFits(guest, what) {
    await guest.assertSound(what);
    assert.deepEqual(await guest.run(collisions), [], what);
    assert.equal(await guest.page.locator('word-matter button').isVisible(), false, 'the bar has the only Pause');
}

async function assertHiddenLineClearsTheFinger(guest) {
    await guest.misses('.hidden-line');
    await guest.touch('touchStart', [0.5, 0.5]);
    await guest.pass(1.5);
    assert.equal(await guest.sees('.hidden-line'), 'thank you for the loan');
    await guest.touch('touchEnd');
}

for (const [index, name] of pieces.entries()) {
    const { from, reading } = cues[name];

    test(`${name} at 1280 pixels, by keyboard`, async (t) => {
        const guest = await Guest.at(t, `${name}.html`, screens[1280]);
        const { keyboard } = guest.page;
        const before = await guest.pass(from);
        await guest.sees('.hint');
        await assertFits(guest, name);

        await keyboard.press('Tab');
        assert.ok(await guest.run(() => document.activeElement === el), 'the first Tab reaches the piece');
        const next = await guest.run(() => document.querySelector('[rel=next]').href);
        assert.equal(next, new URL(`${pieces[(index + 1) % 5]}.html`, guest.page.url()).href);
        assert.match(await guest.sees('.hint'), /arrow key/);
        for (const key of ['ArrowLeft', 'ArrowUp', 'Enter']) await keyboard.press(key);
        assertAbove((await guest.pass(0.4))[reading], before[reading], reading);

        await keyboard.press(' ');
        await guest.page.getByRole('button', { name: 'Play', exact: true }).press('Enter');
        assert.equal(await guest.run(() => el.paused), false);

        await guest.page.getByRole('button', { name: 'Your words' }).press('Enter');
        await guest.assertSound('the editor');
        // These are Vortex's shortcuts. Closing the sheet keeps what was written.
        if (name === 'vortex') await keyboard.type('kpg');
        await keyboard.press('Escape');
        assert.equal(await guest.run(() => document.activeElement.innerText), 'Your words');
        if (name !== 'vortex') return;
        await guest.page.waitForURL(/#words=/);
        await guest.until(() => `${el.text}` === 'kpg');
        assert.equal(await guest.page.locator('#modifiers :checked').count(), 1);
    });

    test(`${name} at 375 and 768 pixels, by touch`, async (t) => {
        const guest = await Guest.at(t, `${name}.html`, screens[375]);
        const { page } = guest;
        const before = await guest.pass(from);
        assert.match(await guest.sees('.hint'), /finger|Tap/);
        await assertFits(guest, `${name} at 375`);
        if (name === 'dissolution') assert.equal(before.particles, 12000);
        if (name === 'sidechain') await page.getByRole('button', { name: 'Enter without sound' }).tap();

        const { pointer } = await guest.stroke([0.5, 0.7], [0.5, 0.45], 0.3, { finger: true, steps: 2 });
        assert.ok(pointer?.[1] < 0.5, 'an upward drag is the piece’s, and not a scroll');
        await page.touchscreen.tap(...guest.pixelsAt(0.5, 0.5));
        assertAbove((await guest.pass(0.4))[reading], before[reading], reading);
        if (name === 'thermal') await assertHiddenLineClearsTheFinger(guest);

        await page.setViewportSize(screens[768].viewport);
        await guest.settle();
        await guest.pass(0.05);
        await assertFits(guest, `${name} at 768`);
        await page.getByRole('button', { name: 'Your words' }).tap();
        await page.getByRole('button', { name: 'Close' }).tap();
        await guest.misses('dialog');
    });
}

// As much as each has room for.
const line = 'ALL THE BOATS COME HOME AT DUSK '.repeat(4);
const most = (lines, letters) => Array(lines).fill(line.slice(0, letters));
const fullest = {
    dissolution: { text: most(12, 40), finale: most(2, 40), attribution: most(1, 100) },
    vapor: { text: most(8, 100) },
    sidechain: { text: most(6, 40), tag: most(1, 100) },
    thermal: { text: most(4, 60) },
    vortex: { text: most(12, 100) },
};

for (const name of pieces) {
    test(`the still of ${name} holds the longest words on a phone`, async (t) => {
        const options = { ...screens[375], deviceScaleFactor: 2, reducedMotion: 'reduce' };
        const guest = await Guest.at(t, `${name}.html${fragmentFor(fullest[name])}`, options);
        await guest.sees('.still-note');
        await guest.settle();
        await assertFits(guest, name);
        assertReads(await guest.words(), 'BOATS COME');
        if (name !== 'thermal') return;
        // Tesseract can read what would be too small for a person, as these four lines are unless they wrap.
        const { top, bottom } = (await guest.survey()).gold;
        assertAbove(bottom - top, 0.4, 'the height of its lines');
    });
}

test('a capital K kicks Sidechain’s chain, from wherever the focus is', async (t) => {
    const guest = await Guest.at(t, 'sidechain.html');
    await guest.page.getByRole('button', { name: 'Enter without sound' }).click();
    await guest.pass(2);
    await guest.page.getByRole('button', { name: 'Unmute' }).focus();
    // The first comes while the button has the focus, and the second while the piece has.
    for (const count of [1, 2]) {
        await guest.page.keyboard.press('Shift+K');
        await guest.play(0.2);
        assert.equal((await guest.heard('beat')).filter(({ strength }) => strength > 1).length, count);
    }
});

test('an arrow key reaches a piece with no Tab, and words the hint for the keyboard', async (t) => {
    const guest = await Guest.at(t, 'vapor.html');
    await guest.pass(0.7);
    const afterHint = () => guest.run(() => getComputedStyle(document.querySelector('.for-mouse'), '::after').content);
    assert.match(await afterHint(), /arrow keys/);
    await guest.page.keyboard.press('ArrowLeft');
    assert.notEqual((await guest.pass(0.1)).pointer, null);
    assert.match(await guest.sees('.hint'), /^The arrow keys/);
});

test('without its module, a piece shows its words and says why', async (t) => {
    const guest = await Guest.at(t, 'dissolution.html', { missing: ['wordmatter.wasm'], ready: 0 });
    assert.match(await guest.sees('.notice'), /cannot be played/);
    assert.match(await guest.sees('word-matter'), /^SUGAR\nVANISHES/);
    assert.match(await guest.sees('.finale'), /^WHAT DISSOLVES/);
    await guest.misses('.progress');
});
