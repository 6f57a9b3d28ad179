// Every script, font and shape of frame, as the browser's own typesetter sets them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { assertNear, assertReads, fonts, launch, root, script, Visit } from './harness.mjs';

const browser = await launch();
const variable = 'node_modules/@fontsource-variable/recursive/files/recursive-latin-full-normal.woff2';
const head = `${script}<style>${fonts} body { margin: 0; font: bold 100px Manrope }
    @font-face { font-family: Variable; font-weight: 300 1000; src: url(variable.woff2) }</style>`;
const visit = await Visit.of({ after }, browser, '', {
    head,
    files: { '/variable.woff2': readFileSync(join(root, variable)) },
    viewport: { width: 1300, height: 700 },
    ready: 0,
});
after(() => browser.close());
await visit.page.waitForLoadState();
await visit.run(() => Promise.all([...document.fonts].map((face) => face.load().then(() => {}))));

/** Shows its poster, and gives the warnings. */
function show(attributes, text, [width, height]) {
    return visit.run(async (html) => {
        document.body.innerHTML = html;
        const warnings = [];
        el.addEventListener('warning', ({ detail }) => warnings.push(detail.message));
        await new Promise((resolve, reject) => {
            el.addEventListener('ready', resolve);
            el.addEventListener('error', ({ detail }) => reject(new Error(detail.message)));
        });
        window.poster = await el.snapshot();
        return warnings;
    }, `<style>word-matter { width: ${width}px; height: ${height}px }</style><word-matter paused ${attributes}>${text}</word-matter>`);
}

const poster = () => visit.bytesOf(() => window.poster);

// Runs in the page. Each picture is cropped to its bright ink, and the two are compared at 24 rows.
async function likeness(screenshot) {
    const inkOf = async (png) => {
        const bitmap = await createImageBitmap(png);
        const { width, height } = bitmap;
        const pen = new OffscreenCanvas(width, height).getContext('2d');
        pen.fillRect(0, 0, width, height);
        pen.drawImage(bitmap, 0, 0);
        const { data } = pen.getImageData(0, 0, width, height);
        const [least, most] = [
            [width, height],
            [0, 0],
        ];
        for (let at = 0; at < width * height; at++) {
            if (Math.max(data[4 * at], data[4 * at + 1], data[4 * at + 2]) < 90) continue;
            [at % width, Math.floor(at / width)].forEach((place, axis) => {
                least[axis] = Math.min(least[axis], place);
                most[axis] = Math.max(most[axis], place + 1);
            });
        }
        const extent = most.map((end, axis) => end - least[axis]);
        const small = new OffscreenCanvas(160, 24).getContext('2d');
        small.imageSmoothingQuality = 'high';
        small.drawImage(pen.canvas, ...least, ...extent, 0, 0, 160, 24);
        const levels = [...small.getImageData(0, 0, 160, 24).data.filter((_, at) => at % 4 === 1)];
        const mean = levels.reduce((sum, level) => sum + level) / levels.length;
        return { aspect: extent[0] / extent[1], levels: levels.map((level) => level - mean) };
    };
    const [ours, theirs] = [await inkOf(window.poster), await inkOf(new Blob([Uint8Array.fromBase64(screenshot)]))];
    const dot = (a, b) => a.levels.reduce((sum, level, at) => sum + level * b.levels[at], 0);
    return {
        stretch: ours.aspect / theirs.aspect,
        correlation: dot(ours, theirs) / Math.sqrt(dot(ours, ours) * dot(theirs, theirs)),
    };
}

/** Of the last poster and the same text in the page. */
async function compareWithPage(attributes, text) {
    const style = 'position: fixed; inset: 0; padding: 40px; background: #000; color: #fff; white-space: pre';
    const html = `<div style="${style}"><div dir="auto"><div ${attributes}>${text}</div></div></div>`;
    await visit.run((page) => void (document.body.innerHTML = page), html);
    const screenshot = await visit.page.screenshot({ clip: { x: 0, y: 0, width: 1300, height: 260 } });
    return visit.run(likeness, screenshot.toString('base64'));
}

const bareChain =
    'effect="sidechain" wait background="transparent" ink="white" box="0.02,0.1,0.96,0.8" tracking="0" drape="0" springs="0" ' +
    'glow="0" glare="0" haze="0" grain="0" vignette="0"';
const lines = {
    'Arabic with digits': ['', 'افتتاح 2025 في عمّان'],
    'Hebrew with digits and brackets': ['', 'שלום (2025) עולם!'],
    'Hebrew in English': ['', 'See שלום (א) עולם'],
    'a direction from the page': ['dir="rtl"', 'iPhone 15 חדש בחנות'],
    Devanagari: ['', 'किताबें और क्षत्रिय'],
    Thai: ['', 'ยินดีต้อนรับ น้ำแข็ง'],
    Khmer: ['', 'សួស្តី ពិភពលោក'],
    'joined emoji': ['own-colours', 'A👨‍👩‍👧🇫🇷👍🏽'],
    'combining marks': ['style="font-family: Noto Sans"', 'Z̈ą́l̂g̃o q̣̇ ế'],
    "an italic's overhang": ['style="font: italic 1em Noto Serif"', 'jiffy of Wolf'],
    'a narrow width': ['style="font: condensed 1em DejaVu Sans"', 'Narrow gauge'],
    'variable axes': [`style="font-family: Variable; font-variation-settings: 'MONO' 1, 'slnt' -15"`, 'illicit lilies'],
    "a language's capitals": ['lang="tr" style="text-transform: uppercase"', 'iyi bilgi'],
};

for (const [name, [attributes, text]] of Object.entries(lines)) {
    test(`the chain at rest matches the page's own line: ${name}`, async () => {
        assert.deepEqual(await show(`${bareChain} ${attributes}`, text, [900, 130]), []);
        const { stretch, correlation } = await compareWithPage(attributes, text);
        assertNear(stretch, 1, 0.025, 'its shape');
        assert.ok(correlation > 0.85, `the correlation is ${correlation}`);
    });
}

test('that comparison tells one order of words from another', async () => {
    const [attributes, text] = lines['a direction from the page'];
    await show(bareChain, text, [900, 130]);
    assert.ok((await compareWithPage(attributes, text)).correlation < 0.5);
});

const [usual, tallest, widest] = [
    [640, 360],
    [300, 700],
    [1280, 160],
];
// The effects' own handling of every script is tested natively. Here each meets two of them, in pairs that Tesseract
// can read: it mistakes Thai in a wide frame, and Chinese and Hebrew among Vapor's drops.
const posters = [
    ['dissolution', 'สุขสันต์วันเกิด', usual],
    ['dissolution', 'नमस्ते दुनिया', tallest],
    ['vapor', 'Ωραία μέρα', usual],
    ['vapor', 'Свежий хлеб', widest],
    ['sidechain', 'Việt Nam đẹp', tallest],
    ['sidechain', '欢迎来到北京', usual],
    ['thermal', 'مرحبا بكم', widest],
    ['thermal', 'ありがとう', tallest],
    ['vortex', 'שלום עולם', usual],
    ['vortex', 'Pneumonoultramicroscopicsilico', widest],
];

for (const [effect, text, frame] of posters) {
    test(`${effect} shows ${text} legibly at ${frame.join(' by ')}`, async () => {
        await show(`effect="${effect}"`, text, frame);
        assertReads(await poster(), text);
    });
}

/** The lines of a narrow poster, as they are painted. */
async function linesOf(attributes, text) {
    await visit.run(() => {
        const { prototype } = CanvasRenderingContext2D;
        const { fillText } = prototype;
        window.painted = new Map();
        window.stopWatching = () => (prototype.fillText = fillText);
        prototype.fillText = function (run, x, y) {
            window.painted.set(y, (window.painted.get(y) ?? new Map()).set(x, run.replace(/\p{Cf}/gu, '')));
            fillText.call(this, run, x, y);
        };
    });
    await show(`effect="dissolution" opening="0" particles="1000" ${attributes}`, text, [150, 350]);
    return visit.run(
        () => (window.stopWatching(), [...window.painted.values()].map((runs) => [...runs.values()].join(''))),
    );
}

test('Thai wraps between its words, and Japanese never before its punctuation', async () => {
    const words = ['วัน', 'นี้', 'อากาศ', 'ดี', 'เรา', 'ไป', 'ทะเล', 'ด้วย', 'กัน'];
    const thai = await linesOf('lang="th"', words.join(''));
    assert.ok(thai.length >= 3 && thai.join('') === words.join(''), `${thai}`);
    for (const line of thai) assert.match(line, new RegExp(`^(${words.join('|')})+$`));

    const sentence = '夜、港に灯。「また明日」と、誰かが言った。';
    const japanese = await linesOf('lang="ja"', sentence);
    assert.ok(japanese.length >= 4 && japanese.join('') === sentence, `${japanese}`);
    for (const line of japanese) assert.doesNotMatch(line, /^[、。」]|「$/);
});

test("a language chooses its own forms of Chinese characters, and ruby's small text is left out", async () => {
    const posterIn = (language) =>
        show(`${bareChain} lang="${language}"`, '<ruby>直骨<rt>ちょっこつ</rt></ruby>', [200, 100]).then(poster);
    assert.ok(!(await posterIn('ja')).equals(await posterIn('zh-Hans')));
    assert.deepEqual(await visit.run(() => el.text), ['直骨']);
});

test('characters that no font has are named, and others are not', async () => {
    const warnings = await show('effect="sidechain"', 'A\u{f1234}夢 é ❤️\u{40000}\u{f1234}', [640, 160]);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /^no font has "\u{f1234}\u{40000}"/u);
});

test('the longest text shows', async () => {
    const text = 'Harbour lights, '.repeat(1250).trim();
    await show('effect="thermal" background="transparent"', text, [320, 180]);
    assert.ok((await visit.pixel(0.5, 0.5))[3] > 0);
    await visit.assertClean();
});
