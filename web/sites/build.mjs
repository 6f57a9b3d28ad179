// Makes web/dist/NAME/ from each folder here that has an index.html: node web/sites/build.mjs [NAME...]
// Each result is flat and whole, so any static host serves it under any path. scripts/build runs this.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';

import { build } from 'esbuild';

import { catalogueModule } from './catalogue.mjs';

const element = readdirSync('web/dist').filter((file) => /^wordmatter.*\.(js|wasm)$/.test(file));
const fonts = [
    '@fontsource/anton',
    '@fontsource-variable/cinzel',
    '@fontsource-variable/dancing-script',
    '@fontsource-variable/manrope',
    '@fontsource-variable/recursive',
];
// A site's folder also holds these other sites, whose index pages then take their sites' names.
const guests = { gallery: ['studio'] };
const libraries = {
    studio: ['harfbuzzjs', 'mediabunny', '@mediabunny/aac-encoder', 'client-zip', 'woff-lib', 'brotli-lib'],
};

// Sites use the element as anyone's page does: as a file beside them.
const builtElement = {
    name: 'element',
    setup(bundler) {
        bundler.onResolve({ filter: /^wordmatter$/ }, () => ({ path: './wordmatter.js', external: true }));
    },
};

/**
 * A page may open with a comment of `key: value` lines, of which `frame` names the HTML that goes round it. There
 * {{key}} stands for each value, {{name}} for the page's name and {{content}} for the rest of it.
 * @param {string} path
 * @returns {string}
 */
function framed(path) {
    const page = readFileSync(path, 'utf8');
    const [, heading, content] = /^<!--\n(frame: .*?)-->\n(.*)/s.exec(page) ?? [];
    if (!heading) return page;
    const values = { name: basename(path, '.html'), content };
    for (const [, key, value] of heading.matchAll(/(.+?): (.*)/g)) values[key] = value;
    return readFileSync(join(dirname(path), values.frame), 'utf8').replace(/{{(.+?)}}/g, (_, key) => {
        if (!(key in values)) throw new Error(`${path}: its frame needs "${key}"`);
        return values[key];
    });
}

/**
 * A page is X.html at any depth, with the X.ts and X.css beside it, which become X.js and X.css.
 * @param {string} name
 * @param {string} outdir
 * @param {string} index what its index page is to be called
 * @returns {Promise<void>}
 */
async function addSite(name, outdir, index) {
    const renamed = (text) => text.replace(/(?<=^|")index(?=\.(html|css|js)\b|$)/g, index);
    const files = readdirSync(`web/sites/${name}`, { recursive: true }).map((path) => `web/sites/${name}/${path}`);
    const pages = files.filter((path) => path.endsWith('.html') && !path.endsWith('.frame.html'));
    const pictures = files.filter((path) => /\.(svg|webp|png|jpg)$/.test(path));
    for (const path of pages) writeFileSync(`${outdir}/${renamed(basename(path))}`, renamed(framed(path)));
    for (const path of [...pictures, ...element.map((file) => `web/dist/${file}`)]) {
        copyFileSync(path, `${outdir}/${basename(path)}`);
    }
    for (const used of [...fonts, ...(libraries[name] ?? [])]) {
        const licence = readdirSync(`node_modules/${used}`).find((file) => file.startsWith('LICENSE'));
        copyFileSync(`node_modules/${used}/${licence}`, `${outdir}/${basename(used)}-licence.txt`);
    }
    await build({
        entryPoints: pages
            .flatMap((page) => ['ts', 'css'].map((kind) => page.replace(/html$/, kind)))
            .filter(existsSync)
            .map((path) => ({ in: path, out: renamed(parse(path).name) })),
        outdir,
        assetNames: '[name]',
        loader: { '.woff2': 'file', '.woff': 'empty', '.svg': 'dataurl', '.wasm': 'file' },
        plugins: [builtElement, catalogueModule],
        bundle: true,
        minify: true,
        format: 'esm',
        target: ['es2022', 'chrome111', 'firefox125', 'safari16.4'],
    });
}

const asked = process.argv.slice(2);
const all = readdirSync('web/sites').filter((name) => existsSync(`web/sites/${name}/index.html`));
for (const name of asked.length > 0 ? asked : all) {
    const outdir = `web/dist/${name}`;
    rmSync(outdir, { recursive: true, force: true });
    mkdirSync(outdir, { recursive: true });
    await addSite(name, outdir, 'index');
    for (const guest of guests[name] ?? []) await addSite(guest, outdir, guest);
}
