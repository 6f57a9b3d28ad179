// A draft as text to take away: a scene file, a command, and a snippet of HTML.
import { escaped, quoted, quotedPassage } from '../../common/quoting';
import { download } from '../dom';
import { documentOf } from '../model/document';
import { usedFiles, type Draft } from '../model/draft';
import { isSpoken, stemOf } from '../model/passages';
import { blobOf, hasFile } from '../model/storage';
import { effectNamed } from '../model/table';
import { facesFor, type Face } from './faces';
import { modulesFor } from './scripts';

export const sceneName = (draft: Draft): string => `${stemOf(draft)}.json`;

const longestLine = 100;

// A list or an object is one line where it fits, and otherwise has a line for each of its parts.
function written(value: unknown, indent: string): string {
    const line = JSON.stringify(value, null, 1)
        .replace(/\n */g, ' ')
        .replace(/"(?:[^"\\]|\\.)*"|\[ | \]/g, (part) => part.trim());
    if (typeof value !== 'object' || !value || (indent && indent.length + line.length <= longestLine)) return line;
    const inner = `${indent}  `;
    const label = (key: string): string => (Array.isArray(value) ? '' : `${JSON.stringify(key)}: `);
    const parts = Object.entries(value).map(([key, part]) => inner + label(key) + written(part, inner));
    return `${line[0]}\n${parts.join(',\n')}\n${indent}${line.at(-1)}`;
}

export const sceneText = (draft: Draft): string => `${written(documentOf(draft), '')}\n`;

/** With any of its files that the user does not have, such as a corrected transcript. */
export function saveScene(draft: Draft): void {
    download(new Blob([sceneText(draft)], { type: 'application/json' }), sceneName(draft));
    for (const asset of usedFiles(draft)) if (asset.isMade && hasFile(asset)) download(blobOf(asset), asset.name);
}

/** Whether an element's content can hold its passages, which would lose any times or styles of their own there. */
export function hasPlainWords(draft: Draft): boolean {
    const { version, text = [] } = documentOf(draft);
    return version === 1 && (text as unknown[]).every((passage) => typeof passage === 'string');
}

/** Whether it has what no flag or attribute can say. */
export function needsSceneFile(draft: Draft): boolean {
    const [{ pointer, events }] = draft.scene.layers;
    return Array.isArray(pointer) || !!events?.length || !hasPlainWords(draft);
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
        `-o ${quoted(format === 'zip' ? `${stem}/${stem}-%04d.png` : `${stem}.${format}`)}`,
    ];
    if (needsSceneFile(draft)) return `wordmatter render ${quoted(sceneName(draft))} ${last.join(' ')}`;

    const { effect, text = [], params = {}, ...keys } = documentOf(draft);
    for (const name of ['version', ...Object.keys(more)]) delete keys[name];
    const passages = (keys.image ? [] : (text as string[])).map(quotedPassage);
    const flags = [
        ...Object.entries(keys).map(([name, value]) => flag(name, value)),
        ...Object.entries(params as object).map(([name, value]) => flag('set', `${name}=${value}`)),
    ];
    return [['wordmatter render', effect, ...passages].join(' '), ...flags, ...last].filter(Boolean).join(' \\\n    ');
}

export function paragraphs({ scene: { layers } }: Draft): string[] {
    const spoken = layers[0].text.filter((passage) => isSpoken(passage, undefined));
    return spoken.map(({ text }) => `<p>${escaped(text!.trim()).replaceAll('\n', '<br />')}</p>`);
}

/** An element with no words shows nothing unless it asks for the sample, which is what the preview shows then. */
export function playsSample({ scene: { layers, fields } }: Draft): boolean {
    return layers.some(
        ({ image, captions, text }) => !image && !captions && !text.some((passage) => isSpoken(passage, fields)),
    );
}

/** The element takes its font from CSS unless the scene names one. */
export function ownFontRule({ scene }: Draft): string {
    const { font, font_weight: weight } = effectNamed(scene.layers[0].effect);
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
    return ['wordmatter.js', modulesFor(draft), facesFor(draft).map(({ file }) => file)].flat();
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
    const params = Object.entries(draft.scene.layers[0].params).map(([name, value]) => [
        name.replaceAll('_', '-'),
        value,
    ]);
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
        ...(hasPlainWords(draft) ? paragraphs(draft) : []).map((paragraph) => `    ${paragraph}`),
        '</word-matter>',
    ].join('\n');
}
