// A draft as text to take away: a scene file, a command, and a snippet of HTML.
import { download } from '../dom';
import { documentOf, spoken, stemOf, type Draft } from '../model/draft';
import { effectNamed } from '../model/table';
import { facesFor, type Face } from './faces';
import { modulesFor } from './scripts';

export const sceneName = (draft: Draft): string => `${stemOf(draft)}.json`;

/** One key a line, and one line for each point of a gesture. */
export function sceneText(draft: Draft): string {
    const line = (value: unknown): string =>
        JSON.stringify(value, null, 1)
            .replace(/\n */g, ' ')
            .replace(/^\[ (.*) \]$/s, '[$1]');
    const written = ([key, value]: [string, unknown]): string => {
        const isList = Array.isArray(value) && value.some((item) => typeof item === 'object');
        if (isList) return `"${key}": [\n    ${value.map(line).join(',\n    ')}\n  ]`;
        if (key !== 'params') return `"${key}": ${line(value)}`;
        const members = Object.entries(value as object).map(([name, setting]) => `"${name}": ${line(setting)}`);
        return `"${key}": {\n    ${members.join(',\n    ')}\n  }`;
    };
    return `{\n  ${Object.entries(documentOf(draft)).map(written).join(',\n  ')}\n}\n`;
}

export function saveScene(draft: Draft): void {
    download(new Blob([sceneText(draft)], { type: 'application/json' }), sceneName(draft));
}

/** Whether it has what no flag or attribute can say. */
export function needsSceneFile({ scene }: Draft): boolean {
    const isTimed = spoken(scene.text).some((passage) => Object.keys(passage).length > 1);
    return Array.isArray(scene.pointer) || !!scene.events?.length || isTimed;
}

// For sh, bash, zsh and fish. Fish alone reads a backslash inside single quotes.
function quoted(word: string): string {
    if (/^[\w%+,./:@-][\w%+,./:=@-]*$/.test(word)) return word;
    return `'${word.replace(/['\\]/g, (mark) => `'\\${mark}'`)}'`;
}

function flag(name: string, value: unknown): string {
    if (typeof value === 'boolean') return value ? `--${name}` : '';
    const word = Array.isArray(value) && name === 'size' ? value.join('x') : String(value);
    return `--${name}${word.startsWith('-') ? '=' : ' '}${quoted(word)}`;
}

export function command(draft: Draft, format: string, more: Record<string, unknown> = {}): string {
    const stem = stemOf(draft);
    const last = [
        ...Object.entries(more).map(([name, value]) => flag(name, value)),
        `-o ${quoted(`${stem}.${format}`)}`,
    ];
    if (needsSceneFile(draft)) return `wordmatter render ${quoted(sceneName(draft))} ${last.join(' ')}`;

    const { effect, text = [], params = {}, ...keys } = documentOf(draft);
    for (const name of ['version', ...Object.keys(more)]) delete keys[name];
    // A lone dash would read standard input, and the engine drops the space.
    const passages = (draft.files.image ? [] : (text as string[])).map((passage) =>
        quoted(passage.startsWith('-') ? ` ${passage}` : passage),
    );
    const flags = [
        ...Object.entries(keys).map(([name, value]) => flag(name, value)),
        ...Object.entries(params as object).map(([name, value]) => flag('set', `${name}=${value}`)),
    ];
    return [['wordmatter render', effect, ...passages].join(' '), ...flags, ...last].filter(Boolean).join(' \\\n    ');
}

export function escaped(text: string): string {
    return text.replace(/[&<>"]/g, (mark) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[mark]};`);
}

export function paragraphs({ scene }: Draft): string[] {
    return spoken(scene.text).map(({ text }) => `<p>${escaped(text.trim()).replaceAll('\n', '<br />')}</p>`);
}

/** An element with no words shows nothing unless it asks for the sample, which is what the preview shows then. */
export const playsSample = ({ scene, files }: Draft): boolean => !files.image && spoken(scene.text).length === 0;

/** The element takes its font from CSS unless the scene names one. */
export function ownFontRule({ scene }: Draft): string {
    const { font, font_weight: weight } = effectNamed(scene.effect);
    return `font: ${weight} 2rem '${font}', sans-serif`;
}

const attributeKeys = 'effect preset background image audio in hold out duration loop speed seed pointer'.split(' ');
const ignoredInPages = ['version', 'text', 'params', 'size', 'fps', 'mute'];

/** Whether the snippet names the scene file, since attributes cannot say it all. */
export function embedsSceneFile(draft: Draft): boolean {
    const keys = Object.keys(documentOf(draft));
    return needsSceneFile(draft) || keys.some((key) => !attributeKeys.includes(key) && !ignoredInPages.includes(key));
}

/** The studio's own files that the snippet names. */
export function snippetFiles(draft: Draft): string[] {
    return ['wordmatter.js', modulesFor(draft.scene.effect), facesFor(draft).map(({ file }) => file)].flat();
}

function fontRule({ rule }: Face): string[] {
    const names = ['font-family', 'font-weight', 'font-variation-settings', 'unicode-range', 'src'];
    const given = names.filter((name) => rule.style.getPropertyValue(name));
    const lines = given.map((name) => `        ${name}: ${rule.style.getPropertyValue(name)};`);
    return ['    @font-face {', ...lines, '    }'];
}

export function snippet(draft: Draft): string {
    const document = documentOf(draft, ({ name }) => encodeURIComponent(name));
    const own = Object.entries(document).filter(([key]) => attributeKeys.includes(key));
    const params = Object.entries(draft.scene.params).map(([name, value]) => [name.replaceAll('_', '-'), value]);
    const shape = `aspect-ratio: ${draft.scene.size.join(' / ')}; height: auto`;
    const attributes = [
        ...(embedsSceneFile(draft) ? [['src', sceneName(draft)]] : [...own, ...params]),
        ['style', 'font' in document ? shape : `${shape};\n           ${ownFontRule(draft)}`],
    ];
    const rules = facesFor(draft).flatMap(fontRule);
    return [
        ...(rules.length > 0 ? ['<style>', ...rules, '</style>'] : []),
        '<script type="module" src="wordmatter.js"></script>',
        '<word-matter',
        ...attributes.map(([name, value]) => `    ${name}="${escaped(String(value))}"`),
        ...(playsSample(draft) ? ['    sample'] : []),
        '>',
        ...paragraphs(draft).map((paragraph) => `    ${paragraph}`),
        '</word-matter>',
    ].join('\n');
}
