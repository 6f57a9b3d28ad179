// The element in a line of text, what sets it going, and how a visitor stops it.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { assertNear, assertReads, fonts, launch, script, Visit } from './harness.mjs';
import { assertSameInk, decoded, inkIn, inlineCases, isBlue, isDark, isRed } from './ink.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const style = `<link rel="stylesheet" href="wordmatter.css">
    <style>${fonts} body { margin: 10px; font: 30px / 1.4 Manrope; text-rendering: geometricPrecision } h1 { margin: 0; font: inherit }</style>`;
const open = (t, body, options) => Visit.of(t, browser, body, { head: style + script, ...options });
const screen = async (visit) => {
    await visit.settle();
    await visit.run(() =>
        document
            .querySelectorAll('word-matter')
            .forEach((one) => one.shadowRoot?.getAnimations().forEach((each) => each.finish())),
    );
    return decoded(await visit.page.screenshot());
};
const step = async (visit, seconds) => {
    await visit.settle();
    // As between real frames, promises are settled between these.
    await visit.run(
        async (frames) => {
            for (let frame = 0; frame < frames; frame++)
                await new Promise((resolve) => setTimeout(resolve, 0, window.step(1, 0.1)));
        },
        Math.round(seconds / 0.1) + 1,
    );
    await visit.settle();
};

/** Gives the page before the script has come, and a function that brings the script. */
async function openBare(t, body, options) {
    const visit = await open(t, body, { head: style, ready: 0, ...options });
    await visit.page.waitForLoadState();
    await visit.run(() => document.fonts.ready);
    const count = await visit.run(() => document.querySelectorAll('word-matter').length);
    return [visit, () => visit.run(() => import('./wordmatter.js').then(() => {})).then(() => visit.ready(count))];
}

test('inline words lie just where the browser draws them, through a change of width, and move nothing', async (t) => {
    const body = Object.values(inlineCases).map((line) => `<h1>${line}</h1>`);
    const [visit, define] = await openBare(t, body.join(''), { viewport: { width: 580, height: 840 } });
    const rows = () =>
        visit.run(() =>
            [...document.querySelectorAll('h1')]
                .map((line) => line.getBoundingClientRect())
                .map(({ top, bottom }) => [top, bottom]),
        );
    const widths = [380, 580];
    const own = [];
    for (const width of widths) {
        await visit.page.setViewportSize({ width, height: 840 });
        own.push({ rows: await rows(), picture: await screen(visit) });
    }
    await define();
    assert.ok((await visit.run(() => el.shadowRoot.querySelector('canvas').width)) > 300);
    for (const [n, width] of widths.entries()) {
        await visit.page.setViewportSize({ width, height: 840 });
        await visit.settle();
        assert.deepEqual(await rows(), own[n].rows);
        const picture = await screen(visit);
        Object.keys(inlineCases).forEach((name, line) =>
            assertSameInk(picture, own[n].picture, name, own[n].rows[line]),
        );
        await visit.assertClean();
    }
    await visit.run(() => document.querySelectorAll('word-matter').forEach((one) => one.setAttribute('opacity', '0')));
    assert.equal(inkIn(await screen(visit), isDark, own[1].rows[1]).count, 0, 'the ink was ours');
});

test("it has the line's colour, stays, and its matter overflows without scroll bars", async (t) => {
    const body =
        '<h1 style="color: #f00; text-align: right">You are <word-matter inline effect="bounce" shadow-colour="#00f" shadow-size="0.6">awake</word-matter></h1>';
    const visit = await open(t, `<div style="height: 60px"></div>${body}`, { viewport: { width: 300, height: 130 } });
    const word = await visit.run(() => el.getBoundingClientRect().toJSON());
    await visit.pass(7);
    const picture = await screen(visit);
    assertNear(inkIn(picture, isRed).bounds[2], word.right, 4, 'the end of the red');
    assert.ok(
        inkIn(picture, (red, _, blue) => blue > red + 5).bounds[1] < word.top - 5,
        'its shadow reaches out of the line',
    );
    assert.deepEqual(
        await visit.run(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
        [300, 130],
    );
});

test('its baseline is on the pixel where the browser has it, wherever the line begins', async (t) => {
    const tops = [0, 0.3, 0.6];
    const line = (top) =>
        `<h1 style="height: 60px; position: relative; top: ${top}px; line-height: 1.37; font-size: 45px"><word-matter inline effect="bounce" paused>HELLE</word-matter></h1>`;
    const [visit, define] = await openBare(t, tops.map(line).join(''));
    const bottoms = async () => {
        const picture = await screen(visit);
        return tops.map((_, n) => inkIn(picture, (red) => red < 220, [10 + 60 * n, 70 + 60 * n]).bounds[3]);
    };
    const own = await bottoms();
    await define();
    assert.deepEqual(await bottoms(), own);
});

test("it has the line's shadow and stroke, and follows them", async (t) => {
    const word = '<word-matter inline effect="bounce" paused>HARBOUR</word-matter>';
    const visit = await open(t, `<h1 style="-webkit-text-stroke: 4px #00f">${word}</h1>`);
    const isReddish = (red, green, blue) => red > green + 20 && red > blue + 20;
    assert.ok(inkIn(await screen(visit), isBlue).count > 500);
    await visit.run(() => (el.parentElement.style.cssText = 'text-shadow: 0 2px 8px #f00'));
    await visit.until(() => el.shadowRoot.getAnimations().length === 0);
    const picture = await screen(visit);
    assert.ok(inkIn(picture, isReddish).count > 500 && inkIn(picture, isBlue).count === 0);
});

test('in vertical text it says that it cannot play, and the real words show', async (t) => {
    const body = '<h1 style="writing-mode: vertical-rl"><word-matter inline effect="bounce">HARBOUR</word-matter></h1>';
    const [visit] = await openBare(t, body);
    const own = await screen(visit);
    await visit.run(() => import('./wordmatter.js').then(() => {}));
    await visit.until(() => window.heard.length > 0);
    assert.match((await visit.heard('error'))[0].message, /^inline: vertical text cannot be drawn/);
    assertSameInk(await screen(visit), own, 'the word');
});

test('words take turns in one place, for ever', async (t) => {
    const words = '<span data-passage>FAST</span> <span data-passage>WONDERFUL</span>';
    const visit = await open(t, `<h1><word-matter inline effect="bounce" speed="4">${words}</word-matter></h1>`);
    const place = await visit.run(() => el.getBoundingClientRect().toJSON());
    await step(visit, (await visit.run(() => el.length)) * 1.75);
    assertReads(await visit.picture(), 'WONDERFUL');
    assert.deepEqual(
        (await visit.heard('passage')).map(({ passage }) => passage),
        [0, 1, 0, 1],
    );
    assert.deepEqual(await visit.run(() => el.getBoundingClientRect().toJSON()), place);
});

test('in a gradient heading the words show once, in its colours', async (t) => {
    const gradient =
        'width: 400px; background: linear-gradient(90deg, #f00 40%, #00f 60%); background-clip: text; color: #0000';
    for (const attributes of ['inline', 'background="transparent" style="height: 120px"']) {
        const visit = await open(
            t,
            `<h1 style="${gradient}"><word-matter ${attributes} effect="bounce" paused>HARBOUR.LIGHTS.AGAIN</word-matter></h1>`,
        );
        const picture = await screen(visit);
        assert.ok(inkIn(picture, isRed).centre[0] < 180 && inkIn(picture, isBlue).centre[0] > 240, attributes);
        assert.ok(await visit.run(() => el.getBoundingClientRect().top >= 0));
        await visit.run(() => el.setAttribute('opacity', '0'));
        assert.equal(inkIn(await screen(visit)).count, 0);
    }
});

const drawnInk = (visit) =>
    visit.run(() => {
        const canvas = el.shadowRoot.querySelector('canvas');
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((value, at) => at % 4 === 3 && value > 128).length;
    });
const isRunning = (visit) => visit.run(() => window.waiting.size > 0);

test('a hover brings the matter, which holds, and leaves with the pointer', async (t) => {
    const visit = await open(
        t,
        '<a href="#">Go <word-matter inline trigger="hover" effect="bounce" in="0.5" out="0.5">HARBOUR</word-matter></a>',
    );
    const atRest = await screen(visit);
    assert.ok(inkIn(atRest).bounds[2] > 150 && !(await isRunning(visit)) && (await drawnInk(visit)) === 0);

    for (const [enter, leave] of [
        [() => visit.page.mouse.move(20, 30), () => visit.page.mouse.move(20, 300)],
        [() => visit.page.keyboard.press('Tab'), () => visit.run(() => document.activeElement.blur())],
    ]) {
        await enter();
        await step(visit, 5);
        assert.ok((await drawnInk(visit)) > 500);
        await leave();
        await step(visit, 0.1);
        assert.ok((await drawnInk(visit)) > 100, 'it takes its time to leave');
        await step(visit, 0.5);
        assert.ok(!(await isRunning(visit)));
        assert.ok(atRest.rgb.equals((await screen(visit)).rgb));
    }
    assert.equal((await visit.heard('ended')).length, 2);
});

test('a block rests as its poster until it is clicked, and another click or Enter sends it away', async (t) => {
    const visit = await open(
        t,
        '<word-matter trigger="click" effect="bounce" style="height: 120px">HARBOUR</word-matter>',
    );
    assertReads(await visit.picture(), 'HARBOUR');
    assert.ok(!(await isRunning(visit)));
    await visit.page.mouse.click(20, 20);
    await step(visit, 0.2);
    assertNear(await visit.run(() => el.time), 0.2, 0.01);
    await visit.page.keyboard.press('Enter');
    await step(visit, 3);
    assert.ok(!(await isRunning(visit)));
    assertReads(await visit.picture(), 'HARBOUR');

    await visit.run(() => (el.trigger = 'press'));
    await visit.settle();
    assert.match((await visit.heard('error'))[0].message, /^trigger: "press" is not a choice/);
});

const scrolled =
    '<word-matter trigger="scroll" effect="bounce" in="1" hold="1" out="1" background="transparent" style="height: 100px">HARBOUR</word-matter>';
const gap = '<div style="height: 1000px"></div>';

test('scrolling is the clock, forwards and backwards, in the page or in a box', async (t) => {
    const inBox = `<div id="box" style="height: 400px; overflow: auto">${gap}${scrolled}${gap}</div>`;
    for (const body of [gap + scrolled + gap, inBox]) {
        const visit = await open(t, `<body style="margin: 0">${body}`);
        const at = async (share) => {
            await visit.run((top) => (window.box ?? window).scrollTo(0, top), 650 + 400 * share);
            await visit.settle();
            return visit.run(() => [el.time, el.shadowRoot.querySelector('canvas').toDataURL()]);
        };
        const forwards = [await at(0.2), await at(0.5), await at(0.8)];
        assertNear(
            forwards.map(([time]) => time),
            [0.6, 1.5, 2.4],
            0.02,
        );
        assert.equal(new Set(forwards.map(([, picture]) => picture)).size, 3);
        assert.deepEqual([await at(0.5), await at(0.2)], [forwards[1], forwards[0]]);
        assert.ok(!(await isRunning(visit)));
    }
});

test('a scrolled title is legible at either end of a page, and in one that does not scroll', async (t) => {
    for (const [body, top] of [
        [scrolled + gap, 0],
        [gap + scrolled, 9999],
        [scrolled, 0],
    ]) {
        const visit = await open(t, body);
        await visit.run((to) => scrollTo(0, to), top);
        await visit.settle();
        assertNear(await visit.run(() => el.time), 1.5, 0.5);
    }
});

test('a finger can pause it, even within a link, and an inline word then shows as real text', async (t) => {
    for (const attributes of ['style="height: 120px"', 'inline']) {
        const body = `<a href="#followed"><word-matter effect="bounce" ${attributes}>HARBOUR</word-matter></a>`;
        const visit = await open(t, body, { hasTouch: true, isMobile: true });
        const button = visit.page.getByRole('button', { name: 'Pause animation' });
        const { width, height } = await button.boundingBox();
        assert.ok(width >= 24 && height >= 24 && (await button.evaluate((one) => getComputedStyle(one).opacity)) > 0.5);
        await button.tap();
        assert.deepEqual(await visit.run(() => [el.paused, window.waiting.size, location.hash]), [true, 0, '']);
        if (attributes === 'inline') assert.ok(inkIn(await screen(visit)).count > 500);
        await visit.page.getByRole('button', { name: 'Play animation' }).tap();
        assert.ok(await isRunning(visit));

        await visit.run(() => el.pause());
        assert.equal(
            await visit.page.getByRole('button').count(),
            0,
            "the page's own pause is not the visitor's to undo",
        );
    }
});

test('under reduced motion an inline element is a still of its first words, however long their hold', async (t) => {
    const words = '<span data-passage>HARBOUR</span><span data-passage>WINTER</span>';
    const body = `<word-matter inline effect="bounce" hold="3000">${words}</word-matter>`;
    const visit = await open(t, body, { reducedMotion: 'reduce' });
    await screen(visit);
    assertReads(await visit.picture(), 'HARBOUR');
    assert.ok((await visit.run(() => el.time)) < 5 && !(await isRunning(visit)));
});
