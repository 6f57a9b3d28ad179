// The module leaves colour spaces to the browser, and must still read a scene as the native program does.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { ask, assertNear, launch, Visit } from './harness.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const channels = (hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));

test("a scene's colours and their refusals are the command line's", async (t) => {
    const body = `<canvas width="64" height="36"></canvas><script type="module">
        import { Player } from './wordmatter.js';
        window.player = new Player(document.querySelector('canvas'), { paused: true, record: true })</script>`;
    const visit = await Visit.of(t, browser, body, { head: '', ready: 0 });
    await visit.until(() => window.player);
    const read = (background) =>
        visit.run(
            async (scene) => {
                await window.player.show(scene);
                return window.player.error || window.player.recording.background;
            },
            { effect: 'sidechain', text: 'A', background },
        );

    // The values are those of tests/core/colour_test.cpp.
    for (const [colour, hex] of Object.entries({
        RebeccaPurple: '#663399',
        'hsla(270, 50%, 40%, 0.2)': '#66339933',
        'hwb(120 20% 40%)': '#339933',
        'lab(53.585 none 0)': '#808080',
        'oklch(62.796%64.42%29.234deg/.2)': '#ff000033',
        'color(srgb-linear 2 0.2159 -1)': '#ff8000',
    })) {
        const found = await read(colour);
        assert.match(found, new RegExp(`^#\\w{${hex.length - 1}}$`), colour);
        assertNear(channels(found), channels(hex), 1, colour);
    }
    for (const wrong of ['purpel', 'currentColor', 'lab(1 2deg 3)', 'lab(calc(1) 2 3)', 'color(lab 1 2 3)']) {
        const { stderr } = ask('render', 'sidechain', '--background', wrong, '-o', '-');
        assert.equal(`wordmatter: ${await read(wrong)}\n`, stderr);
    }
});
