// What the studio's server refuses, and what it leaves behind.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';

import { ask, effects, root, scratchFolder } from './harness.mjs';
import { eventually, processesIn, startServer } from './studio.mjs';

const scene = { effect: effects[0], text: 'Hi', size: [64, 36], duration: 0.1 };
const endless = { scene: { ...scene, duration: 86400 }, format: 'webm' };
const words = { font: 'Anton', weight: 0, tracking: 0, text: 'Hi' };

async function send({ base, token }, path, body, headers = { authorization: `Bearer ${token}` }) {
    const sent = request(`${base}api/${path}`, { method: body ? 'POST' : 'GET', headers });
    sent.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    return (await once(sent, 'response'))[0];
}

async function answer(...call) {
    const response = await send(...call);
    return `${response.statusCode} ${await text(response)}`;
}

test('a request with no token, a foreign Origin or Host, or too large a body is refused', async (t) => {
    const server = await startServer(t);
    const authorization = `Bearer ${server.token}`;
    assert.match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/#token=[\da-f]{32}$/);
    const calls = [
        ['start'],
        ['upload?kind=png', Buffer.from('x')],
        ['measure', words],
        ['export', { scene, format: 'png' }],
    ];
    for (const [path, body] of calls) {
        assert.match(await answer(server, path, body, {}), /^401 /);
        assert.match(await answer(server, path, body, { authorization: 'Bearer 0' }), /^401 /);
        assert.match(await answer(server, path, body, { authorization, origin: 'http://site.invalid' }), /^403 /);
        assert.match(await answer(server, path, body, { authorization, host: 'site.invalid' }), /^403 /);
    }
    assert.match(await answer(server, 'measure', { ...words, text: 'a'.repeat(300_000) }), /^413 /);
    assert.match(await answer(server, 'upload?kind=png', Buffer.alloc((64 << 20) + 1)), /^413 /);
    assert.deepEqual(readdirSync(server.scratch), []);
    for (const [path, body] of calls) assert.match(await answer(server, path, body), /^200 /);
});

test('no path in a request is read or written', async (t) => {
    const server = await startServer(t);
    const font = join(root, 'build/fonts/anton/Anton_400Regular.ttf');
    const target = join(scratchFolder(t), 'written.png');
    const refused = async (path, body, cause) => assert.match(await answer(server, path, body), cause);

    await refused('measure', { ...words, font }, /^400 font: a request may not name a file/);
    const naming = [
        ...['font', 'background', 'image', 'audio', 'captions'].map((key) => ({ [key]: font })),
        { layers: [{ text: { spans: [{ text: 'Hi', font }] } }] },
        { text: [{ image: font }], tagline: 'Hi' },
        { events: [{ t: 0, text: { spans: [{ text: 'Hi', font }] } }] },
    ];
    for (const keys of naming) {
        const request = { scene: { ...scene, ...keys }, format: 'png' };
        await refused('export', request, /^400 scene: a request may not name a file/);
        await refused('export', { ...request, files: { [font]: font } }, /^400 no such file has been sent/);
    }
    await refused('export', { scene, format: `png/../../../../${target}` }, /^400 .*format/);
    await refused('export', { scene, format: 'png', flags: { readings: target } }, /^400 flags: no key "readings"/);
    await refused('export', { scene, format: 'png', flags: { at: `0 --readings ${target}` } }, /"failed"/);
    await refused(`upload?kind=png/../../../../${target}`, Buffer.from('x'), /^400 .*kind/);
    await refused('export', ['no', 'object'], /^400 /);
    await refused('measure', ['no', 'object'], /^400 /);
    assert.ok(!existsSync(target));
});

test('an export that is cancelled or interrupted leaves no file or process', async (t) => {
    const server = await startServer(t);
    const busy = async () => {
        const response = await send(server, 'export', endless);
        await once(response, 'data');
        await eventually(() => processesIn(server.scratch).length > 0, 'the render begins');
        return response.on('error', () => {});
    };
    const isClear = () => processesIn(server.scratch).length + readdirSync(server.scratch).length === 0;

    (await busy()).destroy();
    await eventually(isClear, 'a cancelled export is cleared away');

    await answer(server, 'upload?kind=png', Buffer.from('x'));
    await busy();
    for (const name of readdirSync(server.scratch)) assert.equal(statSync(join(server.scratch, name)).mode & 0o077, 0);
    assert.equal(await server.stop(), 0);
    assert.ok(isClear());
});

test('an export that fails says why, and leaves nothing', async (t) => {
    const programs = scratchFolder(t);
    writeFileSync(join(programs, 'ffmpeg'), '#!/bin/sh\necho "the encoder broke" >&2\nexit 1\n', { mode: 0o755 });
    const server = await startServer(t, [], { PATH: programs });
    assert.match(await answer(server, 'export', { scene, format: 'webm' }), /the encoder broke[^]*"failed"/);
    assert.deepEqual([...readdirSync(server.scratch), ...processesIn(server.scratch)], []);
});

test('a bad scene file is refused before anything is served', (t) => {
    const file = join(scratchFolder(t), 'bad.json');
    writeFileSync(file, JSON.stringify({ ...scene, txet: 'Hi' }));
    const { status, stdout, stderr } = ask('studio', file, '--no-open');
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, /bad\.json: scene: no key "txet"/);
});
