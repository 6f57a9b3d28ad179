// The module that gallery/catalogue/contents.d.ts describes, as a plug-in for esbuild.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

/**
 * @param {Record<string, any>} effect as web/effects.json has it
 * @returns {object}
 */
function effectEntry({ name, summary, sample, params, preset_docs: docs, preset_params: presets }) {
    const colours = (given) => {
        const valueOf = (key) => given[key] ?? params.find((param) => param.name === key).default;
        return { backdrop: valueOf('backdrop'), accent: valueOf('accent') };
    };
    const looks = Object.keys(docs).map((preset) => ({ preset, summary: docs[preset], ...colours(presets[preset]) }));
    // The pieces above the catalogue show their defaults already, so these open with the film look.
    const isFirst = ({ preset }) => preset === 'cinema';
    return {
        name,
        sample: sample[0].replace('\n', ' '),
        looks: [...looks.filter(isFirst), { summary, ...colours({}) }, ...looks.filter((look) => !isFirst(look))],
    };
}

/**
 * A template opens with a comment that says what it is.
 * @param {string} file
 * @returns {object}
 */
function templateEntry(file) {
    const text = readFileSync(`templates/${file}`, 'utf8');
    const scene = JSON.parse(text.replace(/^ *\/\/.*/gm, ''));
    return { name: basename(file, '.json'), summary: /\/\/ (.*)/.exec(text)[1], scene };
}

export const catalogueModule = {
    name: 'catalogue',
    setup(bundler) {
        bundler.onResolve({ filter: /^wordmatter:catalogue$/ }, ({ path }) => ({ path, namespace: 'catalogue' }));
        bundler.onLoad({ filter: /./, namespace: 'catalogue' }, () => ({
            loader: 'json',
            contents: JSON.stringify({
                effects: JSON.parse(readFileSync('web/effects.json', 'utf8')).map(effectEntry),
                templates: readdirSync('templates').sort().map(templateEntry),
            }),
        }));
    },
};
