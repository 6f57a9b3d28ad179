// The element's title times, loops, logos, sound files and messages.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';

import { assertNear, assertReads, fonts, launch, script, Visit } from './harness.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const head = `${script}<style>${fonts} body { margin: 0; background: #123; font-family: Anton }</style>`;
const open = (t, attributes, content = '', options = {}) =>
    Visit.of(t, browser, `<word-matter ${attributes}>${content}</word-matter>`, { head, ...options });

/** The share of the canvas's pixels that are not clear, between two fractions of its width. */
const inked = (visit, from = 0, to = 1) =>
    visit.run(
        ([left, right]) => {
            const canvas = el.shadowRoot.querySelector('canvas');
            const { width, height } = canvas;
            const { data } = canvas.getContext('2d').getImageData(left * width, 0, (right - left) * width, height);
            return data.filter((value, at) => at % 4 === 3 && value > 0).length / (data.length / 4);
        },
        [from, to],
    );

async function playUntil(visit, type, count) {
    for (let turn = 0; (await visit.heard(type)).length < count; turn++) {
        assert.ok(turn < 200, `${count} of ${type} did not come`);
        await visit.run(() => window.step(2, 0.1));
    }
    await visit.settle();
}

test('a title arrives, holds and leaves in its times', async (t) => {
    const attributes = 'effect="dissolution" background="transparent" pointer="auto" in="0.5" hold="1" out="0.5"';
    const visit = await open(t, attributes, 'HARBOUR');
    assertNear(await visit.run(() => el.length), 2, 0.02);
    assert.equal(await inked(visit), 0);
    await visit.pass(0.5);
    assertReads(await visit.picture(), 'HARBOUR');
    await visit.pass(1.49);
    assert.equal(await inked(visit), 0);
    await visit.assertClean();
});

test('a loop comes round to its first frame, and never ends', async (t) => {
    const visit = await open(t, 'effect="thermal" pointer="auto" duration="2" loop', 'SALE');
    const frameAt = (time) => visit.run((at) => (el.seek(at), el.shadowRoot.querySelector('canvas').toDataURL()), time);
    const frames = [await frameAt(0.5), await frameAt(1.2), await frameAt(2.5)];
    assert.ok(frames[0] === frames[2] && frames[0] !== frames[1]);
    await visit.run(() => window.step(25, 0.1));
    assert.deepEqual(await visit.heard('ended'), []);
    await visit.assertClean();
});

test('a logo stands in place of the text, which stays for screen readers', async (t) => {
    const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 20"><path d="M0 0h20v20H0zM80 0h20v20H80z"/>
        <image href="other.png" width="9" height="9"/></svg>`;
    let askedForOther = false;
    const files = { '/logo.svg': logo, '/other.png': () => ((askedForOther = true), null) };
    const attributes = 'effect="dissolution" image="logo.svg" box="0,0,1,1" background="transparent" paused';
    const visit = await open(t, attributes, 'Acme', { files });
    const [left, middle, right] = [
        await inked(visit, 0, 0.2),
        await inked(visit, 0.45, 0.55),
        await inked(visit, 0.8, 1),
    ];
    assert.ok(left > 0.3 && right > 0.3 && middle < 0.05, `${[left, middle, right]}`);
    assert.match(await visit.page.locator('body').ariaSnapshot(), /Acme/);
    assert.ok(!askedForOther);
    await visit.assertClean();
});

test('the kicks in a sound file drive it, and the file is heard', async (t) => {
    const kick = 'sin(2*PI*60*mod(t+0.3,0.7))*exp(-18*mod(t+0.3,0.7))*gte(t,0.4)';
    const wav = execFileSync('ffmpeg', [
        '-v',
        'error',
        '-f',
        'lavfi',
        '-i',
        `aevalsrc='${kick}':d=2.2`,
        '-f',
        'wav',
        '-',
    ]);
    const before = () => {
        const { start } = AudioBufferSourceNode.prototype;
        window.played = [];
        AudioBufferSourceNode.prototype.start = function (...given) {
            window.played.push(this.buffer.duration);
            start.apply(this, given);
        };
    };
    const visit = await open(t, 'effect="sidechain" pointer="auto" audio="kicks.wav" sound', 'BEAT', {
        files: { '/kicks.wav': wav },
        before,
    });
    assertNear(await visit.run(() => el.length), 2.2, 0.02);
    const kicksAt = (time) => visit.run((at) => (el.seek(at), el.readings.kicks), time);
    for (const [count, time] of [0.4, 1.1, 1.8].entries()) {
        assert.deepEqual([await kicksAt(time - 0.035), await kicksAt(time + 0.035)], [count, count + 1]);
    }
    await visit.run(() => (el.device = 'cpu'));
    await visit.ready(2);
    assert.equal(await kicksAt(2), 3, 'a new view has the same beats');
    await visit.run(() => el.restart());
    await visit.page.mouse.click(5, 395);
    await visit.until(() => (window.step(1, 0.001), window.played.length > 0));
    assertNear(await visit.run(() => window.played[0]), 2.2, 0.02);
    await visit.assertClean();
});

test('a damaged logo or sound is named', async (t) => {
    const blank = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
    const files = { '/a.png': 'not a picture', '/a.mp3': 'not a sound', '/blank.svg': blank };
    const visit = await open(t, 'effect="thermal" paused', 'Acme', { files });
    const mistakes = [
        [{ image: 'a.png' }, /^a.png: not a picture/],
        [{ image: 'blank.svg' }, /^blank.svg: /],
        [{ image: null, audio: 'a.mp3' }, /^a.mp3: not a sound/],
    ];
    for (const [index, [properties, words]] of mistakes.entries()) {
        await visit.run((given) => void Object.assign(el, given), properties);
        await visit.until((count) => window.heard.filter(({ type }) => type === 'error').length > count, index);
        assert.match((await visit.heard('error'))[index].message, words);
    }
});

test('on standby it is clear and idle, and messages come and go in order', async (t) => {
    const visit = await open(t, 'effect="dissolution" background="transparent" standby in="0.3" hold="0.6" out="0.3"');
    const isAtRest = async () => (await inked(visit)) === 0 && (await visit.run(() => window.waiting.size)) === 0;
    assert.ok(await isAtRest());

    await visit.run(() => {
        window.left = [];
        for (const text of ['HELLO', ' ', '<b>HELLO</b>']) {
            el.say(text).then(
                () => window.left.push(text),
                ({ message }) => window.left.push(message),
            );
        }
    });
    await playUntil(visit, 'passage', 1);
    await visit.pass(0.2);
    assertReads(await visit.picture(), 'HELLO');
    await playUntil(visit, 'passage', 2);
    assert.match(await visit.page.locator('body').ariaSnapshot(), /<b>HELLO<\/b>/);
    await playUntil(visit, 'ended', 2);
    const [first, refusal, last] = await visit.run(() => window.left);
    assert.deepEqual([first, last], ['HELLO', '<b>HELLO</b>']);
    assert.match(refusal, /blank/);
    assert.ok(await isAtRest());
    assert.deepEqual(visit.faults, []);
});

test('a long queue plays faster, and a full one refuses', async (t) => {
    const visit = await open(t, 'effect="thermal" standby in="1" hold="2" out="1"');
    const refusal = await visit.run(() => {
        for (let message = 0; message < 100; message++) el.say(`No. ${message}`);
        return el.say('One more').catch(({ message }) => message);
    });
    assert.match(refusal, /limit of 100/);
    await playUntil(visit, 'passage', 1);
    assertNear(await visit.run(() => el.length), 4 * 0.35, 0.05);
});

test('with reduced motion a message is a still that ends, unless motion is always', async (t) => {
    const options = { reducedMotion: 'reduce' };
    const visit = await open(t, 'effect="dissolution" standby', '', options);
    await visit.run(() => el.say('HELLO', { in: 0.1, hold: 0.1, out: 0.1 }));
    assert.equal((await visit.heard('ended')).length, 1);

    const moving = await open(t, 'effect="dissolution" motion="always"', 'HELLO', options);
    assertNear(await moving.run(() => (window.step(3, 0.1), el.time)), 0.2, 0.001);
});

test('a timed still ends by itself, and not while it is paused', async (t) => {
    const attributes = 'effect="thermal" in="0" hold="0.05" out="0" paused';
    const visit = await open(t, attributes, 'HELLO', { reducedMotion: 'reduce' });
    await visit.run(() => {
        window.said = el.say('AGAIN');
        return new Promise((resolve) => setTimeout(resolve, 300));
    });
    assert.deepEqual(await visit.heard('ended'), []);
    await visit.run(() => (el.play(), window.said));
    assert.equal((await visit.heard('ended')).length, 1);
});
