// Reads screenshots, to say where and in what colour words were drawn.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { assertNear } from './harness.mjs';

/** A PNG as `{ width, height, rgb }`. */
export function decoded(png) {
    const toRgb = ['-v', 'error', '-i', '-', '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-'];
    const rgb = execFileSync('ffmpeg', toRgb, { input: png, maxBuffer: Infinity });
    return { width: png.readUInt32BE(16), height: png.readUInt32BE(20), rgb };
}

export const isDark = (red, green, blue) => red + green + blue < 3 * 128;
export const isRed = (red, green, blue) => red > 180 && green + blue < 120;
export const isBlue = (red, green, blue) => blue > 180 && red + green < 120;

/** How many pixels pass the test, their centre, and their bounds as left, top, right and bottom. */
export function inkIn({ width, height, rgb }, isInk = isDark, [top, bottom] = [0, height], [left, right] = [0, width]) {
    const [sums, bounds] = [
        [0, 0],
        [Infinity, Infinity, -Infinity, -Infinity],
    ];
    let count = 0;
    for (let at = width * Math.ceil(top); at < width * Math.floor(bottom); at++) {
        if (at % width < left || at % width >= right || !isInk(rgb[3 * at], rgb[3 * at + 1], rgb[3 * at + 2])) continue;
        count++;
        [at % width, Math.floor(at / width)].forEach((place, axis) => {
            sums[axis] += place;
            bounds[axis] = Math.min(bounds[axis], place);
            bounds[axis + 2] = Math.max(bounds[axis + 2], place + 1);
        });
    }
    return { count, centre: sums.map((sum) => sum / count), bounds };
}

/** The share of the ink in either picture that has ink of the other within a pixel of it. */
export function likeness(one, other, rows = [0, one.height]) {
    const has = ({ rgb }, at) => isDark(rgb[3 * at], rgb[3 * at + 1], rgb[3 * at + 2]);
    const near = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => down * one.width + across));
    let [inked, matched] = [0, 0];
    for (let at = one.width * Math.ceil(rows[0]); at < one.width * Math.floor(rows[1]); at++) {
        for (const [from, to] of [
            [one, other],
            [other, one],
        ]) {
            if (!has(from, at)) continue;
            inked++;
            matched += near.some((step) => has(to, at + step));
        }
    }
    return matched / inked;
}

/** `isHinted` allows for text whose advances have each been rounded to a pixel. */
export function assertSameInk(one, other, what, rows, isHinted = false) {
    assertNear(
        inkIn(one, isDark, rows).bounds,
        inkIn(other, isDark, rows).bounds,
        isHinted ? 3 : 1,
        `the bounds of ${what}`,
    );
    const share = likeness(one, other, rows);
    assert.ok(share > (isHinted ? 0.95 : 0.98), `only ${share} of the ink of ${what} lies on the page's own`);
}

const word = (content, attributes = '') =>
    `<word-matter inline effect="bounce" paused ${attributes}>${content}</word-matter>`;

/** Lines in which an inline element must draw just what the browser does. They need Manrope, and a page 560 pixels wide. */
export const inlineCases = {
    'a wrapped phrase': `Coffee that really keeps you ${word('awake and very happy')} all night`,
    'styled children': word('Big <small>small</small> <i>slanted</i> <code>code</code> x<sup>2</sup>'),
    'part of a word': `Un${word('believ')}able, ${word('truly')}.`,
    'spaced capitals': `<span style="letter-spacing: 0.2em; text-transform: uppercase">${word('wide open')}</span>`,
    'small capitals': `<span style="font-variant: small-caps">${word('Small Caps')}</span>`,
    'tabular figures': `<span style="font-variant-numeric: tabular-nums">${word('1111')}</span>`,
    'a title case': `<span style="text-transform: capitalize">${word('best 80s <b>ni</b>ght')}</span>`,
    'a line from the right': `<div dir="rtl">שלום ${word('עולם Hello!')}</div>`,
    'a turned line': `<div style="width: 200px; margin: 20px 40px; rotate: -8deg; scale: 1.2">${word('Tilted')}</div>`,
    'a hyphenated word': `<div style="width: 150px">${word('Extraor&shy;dinary')}</div>`,
    'a phrase in two columns': `<div style="columns: 2; width: 300px">One two ${word('three four five')} six</div>`,
    'words that take turns': `A ${word('<span data-passage>fast</span><span data-passage>wonderful</span>')} page`,
};
