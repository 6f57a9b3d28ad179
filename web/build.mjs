// Makes web/dist/ from the TypeScript and the module in build/web/. scripts/build runs it.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

import { build } from 'esbuild';
import { minify } from 'terser';

const wasm = 'build/web/module.wasm';
const dealt = 'web/dist/wordmatter.wasm';
const copies = {
    'web/wordmatter.css': 'wordmatter.css',
    'web/custom-elements.json': 'custom-elements.json',
};
// Written last.
const finished = 'web/dist/wordmatter.inline.js';

/** @returns {boolean} */
function isUpToDate() {
    const sources = readdirSync('web', { recursive: true }).filter((path) => !/^(dist|sites)/.test(path));
    const inputs = [wasm, ...sources.map((path) => `web/${path}`)];
    return existsSync(finished) && inputs.every((path) => statSync(path).mtimeMs < statSync(finished).mtimeMs);
}

/**
 * @param {string} outfile
 * @param {string} bytes the file that gives the module's bytes
 * @returns {Promise<void>}
 */
async function bundle(outfile, bytes) {
    const base64 = {
        name: 'base64',
        setup(bundler) {
            bundler.onResolve({ filter: /^wordmatter:base64$/ }, () => ({ path: wasm, namespace: 'base64' }));
            bundler.onLoad({ filter: /./, namespace: 'base64' }, () => ({
                contents: readFileSync(dealt),
                loader: 'base64',
            }));
        },
    };
    const alias = { 'wordmatter:bytes': bytes };
    const { outputFiles } = await build({
        entryPoints: ['web/index.ts'],
        write: false,
        alias,
        plugins: [base64],
        bundle: true,
        minify: true,
        format: 'esm',
        target: 'es2022',
    });
    // Terser takes another 3% off.
    const { code } = await minify(outputFiles[0].text, {
        module: true,
        ecma: 2022,
        compress: { passes: 2 },
        format: { ascii_only: true, inline_script: true },
    });
    writeFileSync(outfile, code);
}

/** @returns {Promise<void>} */
async function writeModule() {
    await build({
        entryPoints: ['web/engine/packing/deal.ts'],
        outfile: 'build/web/deal.mjs',
        bundle: true,
        format: 'esm',
    });
    const { deal } = await import('../build/web/deal.mjs');
    const pack = (input, bits) => execFileSync('python3', ['cmake/pack_lzma.py', ...bits], { input });
    writeFileSync(dealt, deal(readFileSync(wasm), pack));
}

if (!isUpToDate()) {
    mkdirSync('web/dist', { recursive: true });
    for (const [from, name] of Object.entries(copies)) copyFileSync(from, `web/dist/${name}`);
    execFileSync('node_modules/.bin/tsc', ['--project', 'web'], { stdio: 'inherit' });
    await writeModule();
    await bundle('web/dist/wordmatter.js', './web/engine/fetched.ts');
    await bundle(finished, './web/engine/inline.ts');
}
