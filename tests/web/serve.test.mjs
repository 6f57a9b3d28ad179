// The local server, through `wordmatter gallery` and `wordmatter overlay`, with no browser.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

import { program, root, scratchFolder } from './harness.mjs';
import { environment, Served } from './served.mjs';

const overlay = (t, words = [], options) => Served.start(t, ['overlay', 'thermal', '--port', '0', ...words], options);

function refused(t, words, { env = environment(t), command = program } = {}) {
    const { status, stdout, stderr } = spawnSync(command, words, { env, encoding: 'utf8', timeout: 120_000 });
    assert.equal(stdout, '');
    return `${status} ${stderr}`;
}

// A copy of the program, with these files as its gallery.
function withGallery(t, files) {
    const folder = scratchFolder(t);
    fs.copyFileSync(program, join(folder, 'wordmatter'));
    fs.mkdirSync(join(folder, 'gallery'));
    for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(folder, 'gallery', name), content);
    return { folder, command: join(folder, 'wordmatter') };
}

// Listens as a page does. `take(n)` gives the next n messages.
async function listen(served, query = '') {
    const { run } = JSON.parse((await served.ask('/look')).text);
    const lines = createInterface(await served.open(`/messages?run=${run}${query}`))[Symbol.asyncIterator]();
    const take = async (count) => {
        const messages = [];
        while (messages.length < count) {
            const { value } = await lines.next();
            if (value !== '') messages.push(JSON.parse(value.replace('data: ', '')));
        }
        return messages;
    };
    return {
        take,
        texts: async (count) => (await take(count)).map(({ text }) => text),
        shown: (id) => served.ask(`/shown?run=${run}&id=${id}`, { body: '' }),
    };
}

test('it serves the files that were there at the start, with their types, and no others', async (t) => {
    const module = fs.readFileSync(join(root, 'web/dist/wordmatter.wasm'));
    const { folder, command } = withGallery(t, { 'index.html': '<p>Hello', 'a.wasm': module, 'a.js': '1' });
    const served = await Served.start(t, ['gallery'], { command });
    assert.match(served.url.href, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    fs.writeFileSync(join(folder, 'gallery/later.html'), 'later');

    const { text, headers } = await served.ask('/?words=a');
    assert.deepEqual([text, headers['content-type']], ['<p>Hello', 'text/html; charset=utf-8']);
    assert.equal(headers['x-content-type-options'], 'nosniff');
    assert.match(headers['content-security-policy'], /^default-src 'self'; script-src 'self' 'wasm-unsafe-eval';/);
    // The gallery holds the studio, whose Tweakpane writes <style> elements.
    const inline = headers['content-security-policy'].split('; ').filter((rule) => rule.includes('unsafe-inline'));
    assert.deepEqual(inline, ["style-src 'self' 'unsafe-inline'"]);
    assert.match((await served.ask('/a.js')).headers['content-type'], /^text\/javascript/);
    const wasm = await served.ask('/a.wasm', { headers: { range: 'bytes=90000000-90000009' } });
    assert.deepEqual([wasm.headers['content-type'], wasm.bytes.equals(module)], ['application/wasm', true]);

    for (const path of ['/later.html', '/../wordmatter', '/%2e%2e/wordmatter', `/${folder}/wordmatter`]) {
        assert.equal((await served.ask(path)).status, 404, path);
    }
    assert.equal((await served.ask('/a.js', { method: 'PUT' })).status, 405);
    assert.equal(await served.stop('SIGINT'), 0);
});

test('the browser opens at the address, but not with --no-open or with no display', async (t) => {
    const { folder, command } = withGallery(t, { 'index.html': 'Hello' });
    const log = join(folder, 'opened');
    fs.writeFileSync(log, '');
    fs.writeFileSync(join(folder, 'xdg-open'), `#!/bin/sh\necho "$1" >>'${log}'\n`, { mode: 0o755 });
    const run = async (DISPLAY, ...words) => {
        const env = environment(t, { DISPLAY, PATH: folder });
        const served = await Served.start(t, ['gallery', ...words], { command, env });
        assert.equal(await served.stop(), 0);
        return served.url.href;
    };
    await run('');
    await run('none', '--no-open');
    const address = await run('none');
    while (!fs.readFileSync(log, 'utf8').includes(address)) await setTimeout(20);
    assert.equal(fs.readFileSync(log, 'utf8'), `${address}\n`);
});

test('a missing site, a port in use and bad flags are named', async (t) => {
    assert.match(refused(t, ['gallery'], withGallery(t, {})), /^1 wordmatter: .*"scripts\/build web".*\n$/);
    const { port } = (await overlay(t)).url;
    const start = (...words) => refused(t, ['overlay', 'thermal', '--port', port, ...words]);
    assert.match(start(), new RegExp(`^1 wordmatter: port ${port}: .*in use.*--port\n$`));
    assert.match(start('--port', '70000'), /^2 wordmatter: --port: .*65535/);
    assert.match(start('--token', 'a b&c=d#e'), /^2 wordmatter: --token: not a token/);
    assert.match(start('--font', 'absent.ttf'), /^2 wordmatter: .*absent\.ttf/);
    assert.match(start('--shadow', 'red }'), /^2 wordmatter: --shadow: no colour/);
    assert.match(start('Hello'), /^2 wordmatter: overlay: did not expect "Hello"/);
});

test('no token, a foreign Origin or Host, and too large a body are refused', async (t) => {
    const served = await overlay(t);
    const { port, origin } = served.url;
    const status = async (options, path = '/say') => (await served.ask(path, { body: 'no', ...options })).status;
    const nearly = served.token.slice(0, -1);
    for (const token of [null, nearly, `${nearly}x`, `${served.token}0`]) assert.equal(await status({ token }), 401);
    for (const path of ['/look', '/messages']) assert.equal((await served.ask(path, { token: null })).status, 401);
    for (const foreign of ['http://example.test', 'null', `${origin}0`, 'http://127.0.0.1']) {
        assert.equal(await status({ headers: { origin: foreign } }), 403, foreign);
    }
    for (const host of [`example.test:${port}`, `localhost.example.test:${port}`, '127.0.0.1']) {
        assert.equal(await status({ headers: { host } }), 403, host);
        assert.equal((await served.ask('/', { headers: { host } })).status, 403, host);
    }

    // Spaces are trimmed, so only its size is against it.
    const padded = (bytes) => 'big'.padEnd(bytes);
    assert.equal(await status({ body: padded(65_537) }), 413);
    assert.equal(await status({ body: Array(100).fill(padded(10_000)) }), 413);
    assert.equal(await status({ body: gzipSync(padded(1e6)), headers: { 'content-encoding': 'gzip' } }), 413);
    assert.equal(await status({ headers: { 'content-type': 'multipart/form-data; boundary=x' } }), 415);

    assert.equal(await status({ body: padded(65_536) }), 202);
    assert.equal(await status({ body: ['in ', 'chunks'], headers: { origin } }), 202);
    assert.equal(await status({ body: 'by name', headers: { host: `localhost:${port}` } }), 202);
    assert.equal(await status({ body: 'by address', token: null }, `/say?token=${served.token}`), 202);
    assert.deepEqual(await (await listen(served)).texts(4), ['big', 'in chunks', 'by name', 'by address']);
});

test('the token is kept from run to run, for its owner alone', async (t) => {
    const env = environment(t);
    const file = join(env.XDG_CONFIG_HOME, 'wordmatter/overlay-token');
    const token = async (...words) => (await overlay(t, words, { env })).token;
    assert.equal(await token('--token', 'my-own-secret'), 'my-own-secret');
    assert.ok(!fs.existsSync(file));
    const first = await token();
    assert.match(first, /^[0-9a-f]{32}$/);
    assert.equal(fs.statSync(file).mode & 0o777, 0o600);
    assert.notEqual((await overlay(t)).token, first);

    fs.writeFileSync(file, `\ufeff${first} \r\n`);
    fs.chmodSync(file, 0o644);
    assert.equal(await token(), first);
    assert.equal(fs.statSync(file).mode & 0o777, 0o600);
    fs.writeFileSync(file, '');
    assert.match(refused(t, ['overlay', 'thermal', '--port', '0'], { env }), /^2 .*overlay-token: .*delete the file/);
});

test('the shadow is dark under pale words, and pale under dark ones', async (t) => {
    const shadow = async (...words) => {
        const served = await Served.start(t, ['overlay', 'dissolution', '--port', '0', ...words]);
        const { params, set } = JSON.parse((await served.ask('/look')).text).scene;
        return set?.shadow_colour ?? params?.shadow_colour;
    };
    assert.equal(await shadow(), '#000000a0');
    assert.equal(await shadow('--set', 'ink=#101020'), '#ffffffe0');
    assert.equal(await shadow('--shadow', 'red'), 'red');
    assert.equal(await shadow('--shadow', 'none'), 'none');
    assert.equal(await shadow('--background', 'navy'), undefined);
});

test('each line of standard input is a message, and it serves on after the last', async (t) => {
    const served = await overlay(t);
    const page = await listen(served);
    served.child.stdin.write('\ufeffone\r\n\n  \x1b[31mtwo\x1b[0m\r');
    assert.deepEqual(await page.texts(2), ['one', 'two']);
    served.child.stdin.write(Buffer.from('caf\xe9\n', 'latin1'));
    served.child.stdin.end(`${'x'.repeat(501)}\n${'x'.repeat(1e5)}\n{"text": "three"}\nlast`);
    assert.deepEqual(await page.texts(2), ['{"text": "three"}', 'last']);
    await served.says(/line 4: .*UTF-8.*\n.*line 5: .*500 characters.*\n.*line 6: .*64 KB/);
    await served.say('after');
    assert.deepEqual(await page.texts(1), ['after']);
    assert.equal(await served.stop(), 0);
});

test("a message's times and parameters win over the flags, and a bad one is explained", async (t) => {
    const served = await overlay(t, ['--in', '0.5']);
    for (const [message, words] of [
        [' ', /blank/],
        [{ txt: 'a' }, /did you mean "text"/],
        [{ hold: 1 }, /"text" is missing/],
        [{ text: 'a', hold: -1 }, /^hold: .*out of range/],
        [{ text: 'a', params: { halflife: 1 } }, /did you mean "half_life"/],
        [{ text: 'a', params: { ink: 'goldish' } }, /goldish/],
        [['a'], /not text/],
    ]) {
        const { status, text } = await served.say(message);
        assert.equal(status, 400, text);
        assert.match(text, words);
    }
    await served.say({ text: 'two\nlines', in: 0, hold: 9, out: 2, params: { 'half-life': 3 } });
    await served.say('Hello');
    await served.say('word '.repeat(30));
    const [own, short, long] = await (await listen(served)).take(3);
    assert.deepEqual(own, { id: 1, text: 'two\nlines', options: { in: 0, hold: 9, out: 2, params: { half_life: 3 } } });
    assert.equal(short.options.in, 0.5);
    assert.ok(long.options.hold > 2 * short.options.hold);
});

test('a full queue refuses a POST and holds standard input, until a page has shown some', async (t) => {
    const served = await overlay(t);
    const lines = Array.from({ length: 103 }, (_, n) => `line ${n + 1}`);
    served.child.stdin.end(lines.join('\n'));
    await served.says(/standard input waits/);
    assert.equal((await served.say('too many')).status, 429);

    const page = await listen(served);
    assert.deepEqual(await page.texts(100), lines.slice(0, 100));
    await page.shown(50);
    assert.deepEqual(await page.texts(3), lines.slice(100));
    assert.deepEqual(JSON.parse((await served.say('room')).text), { waiting: 54 });

    assert.deepEqual(await (await listen(served)).texts(1), ['line 51'], 'a new page');
    assert.deepEqual(await (await listen(served, '&after=7')).texts(1), ['line 8'], 'one that comes back');
    assert.equal((await served.ask('/messages?run=earlier&after=7')).status, 409);
    assert.equal(await served.stop(), 0);
    assert.match(served.said, /54 of the messages had not been shown/);
});

test('a message that its effect cannot show is refused', async (t) => {
    const served = await Served.start(t, ['overlay', 'sidechain', '--port', '0']);
    const { status, text } = await served.say('x'.repeat(401));
    assert.equal(status, 400);
    assert.match(text, /^message: sidechain: .*401 letters, and 400 fit/);
    served.child.stdin.write(`${'y'.repeat(401)}\n`);
    await served.says(/line 1: sidechain: .*401 letters/);
    assert.equal((await served.say('x'.repeat(400))).status, 202);
    assert.deepEqual(await (await listen(served)).texts(1), ['x'.repeat(400)]);
});

test('what waits at the end, or at a crash, is kept for the next overlay on that port', async (t) => {
    const env = environment(t);
    const first = await overlay(t, [], { env });
    const again = (effect) => Served.start(t, ['overlay', effect, '--port', first.url.port], { env });
    await first.say('shown');
    await first.say({ text: 'kept', hold: 7, params: { half_life: 3, ink: 'gold' } });
    await (await listen(first)).shown(1);
    const other = await overlay(t, [], { env });
    assert.deepEqual(JSON.parse((await other.say('elsewhere')).text), { waiting: 1 });
    await first.stop('SIGKILL');
    const file = join(env.XDG_STATE_HOME, `wordmatter/overlay-${first.url.port}.json`);
    assert.equal(fs.statSync(file).mode & 0o777, 0o600);

    // The last two lines have been read, and have no room in the queue.
    const second = await again('thermal');
    const lines = Array.from({ length: 101 }, (_, n) => `line ${n}`);
    second.child.stdin.write(`${lines.join('\n')}\n`);
    await second.says(/standard input waits/);
    assert.equal(await second.stop(), 0);

    const third = await again('dissolution');
    const page = await listen(third);
    const [kept] = await page.take(1);
    assert.deepEqual([kept.id, kept.text, kept.options.hold, kept.options.params], [2, 'kept', 7, { ink: 'gold' }]);
    assert.deepEqual(await page.texts(101), lines);
    await page.shown(103);
    assert.ok(!fs.existsSync(file));
    await third.stop();

    fs.writeFileSync(file, '{"name": ');
    assert.match(
        refused(t, ['overlay', 'thermal', '--port', first.url.port], { env }),
        /^2 .*damaged; delete the file/,
    );
});
