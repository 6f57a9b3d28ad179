// The element in the layouts, markup and styles that real pages have.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { assertNear, assertReads, fonts, launch, script, Visit } from './harness.mjs';
import { assertSameInk, decoded, inkIn, isBlue, isDark, isRed, likeness } from './ink.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const style = `<style>${fonts} body { margin: 0; font-family: Manrope } h1 { margin: 0 }</style>`;
const open = (t, body, options) => Visit.of(t, browser, body, { head: style + script, ...options });
const word = (content, attributes = '') => `<word-matter effect="bounce" paused ${attributes}>${content}</word-matter>`;
const drawn = (visit) => visit.run(() => el.shadowRoot.querySelector('canvas').toDataURL());

async function change(visit, work, argument) {
    await visit.run(work, argument);
    await visit.settle();
}

/** Puts this in place of the body, and gives what its element draws. */
async function drawingOf(visit, body) {
    const count = (await visit.heard('ready')).length;
    await visit.run((html) => document.body.setHTMLUnsafe(html), body);
    await visit.ready(count + 1);
    return decoded(await visit.page.screenshot());
}

test('a parent that shrinks to fit gives it the width that there is, before the script and after', async (t) => {
    const parents = [
        'display: flex; justify-content: center',
        'display: grid; place-items: center',
        'display: flex; flex-direction: column; align-items: center',
    ];
    const body = parents.map(
        (parent) => `<header style="${parent}; padding: 0 20px"><h1>${word('Open late')}</h1></header>`,
    );
    const head = `${style}<link rel="stylesheet" href="wordmatter.css">`;
    const visit = await open(t, body.join(''), { head, ready: 0 });
    await visit.page.waitForLoadState();
    const sizes = () =>
        visit.run(() =>
            [...document.querySelectorAll('word-matter')].map((one) => [one.offsetWidth, one.offsetHeight]),
        );
    assert.deepEqual(
        await sizes(),
        parents.map(() => [600, 320]),
    );
    await visit.run(() => import('./wordmatter.js').then(() => {}));
    await visit.ready(parents.length);
    assert.deepEqual(
        await sizes(),
        parents.map(() => [600, 320]),
    );
    assertReads(await visit.picture(), 'Open late');
});

test('with no words it shows nothing and does no work, unless it asks for the sample', async (t) => {
    const visit = await open(t, '<word-matter effect="bounce"> </word-matter>');
    const isClear = async () =>
        inkIn(decoded(await visit.picture())).count === 0 && (await visit.run(() => window.waiting.size)) === 0;
    assert.ok(await isClear());
    await change(visit, () => (el.textContent = 'HARBOUR'));
    await visit.pass(2);
    assertReads(await visit.picture(), 'HARBOUR');
    await change(visit, () => (el.text = ''));
    assert.ok(await isClear());
    await change(visit, () => (el.scene = { effect: 'bounce', params: { ink: 'red' } }));
    assert.ok(await isClear());
    await change(visit, () => (el.sample = true));
    await visit.pass(2);
    assert.ok(inkIn(decoded(await visit.picture()), isRed).count > 1000);
    await visit.assertClean();
});

test('words come through a slot, and follow its changes', async (t) => {
    const inner = word('<slot></slot>');
    const body = `<div id="outer"><template shadowrootmode="open">${inner}</template>MINE</div>`;
    const visit = await open(t, body, { ready: 0 });
    const shows = async (words) => {
        await visit.until(() => window.outer?.shadowRoot.firstChild.readings);
        await visit.settle();
        assertReads(await visit.page.screenshot({ clip: { x: 0, y: 0, width: 640, height: 320 } }), words);
    };
    await shows('MINE');
    await visit.run(() => (window.outer.firstChild.data = 'YOURS'));
    await shows('YOURS');
    await visit.run(() => (window.outer.innerHTML = '<b>THEIRS</b>'));
    await shows('THEIRS');
});

test('with only an entrance the last passage stays, and with a hold it leaves', async (t) => {
    const visit = await open(t, '<word-matter effect="bounce" in="1"><p>FIRST</p><p>HARBOUR</p></word-matter>');
    await visit.pass(20);
    assertReads(await visit.picture(), 'HARBOUR');
    await change(visit, () => (el.hold = 1));
    assert.equal((await visit.pass(20)).passage, null);
});

test("on a transparent background it suits the page's colours, and follows them", async (t) => {
    const visit = await open(t, word('HARBOUR', 'background="transparent"'));
    const share = async (isInk) => inkIn(decoded(await visit.picture()), isInk).count / (640 * 320);
    const isPale = (...colour) => Math.min(...colour) > 200;
    const under = async (rule) => {
        const last = await drawn(visit);
        await visit.run((text) => (document.body.style.cssText = text), rule);
        await visit.until((was) => el.shadowRoot.querySelector('canvas').toDataURL() !== was, last);
    };
    assertNear(await share(isDark), 0.1, 0.07, 'dark on white');
    await under('color: #f00');
    assertNear(await share(isRed), 0.1, 0.07, "the page's red");
    await under('background: #000');
    assertNear(await share(isPale), 0.1, 0.07, 'pale on black, though the text is black');

    const template = await drawingOf(
        visit,
        word('HARBOUR', 'preset="pop" background="transparent" style="background: #fff"'),
    );
    assert.ok(inkIn(template, isDark, [0, 320]).count > 5000, 'a preset is darkened for white');
});

test('a parameter that is on or off is a property too, since React removes an attribute that is false', async (t) => {
    const visit = await open(t, '<word-matter effect="thermal" pointer="none">HARBOUR</word-matter>');
    await change(visit, () => Object.assign(el, { intro: false, 'own-colours': true, paused: 'false' }));
    assert.deepEqual(await visit.run(() => [el.params, el.intro, el.hud, el.paused]), [
        { intro: 'false', own_colours: 'true' },
        false,
        null,
        false,
    ]);
    await visit.assertClean();
});

test('text that the browser would not draw is not played', async (t) => {
    const unseen = [
        '<svg width="9" height="9"><title>star</title><desc>gold</desc></svg>',
        ...[
            'position: absolute; width: 1px; height: 1px; overflow: hidden',
            'position: absolute; clip: rect(0 0 0 0)',
            'clip-path: inset(50%)',
            'position: absolute; left: -9999px',
            'visibility: hidden',
            'font-size: 0',
        ].map((rule) => `<span style="${rule}">new tab</span>`),
        '<video>No video</video>',
    ];
    const visit = await open(
        t,
        `<div style="visibility: hidden">${word('Sale')}</div>${word(`Sale ${unseen.join(' ')} now`)}`,
        { ready: 2 },
    );
    assert.deepEqual(await visit.run(() => [...document.querySelectorAll('word-matter')].map(({ text }) => text)), [
        ['Sale'],
        ['Sale now'],
    ]);
});

test("a child's colour, size, weight, slant and font make a span", async (t) => {
    const visit = await open(t, '', { ready: 0 });
    await visit.page.waitForLoadState();
    const attributes = 'background="white" ink="black"';
    const asContent = await drawingOf(
        visit,
        word(
            'Open <span style="color: #f00; font-size: 0.5em">very</span> <i>late</i> <b style="font-family: Anton; color: #00f">now</b>',
            attributes,
        ),
    );
    const spans = [
        'Open ',
        { text: 'very', ink: '#f00', size: 0.5 },
        ' ',
        { text: 'late', italic: true },
        ' ',
        { text: 'now', font: 'Anton Bold', ink: '#00f' },
    ];
    await drawingOf(visit, word('', attributes));
    await change(visit, (given) => (el.scene = { text: { spans: given } }), spans);
    assert.ok(inkIn(asContent, isRed).count > 100 && inkIn(asContent, isBlue).count > 100);
    assert.ok(likeness(asContent, decoded(await visit.page.screenshot())) > 0.99);
});

test('capitals are raised as the browser raises them', async (t) => {
    const visit = await open(t, word("Best 80s Night's Half-Time"));
    const expected = await drawn(visit);
    await drawingOf(visit, word("best 80s <span>ni</span>ght's half-time", 'style="text-transform: capitalize"'));
    assert.ok((await drawn(visit)) === expected);
});

test('a link is clickable where it is drawn, and nowhere else', async (t) => {
    const visit = await open(
        t,
        word('Read <a href="#terms" style="color: #f00">this</a> first', 'text-size="0.15" valign="top"'),
    );
    await visit.run(() =>
        document.querySelector('a').addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1)),
    );
    const unseen = await visit.page.locator('word-matter > a').boundingBox();
    await visit.page.mouse.click(unseen.x + unseen.width / 2, unseen.y + unseen.height / 2);
    const [left, top, right, bottom] = inkIn(decoded(await visit.page.screenshot()), isRed).bounds;
    await visit.page.mouse.click(left - 40, (top + bottom) / 2);
    assert.equal(await visit.run(() => location.hash), '');
    for (const x of [left + 2, right - 2]) await visit.page.mouse.click(x, (top + bottom) / 2);
    assert.deepEqual(await visit.run(() => [location.hash, window.clicks]), ['#terms', 2]);
});

test('under a transform the pointer is where it seems, and the picture as sharp', async (t) => {
    const live = (rule) =>
        `<word-matter effect="bounce" pointer="live" style="width: 200px; height: 100px; ${rule}">Hi</word-matter>`;
    const visit = await open(t, '', { ready: 0 });
    await visit.page.waitForLoadState();
    for (const [body, mouse, width] of [
        [live('margin: 50px; rotate: -90deg'), [125, 150], 200],
        [`<div style="width: 200px; transform: scale(2); transform-origin: 0 0">${live('')}</div>`, [100, 50], 400],
        [`<div style="zoom: 1.5">${live('scale: -1 1')}</div>`, [225, 37.5], 300],
    ]) {
        await drawingOf(visit, body);
        await visit.page.mouse.move(...mouse);
        assertNear((await visit.pass(0.1)).pointer, [0.25, 0.25], 0.01);
        assert.equal(await visit.run(() => el.shadowRoot.querySelector('canvas').width), width);
    }
});

test('it prints, though it was never scrolled to', async (t) => {
    const playing = (attributes) =>
        `<word-matter effect="bounce" style="height: 150px; font-size: 60px" ${attributes}>HARBOUR</word-matter>`;
    const visit = await open(
        t,
        `<div style="height: 2000px"></div>${playing('')}${playing('background="transparent"')}`,
        { ready: 2 },
    );
    await visit.page.emulateMedia({ media: 'print' });
    await visit.settle();
    for (const y of [2000, 2150])
        assertReads(
            await visit.page.screenshot({ fullPage: true, clip: { x: 0, y, width: 640, height: 150 } }),
            'HARBOUR',
        );
});

test('messages are rejected when the element is removed, and survive a move', async (t) => {
    const visit = await open(t, '<word-matter effect="bounce" standby></word-matter>');
    const outcomes = await visit.run(async () => {
        const element = el;
        const outcome = (said) => said.catch(({ name }) => name);
        const waiting = [outcome(element.say('One')), outcome(element.say('Two'))];
        element.say('Nobody waits for this one');
        document.body.append(element);
        await null;
        const { queued } = element;
        element.remove();
        return [queued, ...(await Promise.all(waiting)), await outcome(element.say('Too late'))];
    });
    assert.deepEqual(outcomes, [3, 'AbortError', 'AbortError', 'AbortError']);
    await visit.assertClean();
});

test('a steady 30 frames a second costs no resolution, and another cap hardly any', async (t) => {
    const visit = await open(t, '<word-matter effect="bounce" style="width: 100px; height: 50px">Hi</word-matter>');
    const blurredFrames = (rate) =>
        visit.run((fps) => {
            const widths = Array.from(
                { length: 5 * fps },
                () => (window.step(1, 1 / fps), el.shadowRoot.querySelector('canvas').width),
            );
            return widths.filter((width) => width < 100);
        }, rate);
    assert.deepEqual(await blurredFrames(30), []);
    const at24 = await blurredFrames(24);
    assert.ok(at24.length <= 13 && at24.every((width) => width === 80), `${at24}`);
});

test('without loadingdone, as in Safari, a late font still arrives', async (t) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const before = () => (document.fonts.addEventListener = () => {});
    const visit = await open(t, word('HARBOUR'), { before, files: { '/Manrope.ttf': (usual) => held.then(usual) } });
    const inFallback = await drawn(visit);
    release();
    await visit.until((first) => el.shadowRoot.querySelector('canvas').toDataURL() !== first, inFallback);
});

test("without the canvas's letterSpacing, as in Safari before 18.4, tracking is kept", async (t) => {
    const body =
        '<word-matter effect="handwriting" paused background="white" ink="black" style="letter-spacing: 0.5em">AVATAR</word-matter>';
    const before = () => delete CanvasRenderingContext2D.prototype.letterSpacing;
    const [usual, old] = [await open(t, body), await open(t, body, { before })];
    assertSameInk(decoded(await usual.picture()), decoded(await old.picture()), 'the word');
});

test('without allow-discrete, as in Safari before 17.4, colours still follow a theme', async (t) => {
    const before = () => {
        const { replaceSync } = CSSStyleSheet.prototype;
        CSSStyleSheet.prototype.replaceSync = function (rules) {
            replaceSync.call(this, rules.replaceAll('allow-discrete', 'unknown-word'));
        };
    };
    const visit = await open(t, `<div style="--paper: #f00">${word('Hi', 'background="var(--paper)"')}</div>`, {
        before,
    });
    await visit.run(() => el.parentElement.style.setProperty('--paper', '#00f'));
    await visit.until(
        () => el.shadowRoot.querySelector('canvas').getContext('2d').getImageData(1, 1, 1, 1).data[2] === 255,
    );
});

test('sound that has been interrupted goes on at the next gesture', async (t) => {
    const before = () => {
        window.AudioContext = class extends AudioContext {
            constructor() {
                window.audio = super();
            }
        };
    };
    const visit = await open(t, word('Hi', 'sound'), { before });
    for (let turn = 0; turn < 2; turn++) {
        await visit.page.keyboard.press('a');
        await visit.until(() => window.audio.state === 'running');
        await visit.run(() => window.audio.suspend());
    }
});

test("a capital letter presses its action's key", async (t) => {
    const visit = await open(t, '<word-matter effect="vortex" style="height: 100px">Hi</word-matter>');
    await visit.page.keyboard.press('Tab');
    await visit.run(() => addEventListener('keydown', (event) => (window.wasTaken = event.defaultPrevented)));
    const isTaken = (key) => visit.page.keyboard.press(key).then(() => visit.run(() => window.wasTaken));
    assert.deepEqual([await isTaken('Shift+K'), await isTaken('Shift+J')], [true, false]);
});
