// The passages, the font, and the logo and sound that go with them.
import { byId, iconButton, make, pickFiles } from '../dom';
import { icon, type IconName } from '../icons';
import { withFile, withKeys, withText, type Draft, type FileKey, type Passage } from '../model/draft';
import type { Editor } from '../model/editor';
import { endings, openFiles } from '../model/opening';
import { effectNamed } from '../model/table';
import { refuse } from '../notices';
import { server } from '../server/server';

const bundledFamilies = ['Anton', 'Cinzel', 'Dancing Script', 'Manrope', 'Recursive', 'Recursive Mono'];
const typingRest = 1000; // milliseconds, after which more typing is another step to undo
const attachments: [FileKey, IconName][] = [
    ['image', 'logo'],
    ['font', 'font'],
    ['audio', 'sound'],
    ['background', 'picture'],
];

function mountPassages(editor: Editor): void {
    const list = byId('passages');
    const fields = list.getElementsByTagName('textarea');
    const passages = (): Passage[] => (editor.draft.scene.text.length > 0 ? editor.draft.scene.text : [{ text: '' }]);
    const splice = (at: number, count: number, ...added: Passage[]): Draft =>
        withText(editor.draft, [...passages().slice(0, at), ...added, ...passages().slice(at + count)]);

    let resting: number | undefined;
    const row = (n: number): HTMLElement => {
        const field = make('textarea', { rows: 1, dir: 'auto', spellcheck: 'false', 'aria-label': `Passage ${n + 1}` });
        field.oninput = () => {
            editor.edit(splice(n, 1, { ...passages()[n], text: field.value }), `passage ${n}`);
            clearTimeout(resting);
            resting = setTimeout(() => document.activeElement === field && editor.endGesture(), typingRest);
        };
        field.onblur = () => editor.endGesture();
        const remove = iconButton('close', `Remove passage ${n + 1}`, () => {
            editor.edit(splice(n, 1));
            fields[Math.min(n, fields.length - 1)].focus();
        });
        return make('li', {}, field, remove);
    };
    byId('add-passage').onclick = () => {
        editor.edit(splice(passages().length, 0, { text: '' }));
        fields[fields.length - 1].focus();
    };

    editor.follow(({ scene, files }) => {
        const wanted = passages();
        // Taking away the field that has the focus would end the gesture from inside this call.
        for (const field of [...fields].slice(wanted.length)) field.onblur = null;
        while (fields.length > wanted.length) list.lastChild!.remove();
        for (let n = fields.length; n < wanted.length; n++) list.append(row(n));
        wanted.forEach(({ text }, n) => {
            const field = fields[n];
            if (field.value !== text) field.value = text;
            field.rows = Math.min(text.split('\n').length, 8);
            field.placeholder = n === 0 ? 'Type your words' : 'The words that come next';
        });
        // The words go with the logo into pages and links, so they must stay in sight.
        byId('add-passage').hidden = !!files.image;
        byId('logo-name').hidden = !files.image;
        byId('font').querySelector('option')!.text = `${effectNamed(scene.effect).font} (the effect’s own)`;
    });
}

function mountFont(editor: Editor): void {
    const select = byId<HTMLSelectElement>('font');
    const group = (label: string, names: string[]): HTMLElement =>
        make('optgroup', { label }, ...names.map((name) => new Option(name, name)));
    const installed = server?.families.filter((name) => !bundledFamilies.includes(name)) ?? [];
    const known = ['', ...bundledFamilies, ...installed];
    const other = new Option();
    select.append(other, group('Included', bundledFamilies));
    if (installed.length > 0) select.append(group('On this computer', installed));

    select.onchange = () => editor.edit(withKeys(editor.draft, { font: select.value || undefined }));
    editor.follow(({ scene, files }) => {
        const name = files.font?.name ?? scene.font ?? '';
        other.hidden = other.disabled = known.includes(name);
        other.text = other.value = other.hidden ? '…' : name;
        select.value = name;
    });
}

function mountFiles(editor: Editor): void {
    for (const button of byId('attach').querySelectorAll('button')) {
        const key = button.value as FileKey;
        button.onclick = async () => {
            const files = await pickFiles(endings[key].join());
            await openFiles(files, editor.draft, key).then((draft) => editor.edit(draft), refuse);
        };
    }
    let listed: string | undefined;
    editor.follow(({ files }) => {
        if (listed === (listed = JSON.stringify(files))) return;
        const chips = attachments.flatMap(([key, picture]) => {
            const name = files[key]?.name;
            if (name === undefined) return [];
            const remove = iconButton('close', `Remove ${name}`, () => {
                editor.edit(withFile(editor.draft, key, undefined));
                byId('attach').querySelector('button')!.focus();
            });
            return make('li', {}, icon(picture), make('span', { title: name }, name), remove);
        });
        byId('files').replaceChildren(...chips);
    });
}

export function mountWords(editor: Editor): void {
    mountFont(editor);
    mountPassages(editor);
    mountFiles(editor);
}
