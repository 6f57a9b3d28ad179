// Scene format 2 in the element, and in a one-file page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { ask, assertNear, assertReads, fonts, launch, root, scratchFolder, Visit } from './harness.mjs';

const browser = await launch();
after(() => browser.close());

const [red, green, blue] = [
    [255, 0, 0, 255],
    [0, 128, 0, 255],
    [0, 0, 255, 255],
];
const element = (attributes, content = '') =>
    `<style>${fonts}</style><word-matter paused ${attributes} style="width:600px;height:300px">${content}</word-matter>`;
const spoken = (visit) =>
    visit.run(() => [...el.shadowRoot.querySelector('slot').children].map((each) => each.textContent));
const svg = (left) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -5 220 110">${left}<path d="M100 0h100v100H100z" fill="green"/></svg>`;

async function change(visit, work) {
    await visit.run(work);
    await visit.settle();
}

test('a template takes fields, which stay text, and names one that it lacks', async (t) => {
    const visit = await Visit.of(t, browser, element('template="alert" background="#334"'));
    await change(visit, () => (el.fields = { name: 'HARBOUR', title: '{name} <b>' }));
    assertReads(await visit.picture(), 'HARBOUR');
    assert.deepEqual(await spoken(visit), ['HARBOUR', '{name} <b>']);
    await change(visit, () => (el.textContent = '{title}'));
    await visit.assertClean();
    await change(visit, () => (el.fields = { nmae: 'x' }));
    await change(visit, () => (el.template = 'alarm'));
    const [field, template] = await visit.heard('error');
    assert.match(field.message, /no field "nmae"; use name, title, colour/);
    assert.match(template.message, /no template "alarm"; use alert/);
});

test('say() fills a template, whose own times it keeps', async (t) => {
    const visit = await Visit.of(t, browser, element('template="lower-third" standby').replace('paused', ''));
    await change(visit, () => void el.say('', { fields: { name: 'Ada', role: 'Cook' } }));
    assert.deepEqual(await spoken(visit), ['Ada', 'Cook']);
    assertNear(await visit.run(() => el.length), 6, 0.01);
    const refusal = await visit.run(() => {
        const refused = el.say('', { fields: { job: 'x' } }).catch(({ message }) => message);
        window.step(70, 0.1);
        return refused;
    });
    assert.match(refusal, /no field "job"/);
});

test('spans have their own size and colour, and an attribute reaches every layer', async (t) => {
    const spans = [
        { text: '█', ink: 'red' },
        { text: '█', ink: 'blue', size: 0.5, italic: false, weight: 700 },
    ];
    const layers = [
        { effect: 'bounce', text: { spans }, font: 'DejaVu Sans' },
        { effect: 'thermal', text: 'a', params: { box: '0,0,0.1,0.2' } },
    ];
    const files = { '/a.json': JSON.stringify({ layers, background: 'transparent', hold: 2 }) };
    const visit = await Visit.of(t, browser, element('src="a.json"'), { files });
    assertNear(await visit.pixel(0.47, 0.35), red, 2);
    assertNear(await visit.pixel(0.57, 0.58), blue, 2);
    assert.equal((await visit.pixel(0.57, 0.35))[3], 0);
    await change(visit, () => el.setAttribute('opacity', '0'));
    assert.deepEqual([(await visit.pixel(0.47, 0.35))[3], (await visit.pixel(0.05, 0.1))[3]], [0, 0]);
    await visit.assertClean();
});

test('an emoji keeps its colours, and with ink its mark is cut out', async (t) => {
    const visit = await Visit.of(t, browser, element('effect="bounce" background="transparent" box="0,0,1,1"', '⛔'));
    const [r, g, , alpha] = await visit.pixel(0.5, 0.25);
    assert.ok(r > 180 && g < 110 && alpha === 255, `red, not ${[r, g]}`);
    assert.equal((await visit.pixel(0.5, 0.5))[3], 255);
    await change(visit, () => el.setAttribute('ink', 'blue'));
    assertNear(await visit.pixel(0.5, 0.25), blue, 2);
    assert.equal((await visit.pixel(0.5, 0.5))[3], 0);
});

test('an SVG is drawn as the browser draws it, and a part that is left out is named', async (t) => {
    const conic = 'width:100%;height:100%;background:conic-gradient(from 90deg, red 0 180deg, blue 0)';
    const files = {
        '/conic.svg': svg(
            `<foreignObject width="100" height="100"><div xmlns="http://www.w3.org/1999/xhtml" style="${conic}"/></foreignObject>`,
        ),
        '/linked.svg': svg('<image width="100" height="100" href="photo.png"/>'),
    };
    const body = element('effect="bounce" image="conic.svg" box="0,0,1,1" background="white"');
    const visit = await Visit.of(t, browser, body, { files });
    assertNear(
        [...(await visit.pixel(0.25, 0.8)), ...(await visit.pixel(0.25, 0.2)), ...(await visit.pixel(0.75, 0.5))],
        [...red, ...blue, ...green],
        2,
    );
    const warned = await visit.run(
        () =>
            new Promise(
                (resolve) => (
                    el.addEventListener('warning', ({ detail }) => resolve(detail.message)),
                    (el.image = 'linked.svg')
                ),
            ),
    );
    assert.match(warned, /linked\.svg: the <image> is left out.*photo\.png/);
});

test('a parameter follows the loudness of the sound', async (t) => {
    const song = join(scratchFolder(t), 'song.wav');
    execFileSync('ffmpeg', [
        '-v',
        'error',
        '-f',
        'lavfi',
        '-i',
        "aevalsrc='gt(t,1)*sin(2*PI*440*t)/2':s=16000:d=2",
        song,
    ]);
    const animate = { opacity: { follow: 'loudness', from: 0, to: 1 } };
    const scene = {
        effect: 'bounce',
        text: '█',
        in: 0,
        out: 0,
        audio: 'song.wav',
        background: 'transparent',
        animate,
        params: { jump: 0 },
    };
    const files = { '/song.wav': readFileSync(song), '/a.json': JSON.stringify(scene) };
    const visit = await Visit.of(t, browser, element('src="a.json"'), { files });
    const alphaAt = async (seconds) => (
        await visit.run((time) => el.seek(time), seconds),
        (await visit.pixel(0.5, 0.5))[3]
    );
    assertNear([await alphaAt(0.5), await alphaAt(1.7)], [0, 255], 12);
});

test('a scene with every key plays from one file, as does a template', async (t) => {
    const folder = scratchFolder(t);
    copyFileSync(join(root, 'tests/hosts/version-2/every-key.json'), join(folder, 'a.json'));
    copyFileSync(join(root, 'examples/logo.svg'), join(folder, 'logo.svg'));
    writeFileSync(join(folder, 'talk.srt'), '00:00:00,000 --> 00:00:02,000\nOpen late');
    execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', 'sine=d=2', join(folder, 'song.wav')]);
    const open = async (...words) => {
        const { status, stderr } = ask('page', ...words, '-o', join(folder, 'a.html'));
        assert.equal(status, 0, stderr);
        return Visit.to(t, browser, pathToFileURL(join(folder, 'a.html')).href, { offline: true });
    };
    const whole = await open(join(folder, 'a.json'));
    await whole.run(() => window.step(25, 0.1));
    assert.equal((await whole.heard('ended')).length, 1);
    await whole.assertClean();

    const quote = await open('quote', '--field', 'quote=HARBOUR');
    await quote.pass(2.5);
    await quote.run(() => window.step());
    assertReads(await quote.picture(), 'HARBOUR');
    await quote.assertClean();
});
