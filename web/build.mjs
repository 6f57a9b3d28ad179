// Makes web/dist/ from the TypeScript and the modules in build/web/. scripts/build runs it.
import { execFileSync } from 'node:child_process';
import {
    copyFileSync,
    existsSync,
    mkdirSync,
    readdirSync,
    readFileSync,
    rmSync,
    statSync,
    writeFileSync,
} from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';

import { build } from 'esbuild';

const linked = 'build/web/modules';
const effects = JSON.parse(readFileSync('web/effects.json', 'utf8'));
const flagParams = effects.flatMap(({ params }) =>
    params.filter(({ type }) => type === 'flag').map(({ name }) => name),
);
const modules = ['wordmatter.wasm', ...effects.map(({ name }) => `wordmatter-${name}.wasm`)];
const copies = ['wordmatter.css', 'custom-elements.json', 'effects.json'];
// Written last.
const finished = 'web/dist/for-bundlers/index.js';

/** @returns {boolean} */
function isUpToDate() {
    const sources = readdirSync('web', { recursive: true }).filter((path) => !/^(dist|sites)/.test(path));
    const inputs = [...modules.map((file) => `${linked}/${file}`), ...sources.map((path) => `web/${path}`)];
    return existsSync(finished) && inputs.every((path) => statSync(path).mtimeMs < statSync(finished).mtimeMs);
}

/**
 * As a file for servers, and as a script, which is the one kind of file that every bundler follows.
 * @param {string} file
 * @returns {void}
 */
function writeModule(file) {
    copyFileSync(`${linked}/${file}`, `web/dist/${file}`);
    const base64 = gzipSync(readFileSync(`${linked}/${file}`), { level: 9 }).toString('base64');
    writeFileSync(`web/dist/for-bundlers/${file}.js`, `export default '${base64}';\n`);
}

/**
 * The Adler-32 of a module, which zlib's format ends with.
 * @param {string} file
 * @returns {number}
 */
function checksumOf(file) {
    return deflateSync(readFileSync(`${linked}/${file}`))
        .subarray(-4)
        .readUInt32BE();
}

/**
 * @param {string} entry
 * @param {string} outfile
 * @param {(file: string) => string} place the code that finds a module, as web/engine/module.d.ts describes it
 * @returns {Promise<void>}
 */
async function bundle(entry, outfile, place) {
    const entries = modules.map((file) => `'${file}': { checksum: ${checksumOf(file)}, find: () => ${place(file)} }`);
    const contents = `export const files = { ${entries.join(', ')} };
        export const flagParams = ${JSON.stringify([...new Set(flagParams)])};`;
    const files = {
        name: 'files',
        setup(bundler) {
            bundler.onResolve({ filter: /^wordmatter:files$/ }, ({ path }) => ({ path, namespace: 'files' }));
            bundler.onLoad({ filter: /./, namespace: 'files' }, () => ({ contents }));
        },
    };
    await build({
        entryPoints: [entry],
        outfile,
        plugins: [files],
        external: ['*.wasm.js'],
        bundle: true,
        minify: true,
        format: 'esm',
        target: 'es2022',
    });
}

if (!isUpToDate()) {
    rmSync('web/dist', { recursive: true, force: true });
    mkdirSync('web/dist/for-bundlers', { recursive: true });
    for (const file of copies) copyFileSync(`web/${file}`, `web/dist/${file}`);
    execFileSync('node_modules/.bin/tsc', ['--project', 'web'], { stdio: 'inherit' });
    modules.forEach(writeModule);
    await bundle('web/index.ts', 'web/dist/wordmatter.js', (file) => `new URL('${file}', import.meta.url)`);
    const packed = (file) => `Promise.resolve({ default: wordmatterPacked.modules['${file}'] })`;
    await bundle('web/ograf/graphic.ts', 'web/dist/ograf/graphic.js', packed);
    await bundle('web/index.ts', finished, (file) => `import('./${file}.js')`);
}
