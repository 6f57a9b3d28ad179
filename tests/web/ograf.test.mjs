// `wordmatter ograf`, in a host page that calls the graphic as the EBU's specification says a renderer does.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { ask, assertNear, assertReads, assertShowsNothingOf, launch, root, scratchFolder, Visit } from './harness.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function graphicOf(t, ...words) {
    const folder = join(scratchFolder(t), 'My graphic');
    const { status, stderr } = ask('ograf', ...words, '-o', folder);
    assert.equal(status, 0, stderr);
    assert.deepEqual(readdirSync(folder), ['My graphic.ograf.json', 'graphic.js']);
    const manifest = JSON.parse(readFileSync(join(folder, 'My graphic.ograf.json'), 'utf8'));
    return { manifest, script: readFileSync(join(folder, manifest.main)) };
}

function host() {
    const resolution = { width: 640, height: 360 };
    window.add = async (number, data, renderType = 'realtime') => {
        const { default: Graphic } = await import(`/${number}.js`);
        // This throws if the graphic has registered its class itself.
        if (!customElements.get(`host-${number}`)) customElements.define(`host-${number}`, Graphic);
        const graphic = document.body.appendChild(new Graphic());
        const reply = await graphic.load({ data, renderType, renderCharacteristics: { resolution } });
        if (reply.statusCode !== 200) throw new Error(reply.statusMessage);
        return graphic;
    };
    // Moves the clock until the action has answered, and adds the seconds that this took to its answer.
    window.finish = async (action) => {
        let reply;
        action.then((given) => (reply = given));
        for (let frames = 0; frames < 200; frames++) {
            await new Promise((resolve) => setTimeout(resolve));
            if (reply) return { ...reply, seconds: frames / 10 };
            window.step(1, 0.1);
        }
        throw new Error('the action never answered');
    };
    window.frameOf = (graphic) => {
        const { data } = graphic.shadowRoot.querySelector('canvas').getContext('2d').getImageData(0, 0, 640, 360);
        const hash = new Uint32Array(data.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
        return data.some(Boolean) ? hash : 'empty';
    };
    window.framesAt = async (graphic, times) => {
        const frames = {};
        for (const timestamp of times) {
            const reply = await graphic.goToTime({ timestamp });
            if (reply.statusCode !== 200) throw new Error(reply.statusMessage);
            frames[timestamp] = window.frameOf(graphic);
        }
        return frames;
    };
}

function hostOf(t, ...graphics) {
    const files = Object.fromEntries(graphics.map(({ script }, number) => [`/${number}.js`, script]));
    const head = '<style>html { background: #456 }</style>';
    return Visit.of(t, browser, '', { files, head, before: host, ready: 0, viewport: { width: 960, height: 540 } });
}

test("the manifest offers a template's fields, with the defaults that were given", (t) => {
    assert.deepEqual(graphicOf(t, 'lower-third', '--field', 'name=Gold', '--field', 'colour=gold').manifest, {
        $schema: 'https://ograf.ebu.io/v1/specification/json-schemas/graphics/schema.json',
        id: 'wordmatter-my-graphic',
        name: 'My graphic',
        main: 'graphic.js',
        supportsRealTime: true,
        supportsNonRealTime: true,
        stepCount: 1,
        schema: {
            type: 'object',
            properties: {
                name: { type: 'string', title: 'Name', default: 'Gold' },
                role: { type: 'string', title: 'Role', default: 'Your role' },
                colour: {
                    type: 'string',
                    title: 'Colour',
                    default: '#ffd700',
                    gddType: 'color-rrggbb',
                    pattern: '^#[0-9a-f]{6}$',
                },
            },
        },
        v_bmd: { duration: 6 },
    });
    const { properties } = graphicOf(t, 'lower-third', '{role}').manifest.schema;
    assert.deepEqual(Object.keys(properties), ['name', 'role', 'colour']);
    assert.equal(properties.name.default, '{role}');
});

// The EBU makes the types in its npm package from its JSON schemas, which no registry has.
test("manifests fit the EBU's published types", (t) => {
    const source = ["import type { GraphicsManifest } from './node_modules/ograf';"];
    const fits = (manifest) => `(${JSON.stringify(manifest)}) satisfies GraphicsManifest;`;
    for (const words of [['lower-third'], ['countdown'], ['clean'], ['bounce', 'One', 'Two']]) {
        const { manifest } = graphicOf(t, ...words);
        source.push(fits(manifest), '// @ts-expect-error', fits({ ...manifest, unknown: 1 }));
    }
    const folder = scratchFolder(t);
    symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
    writeFileSync(join(folder, 'manifests.ts'), source.join('\n'));
    const flags = ['--noEmit', '--strict', '--skipLibCheck', '--typeRoots', 'none', 'manifests.ts'];
    const { status, stdout } = spawnSync('node_modules/.bin/tsc', flags, { cwd: folder, encoding: 'utf8' });
    assert.equal(status, 0, stdout);
});

test('a mistake is named, and leaves no folder', (t) => {
    const folder = join(scratchFolder(t), 'out');
    assert.match(ask('ograf', 'lower-third').stderr, /no folder is named/);
    assert.match(ask('ograf', 'lower-third', '--field', 'colour=nope', '-o', folder).stderr, /no colour "nope"/);
    assert.ok(!existsSync(folder));
    writeFileSync(folder, 'mine');
    assert.notEqual(ask('ograf', 'lower-third', '-o', folder).status, 0);
    assert.equal(readFileSync(folder, 'utf8'), 'mine');
});

test('a lower third is played, stays, is updated, is stopped and is disposed of', async (t) => {
    const visit = await hostOf(t, graphicOf(t, 'lower-third'));
    const frame = () => visit.run(() => window.frameOf(window.third));
    const act = (name, params) => visit.run(([a, b]) => window.finish(window.third[a](b)), [name, params]);
    await visit.run(async () => (window.third = await window.add(0, { name: 'HARBOUR', role: 'Editor' })));
    assert.equal(await frame(), 'empty');

    const played = await act('playAction', {});
    assert.deepEqual([played.statusCode, played.currentStep], [200, 0]);
    assert.ok(played.seconds >= 1.1 && played.seconds < 1.5, 'it answers when the entrance is over');
    await visit.run(() => window.step(40, 0.25));
    assertReads(await visit.page.screenshot(), 'HARBOUR');

    const held = await frame();
    const refused = await act('updateAction', { data: { name: 'WRONG', colour: 'nope' } });
    assert.equal(refused.statusCode, 400);
    assert.match(refused.statusMessage, /no colour "nope"/);
    assert.equal((await act('updateAction', { data: { name: 'HARBOUR', v_host: 1 } })).seconds, 0);
    assert.equal(await frame(), held);

    await act('updateAction', { data: { name: 'MARKET' } });
    const updated = await visit.page.screenshot();
    assertReads(updated, 'MARKET');
    assertShowsNothingOf(updated, 'HARBOUR');

    const stopped = await act('stopAction', {});
    assert.ok(stopped.seconds >= 0.7 && stopped.seconds < 1, 'it answers when the exit is over');
    assert.equal(await frame(), 'empty');
    assert.equal(await visit.run(() => window.waiting.size), 0, 'nothing runs while it is off the air');
    await act('updateAction', { data: { name: 'GARDEN' } });
    assert.equal(await frame(), 'empty');

    assert.equal((await act('playAction', { goto: 0, skipAnimation: true })).seconds, 0);
    assertReads(await visit.page.screenshot(), 'GARDEN');
    assert.equal((await act('playAction', { skipAnimation: true })).currentStep, undefined);
    assert.equal(await frame(), 'empty');

    await visit.run(async () => {
        const played = window.third.playAction({});
        await null;
        window.step(3, 0.1);
        await Promise.all([window.third.dispose({}), played]);
    });
    assert.equal(await frame(), 'empty');
    assert.equal((await act('playAction', {})).statusCode, 400);
    await visit.assertClean();
});

test('actions that do not wait for each other all answer, and the last one wins', async (t) => {
    const visit = await hostOf(t, graphicOf(t, 'bounce', 'FIRST'));
    const replies = await visit.run(async () => {
        const graphic = await window.add(0);
        const calls = [];
        for (const [name, text] of [['play'], ['update', 'SECOND'], ['stop'], ['play'], ['update', 'HARBOUR']]) {
            calls.push(graphic[`${name}Action`]({ data: { text } }));
            await null;
            window.step(2, 0.1);
        }
        await window.finish(Promise.all(calls));
        return Promise.all(calls);
    });
    assert.deepEqual(new Set(replies.map(({ statusCode }) => statusCode)), new Set([200]));
    assertReads(await visit.page.screenshot(), 'HARBOUR');
    await visit.assertClean();
});

for (const words of [['lower-third'], ['alert'], ['sand', 'Dune', '--in', '1', '--out', '0.8', '--speed', '1.25']]) {
    test(`${words[0]} gives the same frames in any order of times and schedules`, async (t) => {
        const graphic = graphicOf(t, ...words);
        const [field] = Object.keys(graphic.manifest.schema.properties);
        const schedule = [
            { timestamp: 200, action: { type: 'playAction', params: {} } },
            { timestamp: 1800, action: { type: 'updateAction', params: { data: { [field]: 'Later' } } } },
            { timestamp: 4600, action: { type: 'stopAction', params: {} } },
        ];
        // Several of them lie on the ticks round the end of the first exit.
        const times = [100, 700, 1700, 2100, 2500, 2516 + 2 / 3, 2533 + 1 / 3, 2550, 3300, 4500, 4900, 7000];
        const shuffled = [11, 10, 9, 5, 8, 6, 4, 3, 2, 0, 7, 1].map((index) => times[index]);
        const visit = await hostOf(t, graphic);
        const [forwards, anyhow] = await visit.run(
            async ([schedule, times, shuffled]) => {
                const [one, other] = [await window.add(0, {}, 'non-realtime'), await window.add(0, {}, 'non-realtime')];
                await one.setActionsSchedule({ schedule });
                await other.goToTime({ timestamp: 1500 });
                await other.setActionsSchedule({ schedule: schedule.toReversed() });
                return [await window.framesAt(one, times), await window.framesAt(other, shuffled)];
            },
            [schedule, times, shuffled],
        );
        assert.deepEqual(anyhow, forwards);
        assert.deepEqual([forwards[100], forwards[7000]], ['empty', 'empty']);
        assert.equal(new Set([100, 700, 1700, 2100, 4500, 4900].map((time) => forwards[time])).size, 6);
        await visit.assertClean();
    });
}

test('with no schedule it has its own length, and an update changes every frame', async (t) => {
    const visit = await hostOf(t, graphicOf(t, 'lower-third', '--field', 'role=', '--duration', '3'));
    const [edited, fresh, replies] = await visit.run(async () => {
        const data = { name: 'Ada', role: 'Editor' };
        const [one, other] = [await window.add(0, {}, 'non-realtime'), await window.add(0, data, 'non-realtime')];
        const replies = [await one.playAction({}), await one.goToTime({ timestamp: 2000 })];
        await one.updateAction({ data });
        replies.push(await one.goToTime({}), await one.setActionsSchedule({ schedule: [{ timestamp: 0 }] }));
        const times = [2000, 500, 2700, 3100];
        return [await window.framesAt(one, times), await window.framesAt(other, times), replies];
    });
    assert.deepEqual(edited, fresh);
    assert.equal(fresh[3100], 'empty');
    assert.equal(new Set(Object.values(fresh)).size, 4);
    assert.deepEqual(
        replies.map(({ statusCode }) => statusCode),
        [200, 200, 400, 400],
    );
    await visit.assertClean();
});

test('with a hold it has no steps, and leaves by itself', async (t) => {
    const graphic = graphicOf(t, 'bounce', 'Hello', '--in', '0.5', '--hold', '1', '--out', '0.5');
    assert.deepEqual([graphic.manifest.stepCount, graphic.manifest.v_bmd.duration], [0, 2]);
    const visit = await hostOf(t, graphic);
    const [{ currentStep }, held, later] = await visit.run(async () => {
        const graphic = await window.add(0);
        const seen = [await window.finish(graphic.playAction({})), window.frameOf(graphic)];
        window.step(20, 0.1);
        await window.finish(graphic.updateAction({ data: { text: 'Again' } }));
        return [...seen, window.frameOf(graphic)];
    });
    assert.deepEqual([currentStep, typeof held, later], [undefined, 'number', 'empty']);
});

test('a counter, a scene with no exit and an unfinished entrance fade when they are stopped', async (t) => {
    const graphics = [
        ['countdown', '--field', 'title='],
        ['bounce', 'Stay', '--out', '0'],
        ['bounce', 'Slow', '--in', '9'],
    ];
    const visit = await hostOf(t, ...graphics.map((words) => graphicOf(t, ...words)));
    for (const number of graphics.keys()) {
        const alphas = await visit.run(async (number) => {
            const graphic = await window.add(number, {}, 'non-realtime');
            await graphic.setActionsSchedule({ schedule: [{ timestamp: 5000, action: { type: 'stopAction' } }] });
            const pen = graphic.shadowRoot.querySelector('canvas').getContext('2d');
            const alphas = [];
            for (const timestamp of [5500, 5200, 5000]) {
                await graphic.goToTime({ timestamp });
                const { data } = pen.getImageData(0, 0, 640, 360);
                alphas.push(data.reduce((most, value, at) => (at % 4 === 3 ? Math.max(most, value) : most), 0));
            }
            return alphas;
        }, number);
        assertNear(alphas, [0, 128, 255], 1, graphics[number].join(' '));
    }
});

test('a full-screen graphic covers the programme throughout an update', async (t) => {
    const visit = await hostOf(t, graphicOf(t, 'countdown', '--field', 'title='));
    const alphas = await visit.run(async () => {
        const graphic = await window.add(0, {}, 'non-realtime');
        const action = { type: 'updateAction', params: { data: { time: '1:00' } } };
        await graphic.setActionsSchedule({ schedule: [{ timestamp: 2000, action }] });
        const pen = graphic.shadowRoot.querySelector('canvas').getContext('2d');
        const alphas = [];
        for (const timestamp of [2000, 2020, 2200, 2400]) {
            await graphic.goToTime({ timestamp });
            alphas.push(pen.getImageData(0, 0, 1, 1).data[3]);
        }
        return alphas;
    });
    assert.deepEqual(alphas, [255, 255, 255, 255]);
});

test('a field that is empty at first still has its effect when it is filled', async (t) => {
    const visit = await hostOf(t, graphicOf(t, 'main-title', '--set', 'title.particles=1000'));
    await visit.run(() => window.add(0, { subtitle: 'A film' }));
    await visit.assertClean();
});

test('graphics in one page keep their own fonts and data', async (t) => {
    const inFont = (file) => graphicOf(t, 'bounce', 'Harbour', '--font', join(root, 'build/fonts', file));
    const graphics = [inFont('anton/Anton_400Regular.ttf'), inFont('manrope/Manrope_400Regular.ttf')];
    const framesOf = async (numbers) =>
        (await hostOf(t, ...graphics)).run(async (numbers) => {
            const added = await Promise.all(numbers.map((number) => window.add(number)));
            const disposed = await window.add(numbers[0], { text: 'Other' });
            for (const graphic of [...added, disposed]) await graphic.playAction({ skipAnimation: true });
            await disposed.dispose({});
            window.step(2, 0.1);
            return added.map(window.frameOf);
        }, numbers);
    const [first, second] = [...(await framesOf([0])), ...(await framesOf([1]))];
    assert.notEqual(first, second);
    assert.deepEqual(await framesOf([0, 1, 0]), [first, second, first]);
});

test('markup and braces in the data stay text', async (t) => {
    const text = '</script>"`${a}\\';
    const graphic = graphicOf(t, 'bounce', text);
    assert.equal(graphic.manifest.schema.properties.text.default, text);
    const visit = await hostOf(t, graphic);
    const drawn = await visit.run(async () => {
        let drawn = '';
        for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
            const { fillText } = prototype;
            prototype.fillText = function (words, ...rest) {
                drawn += words;
                fillText.call(this, words, ...rest);
            };
        }
        const graphic = await window.add(0, { text: '<img/src=x>{text}' });
        await graphic.playAction({ skipAnimation: true });
        return graphic.shadowRoot.querySelector('img') ? '' : drawn;
    });
    for (const letter of '<img/src=x>{text}') assert.ok(drawn.includes(letter), letter);
    await visit.assertClean();
});
