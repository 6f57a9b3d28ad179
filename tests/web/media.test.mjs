// Tracks, channels and fonts as the native hosts take them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { launch, root, scratchFolder, Visit } from './harness.mjs';

const browser = await launch();
after(() => browser.close());

const sidechain = '<word-matter effect="sidechain" paused style="width:160px;height:90px"';

test('the kicks of the default track are found, in any channels', async (t) => {
    const folder = scratchFolder(t);
    const age = 'mod(t+0.3,0.5)'; // so they fall at 0.2, 0.7 and 1.2 s
    const kicks = `gt(t,0.2)*sin(2*PI*(48*${age}+3.5*(1-exp(-30*${age}))))*exp(-14*${age})/2`;
    const input = (...channels) => ['-f', 'lavfi', '-i', `aevalsrc='${channels.join('|')}':s=16000:d=1.6`];
    const second = [
        ...input(0),
        ...input(kicks),
        ...'-map 0 -map 1 -disposition:0 0 -disposition:1 default'.split(' '),
    ];
    const sounds = {
        'second.mkv': [...second, '-c:a', 'flac'],
        'second.m4a': second,
        'opposed.wav': input(kicks, `-${kicks}`),
        'lfe.wav': input(0, 0, 0, kicks, 0, 0),
    };
    const files = {};
    for (const [name, words] of Object.entries(sounds)) {
        execFileSync('ffmpeg', ['-v', 'error', ...words, join(folder, name)]);
        files[`/${name}`] = readFileSync(join(folder, name));
    }
    const body = Object.keys(sounds).map((name) => `${sidechain} audio="${name}">Hi</word-matter>`);
    const visit = await Visit.of(t, browser, body.join(''), { files, ready: body.length });
    const counts = await visit.run(() =>
        [...document.querySelectorAll('word-matter')].map((each) => (each.seek(1.5), each.readings.kicks)),
    );
    assert.deepEqual(counts, [3, 3, 3, 3]);
});

test('an icon is drawn in spite of tracking, and text that the font cannot draw is named', async (t) => {
    const font = join(scratchFolder(t), 'icons.ttf');
    execFileSync('/usr/bin/python3', [join(root, 'tests/hosts/icon_font.py'), font]);
    const body = ['box', 'ox', 'Hi'].map((text) => `${sidechain} src="scene.json" in="0">${text}</word-matter>`);
    const visit = await Visit.of(t, browser, body.join(''), {
        files: { '/icons.ttf': readFileSync(font), '/scene.json': '{"effect": "sidechain", "font": "icons.ttf"}' },
        ready: body.length,
        before: () => {
            window.warned = [];
            console.warn = (...words) => window.warned.push(words.join(' '));
        },
    });
    await visit.pass(0.2);
    await visit.run(() => window.step());
    assert.ok((await visit.pixel(0.5, 0.5))[0] > 128);
    const warned = await visit.run(() => window.warned.join('\n'));
    assert.match(warned, /"ox" draws nothing/);
    assert.match(warned, /none of the letters of "Hi"/);
    assert.doesNotMatch(warned, /"box"/);
});
