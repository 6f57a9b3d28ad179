// The dialog of all the effects, templates and styles of caption. It changes the look, or adds a layer.
import { byId, make, onPress, press, titled } from '../dom';
import type { Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import {
    captionStyles,
    isUntouched,
    titleTemplates,
    withEffect,
    withEffectAdded,
    withStyle,
    withTemplate,
    withTemplateAdded,
} from '../model/looks';
import { effectNamed, effects } from '../model/table';
import { tell } from '../notices';
import type { Preview } from '../stage/preview';
import { effectSketch, styleSketch, templateSketch } from './sketches';
import { Thumbnail, type Sketch } from './thumbnails';

type Kind = 'effects' | 'templates' | 'styles';

const names: Record<Kind, string[]> = {
    effects: effects.map(({ name }) => name),
    // Those that most people come for are first.
    templates: [...new Set(['lower-third', 'logo-sting', 'main-title', ...titleTemplates])],
    styles: [...new Set(['clean', 'pill', 'karaoke', 'one-word', ...captionStyles])],
};

// A style goes to the layer that has captions, wherever that is.
function captionLayer({ draft, index, layer }: Editor): number {
    const found = layer.captions ? index : draft.scene.layers.findIndex(({ captions }) => captions);
    return found < 0 ? index : found;
}

function sketchOf(editor: Editor, kind: Kind, name: string): Sketch {
    if (kind === 'templates') return templateSketch(editor.draft, name);
    if (kind === 'styles') return styleSketch(editor.draft, captionLayer(editor), name);
    return effectSketch(editor.draft, editor.index, name);
}

function add(editor: Editor, draft: Draft): void {
    const before = editor.draft.scene.layers.filter(({ captions }) => !captions).length;
    editor.edit(draft);
    editor.choose(before);
}

function take(editor: Editor, kind: Kind, name: string, addsAt: number | undefined): void {
    const { draft, index } = editor;
    if (kind === 'styles') {
        editor.choose(captionLayer(editor));
        editor.edit(withStyle(draft, editor.index, name));
        if (editor.layer.captions === true)
            tell('Drop in subtitles, or press Captions, for the style to follow speech.');
    } else if (addsAt !== undefined) {
        add(editor, kind === 'effects' ? withEffectAdded(draft, name, addsAt) : withTemplateAdded(draft, name, addsAt));
    } else if (kind === 'effects') {
        editor.edit(withEffect(draft, index, name));
    } else {
        editor.choose(0);
        editor.edit(withTemplate(draft, name));
        if (draft.scene.layers.length > 1 && !draft.notes.template && !isUntouched(draft))
            tell('The template has taken the place of your titles. Undo brings them back.');
        else if (editor.layer.tagline && !editor.layer.image) tell('Drop in your logo, or type a name.');
    }
    // The next thing to do with a new title is to type its words.
    const isNew = kind !== 'styles' && (addsAt !== undefined || kind === 'templates');
    if (isNew)
        byId('passages')
            .querySelector<HTMLTextAreaElement>('.chosen textarea, :not(:has(.chosen)) > li > textarea')
            ?.select();
}

export function mountPicker(editor: Editor, preview: Preview): void {
    const dialog = byId<HTMLDialogElement>('chooser');
    let addsAt: number | undefined;
    let wasPlaying = false;
    const tiles = (Object.keys(names) as Kind[]).flatMap((kind) =>
        names[kind].map((name) => {
            const title = kind === 'effects' ? effectNamed(name).summary : undefined;
            const button = byId(kind).appendChild(make('button', { class: 'tile', value: name, title }));
            const thumbnail = new Thumbnail(button);
            button.append(thumbnail.element, make('span', { class: 'name' }, titled(name.replace(/-captions$/, ''))));
            button.onclick = () => {
                dialog.close();
                preview.playing = wasPlaying;
                take(editor, kind, name, addsAt);
            };
            return { kind, name, button, thumbnail };
        }),
    );
    const show = (shown: string): void => {
        const { effect, style } = editor.layer;
        const current = { effects: effect, styles: style, templates: editor.draft.notes.template };
        press(byId('kinds'), shown);
        for (const kind of Object.keys(names)) byId(kind).hidden = kind !== shown;
        for (const { kind, name, button, thumbnail } of tiles.filter((tile) => tile.kind === shown)) {
            button.setAttribute('aria-current', String(addsAt === undefined && current[kind] === name));
            thumbnail.show(sketchOf(editor, kind, name));
        }
    };
    // The preview rests meanwhile, which leaves the processor to the tiles.
    const open = (kind: Kind, adds = false): void => {
        wasPlaying = preview.playing;
        preview.playing = false;
        addsAt = adds ? Math.floor(10 * Math.min(preview.time, Math.max(preview.length - 1, 0))) / 10 : undefined;
        byId('chooser-title').textContent = adds ? 'Add a layer' : 'Choose a look';
        byId('kinds').querySelector<HTMLElement>('[value=styles]')!.hidden = adds;
        dialog.showModal();
        show(kind);
        byId('kinds').querySelector<HTMLElement>('[aria-pressed=true]')!.focus();
    };
    onPress(byId('kinds'), show);
    dialog.addEventListener('close', () => preview.playing === wasPlaying || (preview.playing = wasPlaying));
    byId('look').onclick = () => open(editor.layer.captions ? 'styles' : 'effects');
    byId('browse').onclick = () => open('templates');
    byId('add-layer').onclick = () => open('effects', true);
}
