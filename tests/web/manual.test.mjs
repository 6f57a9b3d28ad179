// The manual's HTML and JavaScript. tests/manual/ runs its other blocks, and says how one is marked as not to be run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { transformSync } from 'esbuild';

import { assertReads, fonts, launch, root, script, Visit } from './harness.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

// What a snippet may take for granted.
const style = `<style>${fonts} body { --brand: #ff5a2c; color: white; background: #101418; font-family: Manrope }</style>`;
const imports = '<script type="importmap">{ "imports": { "wordmatter": "./wordmatter.js" } }</script>';
const givens = `
    const { element, canvas } = window;
    function make(tag, attributes, ...children) {
        const made = document.createElement(tag);
        for (const [name, value] of Object.entries(attributes ?? {})) {
            if (name.startsWith('on')) made.addEventListener(name.slice(2), value);
            else made.setAttribute(name, value);
        }
        made.append(...children);
        return document.body.appendChild(made);
    }`;

// So that an element shows its poster.
const still = { reducedMotion: 'reduce' };

async function assertShowsItsText(visit) {
    await visit.ready();
    assertReads(await visit.picture(), await visit.run(() => el.text[0]));
}

async function showHtml(t, snippet) {
    const head = style + (snippet.includes('wordmatter.js') ? '' : script);
    const visit = await Visit.of(t, browser, snippet, { head, ...still });
    await assertShowsItsText(visit);
    await visit.assertClean();
}

async function runScript(t, snippet, language) {
    const { code } = transformSync(snippet, { loader: language, jsxFactory: 'make', jsxSideEffects: true });
    if (/from "node:/.test(code)) return execFileSync(process.execPath, ['--input-type=module', '--eval', code]);

    const hasElement = /\belement\b/.test(code);
    const body = hasElement ? `${script}<word-matter id="element">Hi</word-matter>` : '<canvas id="canvas"></canvas>';
    const files = { '/snippet.js': `${givens}\n${code}` };
    const options = { head: style + imports, files, ready: Number(hasElement), ...(language === 'jsx' && still) };
    const visit = await Visit.of(t, browser, body, options);
    await visit.page.waitForLoadState();
    await visit.run(async () => {
        const clock = setInterval(() => window.step(1, 0.1));
        await import('./snippet.js').finally(() => clearInterval(clock));
    });
    if (language === 'jsx') await assertShowsItsText(visit);
    await visit.assertClean();
}

const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];
const blocks = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
        const source = readFileSync(join(root, page), 'utf8');
        const found = source.matchAll(/(?<!<!-- (?:from|file|said by|not run): .+ -->\n *)```(html|jsx?)\n([^]*?)```/g);
        const place = ({ index }) => `${page}:${source.slice(0, index).split('\n').length}`;
        return [...found].map((block) => [place(block), block[1], block[2]]);
    });
assert.ok(blocks.length > 0);

for (const [place, language, snippet] of blocks) {
    test(place, (t) => (language === 'html' ? showHtml(t, snippet) : runScript(t, snippet, language)));
}
