// Faults that are common in animated elements.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { assertNear, assertReads, someEffects, fonts, launchWithWebGl, root, script, Visit } from './harness.mjs';

let browser;
before(async () => (browser = await launchWithWebGl()));
after(() => browser.close());

const formed = 'effect="dissolution" opening="0" pointer="none" particles="4000"';
const word = (attributes) => `<word-matter ${attributes}>HARBOUR</word-matter>`;
const visitOf = (t, body, options) => Visit.of(t, browser, body, options);

function keepContexts() {
    window.contexts = [];
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, ...more) {
        const context = getContext.call(this, type, ...more);
        if (type === 'webgl2') window.contexts.push(context);
        return context;
    };
}

test("forty elements all draw, and the page's own WebGL canvas survives", async (t) => {
    const sizes = Array.from(
        { length: 40 },
        (_, n) => `style="display: inline-block; width: ${60 + n}px; height: 40px"`,
    );
    const body = `<script>document.createElement('canvas').getContext('webgl2')</script>`;
    const elements = sizes.map((size) =>
        word(`${formed.replace('4000', '400')} device="gl" background="transparent" ${size}`),
    );
    const visit = await visitOf(t, body + elements.join(''), { before: keepContexts, ready: 40 });
    const inked = await visit.run(
        () =>
            [...document.querySelectorAll('word-matter')].filter(({ shadowRoot }) => {
                const canvas = shadowRoot.querySelector('canvas');
                const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
                return data[3] === 0 && data.some((value) => value > 100);
            }).length,
    );
    assert.equal(inked, 40);
    assert.deepEqual(await visit.run(() => window.contexts.map((context) => context.isContextLost())), [false, false]);
});

test('an element that has played alone keeps its picture when another draws', async (t) => {
    const visit = await visitOf(
        t,
        word(`${formed} device="gl" background="transparent" style="height: 200px; background: black"`),
    );
    await visit.run(() => (window.step(2), el.pause()));
    assert.equal(await visit.run(() => el.shadowRoot.querySelectorAll('canvas').length), 2);
    const alone = await visit.picture();
    assertReads(alone, 'HARBOUR');

    await visit.run(
        (html) => el.insertAdjacentHTML('afterend', html),
        `<word-matter ${formed} device="gl" style="height: 180px">WINTER</word-matter>`,
    );
    await visit.ready(2);
    await visit.run(() => window.step(2));
    assert.ok(alone.equals(await visit.picture(0)));
    assertReads(await visit.picture(1), 'WINTER');
});

test('the picture returns after a lost context', async (t) => {
    const visit = await visitOf(t, word(`${formed} device="gl"`), { before: keepContexts });
    await visit.run(() => {
        const control = window.contexts[0].getExtension('WEBGL_lose_context');
        control.loseContext();
        window.step(2);
        el.shadowRoot.querySelector('canvas').getContext('2d').reset();
        setTimeout(() => control.restoreContext());
    });
    await visit.ready(2);
    await visit.run(() => window.step(2));
    assert.equal((await visit.heard('ready'))[1].device, 'gl');
    assertReads(await visit.picture(), 'HARBOUR');
    await visit.assertClean();
});

test('it leaves WebGL alone where that runs in software', async (t) => {
    const visit = await visitOf(t, word(formed), { before: keepContexts });
    assert.deepEqual(
        [(await visit.heard('ready'))[0].device, await visit.run(() => window.contexts.length)],
        ['cpu', 1],
    );
});

test('it plays without float targets, without WebGL2, and on a driver that draws wrongly', async (t) => {
    const noFloats = () => (WebGL2RenderingContext.prototype.getExtension = () => null);
    const noWebGl2 = () => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (type, ...more) {
            return type === 'webgl2' ? null : getContext.call(this, type, ...more);
        };
    };
    // As an Adreno's does to the members of a struct.
    const sixteenBits = () => {
        const { shaderSource } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
            shaderSource.call(
                this,
                shader,
                source.replace(/(\w+\.real = )(.*);/, '$1unpackHalf2x16(packHalf2x16(vec2($2))).x;'),
            );
        };
    };
    const oneInstance = () => (WebGL2RenderingContext.prototype.vertexAttribDivisor = () => {});
    for (const before of [noFloats, noWebGl2, sixteenBits, oneInstance]) {
        const visit = await visitOf(t, word(`${formed} device="gl"`), { before });
        assert.equal((await visit.heard('ready'))[0].device, 'cpu');
        assertReads(await visit.picture(), 'HARBOUR');
        await visit.assertClean();
    }
});

test('attached twice while the module loads, one loop runs and pause stops it', async (t) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const files = { '/wordmatter.wasm': (usual) => held.then(usual) };
    const visit = await visitOf(t, word(formed), { files, ready: 0 });
    await visit.run(async () => {
        await customElements.whenDefined('word-matter');
        const element = el;
        element.remove();
        await null;
        document.body.append(element);
        document.body.append(element);
    });
    release();
    await visit.ready();
    assert.equal((await visit.heard('ready')).length, 1);
    assert.deepEqual(await visit.run(() => (window.step(3, 0.05), [window.waiting.size, el.readings.time])), [1, 0.1]);
    assert.equal(await visit.run(() => (el.pause(), window.waiting.size)), 0);
});

test('every entry imports in bare Node, and twice in a browser', async (t) => {
    const { exports } = JSON.parse(readFileSync(join(root, 'package.json')));
    const entries = Object.keys(exports).filter((entry) => exports[entry].default);
    const imports = entries.map((entry) => `console.log(typeof (await import('wordmatter${entry.slice(1)}')).Player)`);
    const said = execFileSync(process.execPath, ['--input-type=module', '--eval', imports.join(';')], {
        cwd: root,
        encoding: 'utf8',
    });
    assert.equal(said, 'function\n'.repeat(3));

    const visit = await visitOf(t, word(formed), { head: script + script.replace('.js', '.js?again') });
    await visit.page.waitForLoadState();
    await visit.assertClean();
});

test('after two hundred mounts, listeners, GL objects and memory have levelled off', async (t) => {
    const before = () => {
        window.glObjects = new Set();
        const prototype = WebGL2RenderingContext.prototype;
        for (const kind of ['Texture', 'Framebuffer', 'Buffer', 'Program']) {
            const [create, destroy] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
            prototype[`create${kind}`] = function () {
                const made = create.call(this);
                window.glObjects.add(made);
                return made;
            };
            prototype[`delete${kind}`] = function (made) {
                window.glObjects.delete(made);
                destroy.call(this, made);
            };
        }
        const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (...given) => {
            const instance = await instantiate(...given);
            window.memory ??= Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
            return instance;
        };
    };
    const visit = await visitOf(t, '', { before, ready: 0 });
    const session = await visit.page.context().newCDPSession(visit.page);
    const afterMounting = async (count) => {
        const [objects, bytes] = await visit.run(async (mounts) => {
            await customElements.whenDefined('word-matter');
            for (let mount = 0; mount < mounts; mount++) {
                const attributes = `effect="thermal" device="${mount % 10 ? 'cpu' : 'gl'}" style="width: 64px; height: 32px"`;
                document.body.innerHTML = `<word-matter ${attributes}>Word ${mount % 10}</word-matter>`;
                await new Promise((resolve) => el.addEventListener('ready', resolve));
                el.seek(0.02);
                await el.snapshot();
            }
            document.body.innerHTML = '';
            return [window.glObjects.size, window.memory.buffer.byteLength];
        }, count);
        await visit.settle();
        await session.send('HeapProfiler.collectGarbage');
        const { jsEventListeners } = await session.send('Memory.getDOMCounters');
        return { objects, bytes, jsEventListeners };
    };
    const early = await afterMounting(20);
    assert.ok(early.objects > 0);
    assert.deepEqual(await afterMounting(180), early);
});

test('a late font takes over from a fallback, and a missing one leaves it', async (t) => {
    const head = `${script}<style>${fonts} word-matter { font-family: Anton, serif }</style>`;
    const pictureWith = async (answer, arrived = () => {}) => {
        const visit = await visitOf(t, word('effect="thermal" paused'), { head, files: { '/Anton.ttf': answer } });
        const first = await visit.run(() => el.shadowRoot.querySelector('canvas').toDataURL());
        await arrived();
        await visit.run(() => document.fonts.ready);
        await visit.settle();
        assert.deepEqual(await visit.heard('error'), []);
        return {
            first,
            last: await visit.picture(),
            canvas: await visit.run(() => el.shadowRoot.querySelector('canvas').toDataURL()),
        };
    };
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const prompt = await pictureWith((usual) => usual());
    const late = await pictureWith(
        (usual) => held.then(usual),
        () => setTimeout(release, 2000),
    );
    const missing = await pictureWith(null);

    assert.ok(late.first === missing.canvas && late.canvas === prompt.canvas && late.first !== late.canvas);
    assertReads(missing.last, 'HARBOUR');
});

test("the guide's snippet plays in an empty page, and the shipped rule stops the page from shifting", async (t) => {
    const snippet = /```html\n([^]*?)```/.exec(readFileSync(join(root, 'docs/add-to-a-web-page.md'), 'utf8'))[1];
    const visit = await visitOf(t, snippet, { head: '' });
    await visit.pass(4);
    assertReads(await visit.picture(), (await visit.run(() => el.text))[0]);

    const head = '<link rel="stylesheet" href="wordmatter.css">';
    const waiting = await visitOf(t, `<h1>${word(formed)}</h1>`, { head, ready: 0 });
    await waiting.page.waitForLoadState();
    const place = () => waiting.run(() => el.getBoundingClientRect().toJSON());
    const reserved = await place();
    await waiting.run(() => import('./wordmatter.js').then(() => {}));
    await waiting.ready();
    assert.deepEqual(await place(), reserved);
    assert.equal(reserved.height, 320);
});

test('it draws when a hidden parent is shown, and keeps its state through a change of height', async (t) => {
    const visit = await visitOf(t, `<div hidden>${word('effect="thermal" style="height: 300px"')}</div>`);
    await visit.run(() => (el.parentElement.hidden = false));
    await visit.settle();
    const before = await visit.pass(4);
    assertReads(await visit.picture(), 'HARBOUR');
    await visit.run(() => (el.style.height = '240px'));
    await visit.settle();
    const after = await visit.pass(0.05);
    assertNear([after.time, after.peak], [4.05, before.peak], 0.03);
    assertReads(await visit.picture(), 'HARBOUR');
});

test('a vertical swipe scrolls, a sideways drag heats, and a link on top clicks', async (t) => {
    const body = `${word('effect="thermal" intro="false" pointer="live" style="height: 400px"')}
        <a href="#followed" style="position: absolute; top: 40px; padding: 20px">Link</a><div style="height: 3000px"></div>`;
    const visit = await visitOf(t, body, { viewport: { width: 375, height: 600 }, hasTouch: true, isMobile: true });
    const session = await visit.page.context().newCDPSession(visit.page);
    const drag = async (across, down, midway) => {
        for (let step = 0; step <= 6; step++) {
            const touchPoints = [{ x: 100 + across * step, y: 350 + down * step }];
            await session.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
            await visit.settle();
        }
        const found = await midway();
        await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
        return found;
    };
    assert.ok((await drag(30, 0, () => visit.pass(0.3))).peak > 0.3);
    assert.equal(await visit.run(() => scrollY), 0);
    await visit.page.touchscreen.tap(40, 65);
    await visit.until(() => location.hash === '#followed');
    assert.equal((await drag(0, -30, () => visit.pass(0.1))).pointer, null);
    assert.ok((await visit.run(() => scrollY)) > 100);
});

test('nothing ticks off screen, in a hidden tab or paused, and nothing catches up afterwards', async (t) => {
    const visit = await visitOf(t, `${word(formed)}<div style="height: 3000px"></div>`);
    const hide = (state) => {
        Object.defineProperty(document, 'visibilityState', { value: state, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
    };
    const ways = [
        [() => visit.run(() => scrollTo(0, 2000)), () => visit.run(() => scrollTo(0, 0))],
        [() => visit.run(hide, 'hidden'), () => visit.run(hide, 'visible')],
        [() => visit.run(() => el.pause()), () => visit.run(() => el.play())],
    ];
    for (const [leave, comeBack] of ways) {
        const { time } = await visit.readings();
        await leave();
        await visit.settle();
        assert.equal(await visit.run(() => (window.step(5, 10), window.waiting.size)), 0);
        await comeBack();
        await visit.settle();
        assertNear(await visit.run(() => (window.step(2, 0.05), el.readings.time)), time + 0.05, 1e-6);
    }
});

test('it plays under a strict content security policy, and shows its real text where WebAssembly is forbidden', async (t) => {
    const under = (policy, ready) =>
        visitOf(t, `<h1>${word(`${formed} ink="currentColor" backdrop="white"`)}</h1>`, {
            headers: { 'content-security-policy': policy },
            ready,
        });
    const strict = await under(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
        1,
    );
    assertReads(await strict.picture(), 'HARBOUR');
    await strict.assertClean();

    const forbidden = await under("default-src 'self'", 0);
    await forbidden.until(() => window.heard?.length > 0);
    await forbidden.run(() => el.setAttribute('seed', '2'));
    await forbidden.settle();
    const heard = await forbidden.run(() => window.heard);
    assert.equal(heard.length, 1);
    assert.match(heard[0].message, /^WebAssembly with SIMD cannot run on this page/);
    assertReads(await forbidden.picture(), 'HARBOUR');
});

for (const effect of someEffects) {
    test(`under reduced motion, ${effect} is a still with all its text`, async (t) => {
        const head = `${script}<style>${fonts} word-matter { font-family: Manrope }</style>`;
        const body = `<word-matter effect="${effect}"><p>HARBOUR</p><p>WINTER</p></word-matter>`;
        const visit = await visitOf(t, body, { head, reducedMotion: 'reduce', viewport: { width: 1000, height: 640 } });
        for (const reducedMotion of ['reduce', 'no-preference', 'reduce']) {
            await visit.page.emulateMedia({ reducedMotion });
            await visit.settle();
            assert.equal(await visit.run(() => window.waiting.size), reducedMotion === 'reduce' ? 0 : 1);
            if (reducedMotion !== 'reduce') continue;
            const picture = await visit.picture();
            for (const text of ['HARBOUR', 'WINTER']) assertReads(picture, text);
        }
    });
}

test('a screen reader finds the text once, and it shows with scripts off', async (t) => {
    const body = `<h1>${word(formed)}</h1><a href="#"><word-matter ${formed}>Winter</word-matter></a>`;
    const visit = await visitOf(t, body, { ready: 2 });
    const session = await visit.page.context().newCDPSession(visit.page);
    const { nodes } = await session.send('Accessibility.getFullAXTree');
    const exposed = nodes.filter(
        ({ ignored, role, name }) => !ignored && name?.value && role.value !== 'InlineTextBox',
    );
    const buttons = ['button Pause animation', 'button Pause animation'];
    const expected = ['StaticText HARBOUR', 'StaticText Winter', ...buttons, 'heading HARBOUR', 'link Winter'];
    assert.deepEqual(exposed.map(({ role, name }) => `${role.value} ${name.value}`).sort(), expected);

    const plain = await visitOf(t, body, {
        javaScriptEnabled: false,
        ready: 0,
        head: `${script}<link rel="stylesheet" href="wordmatter.css">`,
    });
    await plain.page.waitForLoadState();
    assertReads(await plain.page.screenshot({ clip: { x: 0, y: 0, width: 640, height: 340 } }), 'HARBOUR');
});

test('noise in read-back makes no stray particles', async (t) => {
    const noisy = () => {
        const { getImageData } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.getImageData = function (...given) {
            const image = getImageData.apply(this, given);
            if (this.canvas.getRootNode() === el.shadowRoot) return image; // the test's own look
            window.flipped = true;
            for (let at = 0; at < image.data.length; at += 7) image.data[at] ^= 1 + (at % 3);
            return image;
        };
    };
    const inkWith = async (before) => {
        const visit = await visitOf(t, word(`${formed} glow="0" background="transparent"`), { before });
        const alphas = await visit.bytesOf(() => {
            const canvas = el.shadowRoot.querySelector('canvas');
            const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            return new Blob([data.filter((_, at) => at % 4 === 3)]);
        });
        return { alphas, ...(await visit.run(() => ({ width: el.clientWidth, flipped: window.flipped }))) };
    };
    const [{ width, alphas: clean }, { alphas, flipped }] = [await inkWith(), await inkWith(noisy)];
    const near = [-3, 0, 3].flatMap((down) => [-3, 0, 3].map((across) => down * width + across));
    assert.ok(flipped && alphas.filter(Boolean).length > 5000);
    assert.equal(alphas.filter((alpha, at) => alpha > 0 && near.every((offset) => !clean[at + offset])).length, 0);
});

test('a transparent element is legible over white, black and a busy picture', async (t) => {
    const photograph = execFileSync('ffmpeg', [
        '-v',
        'error',
        '-f',
        'lavfi',
        '-i',
        'mandelbrot',
        '-vf',
        'gblur=sigma=3,lutrgb=r=val/2:g=val/2:b=val/2',
        '-frames:v',
        '1',
        '-f',
        'apng',
        '-',
    ]);
    for (const [ground, preset] of [
        ['white', 'preset="ink"'],
        ['black', ''],
        ['url(photo.png)', ''],
    ]) {
        const body = `<body style="background: ${ground}">${word(`effect="dissolution" paused background="transparent" ${preset}`)}`;
        const visit = await visitOf(t, body, { files: { '/photo.png': photograph } });
        assert.equal((await visit.pixel(0.01, 0.01))[3], 0);
        assertReads(await visit.picture(), 'HARBOUR');
    }
});
