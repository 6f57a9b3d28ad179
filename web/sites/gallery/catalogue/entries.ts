// Everything in the catalogue, and what each entry becomes with a visitor's words: a preview, a snippet and a command.
import type { Scene } from 'wordmatter';
import { effects, templates, type Look } from 'wordmatter:catalogue';

import { escaped, quoted, quotedPassage } from '../../common/quoting';

export interface Uses {
    /** It is legible at its first chapter's poster, where the preview rests. */
    preview: Scene;
    /** For the studio. */
    scene: Scene;
    snippet: string;
    command: string;
}

export interface Entry {
    name: string;
    section: 'effects' | 'titles' | 'captions';
    looks: (Partial<Look> & { summary: string })[];
    /** With no words, it has its own. */
    uses(words: string | undefined, preset?: string): Uses;
}

const script = '<script type="module" src="wordmatter.js"></script>';
const hold = 2; // seconds

function effectEntry({ name: effect, sample, looks }: (typeof effects)[number]): Entry {
    const uses = (words = sample, preset?: string): Uses => ({
        // A title with no entrance is formed at once, which spares the simulation of one before the still can show.
        preview: {
            effect,
            preset,
            text: [
                { text: words, in: 0, hold: 0.8 },
                { text: words, hold: 1.2, out: 0 },
            ],
        },
        scene: { version: 1, effect, preset, text: [words], hold },
        snippet: `${script}\n<word-matter effect="${effect}"${preset ? ` preset="${preset}"` : ''}>${escaped(words)}</word-matter>`,
        command: `wordmatter render ${effect} ${quotedPassage(words)}${preset ? ` --preset ${preset}` : ''} --hold ${hold} -o ${effect}.mp4`,
    });
    return { name: effect, section: 'effects', looks, uses };
}

function titleEntry({ name, summary, scene }: (typeof templates)[number]): Entry {
    const fields = Object.entries(scene.fields ?? {});
    // The words go in the first field that holds words, and not a time or a colour.
    const index = fields.findIndex(([, value]) => /^\p{L}/u.test(String(value)));
    const [field, own] = fields[index];
    const uses = (words = String(own)): Uses => {
        const filled = { ...scene, fields: { ...scene.fields, [field]: words } };
        const json = JSON.stringify({ [field]: words }).replaceAll('<', '\\u003c');
        // An element's content fills only the first field.
        const element =
            index === 0
                ? `<word-matter template="${name}">${escaped(words)}</word-matter>`
                : `<word-matter id="${name}" template="${name}"></word-matter>\n<script>document.getElementById('${name}').fields = ${json};</script>`;
        const file = `${name}.${scene.background === 'transparent' ? 'mov' : 'mp4'}`;
        return {
            preview: filled,
            scene: filled,
            snippet: `${script}\n${element}`,
            command: `wordmatter render ${name} --field ${quoted(`${field}=${words}`)} -o ${file}`,
        };
    };
    return { name, section: 'titles', looks: [{ summary }], uses };
}

function captionEntry({ name, summary, scene }: (typeof templates)[number]): Entry {
    const uses = (words?: string): Uses => {
        const spoken = words ? { ...scene, text: [{ text: words, literal: true }] } : scene;
        return {
            // Captions are made for a whole screen, and would be hard to read at their own size here.
            preview: { ...spoken, set: { text_size: 0.13, box: [0.06, 0.15, 0.88, 0.7], valign: 'middle' } },
            scene: spoken,
            snippet: `${script}\n<video id="clip" src="clip.mp4" controls></video>\n<word-matter for="clip" template="${name}" captions="talk.srt"></word-matter>`,
            command: `wordmatter caption clip.mp4 talk.srt --style ${name} -o captioned.mp4`,
        };
    };
    return { name, section: 'captions', looks: [{ summary }], uses };
}

export const entries: Entry[] = [
    ...effects.map(effectEntry),
    ...templates.map((template) => (template.scene.captions ? captionEntry(template) : titleEntry(template))),
];
