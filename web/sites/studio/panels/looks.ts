// The chosen layer's effect, its presets and its exit, each shown with the user's own words.
import { byId, choose, make, onChoice, titled } from '../dom';
import type { Look } from '../model/draft';
import type { Editor } from '../model/editor';
import { withOtherEffect, withPreset } from '../model/looks';
import { effectNamed, effects } from '../model/table';
import { effectSketch, styleSketch } from './sketches';
import { Thumbnail } from './thumbnails';

function presetTiles(list: HTMLElement, effect: string): Map<string, Thumbnail> {
    const presets = [['', 'The effect as it comes.'], ...Object.entries(effectNamed(effect).preset_docs)];
    list.replaceChildren();
    return new Map(
        presets.map(([value, doc]) => {
            const title = value ? titled(value) : 'Original';
            const radio = make('input', {
                type: 'radio',
                name: list.id,
                value,
                'aria-label': title,
                'aria-description': doc,
            });
            const tile = list.appendChild(make('label', { class: 'tile', title: doc }, radio));
            const thumbnail = new Thumbnail(tile);
            tile.append(thumbnail.element, make('span', { class: 'name' }, title));
            return [value, thumbnail];
        }),
    );
}

function mountOtherEffect(editor: Editor, id: string, key: 'out_effect' | 'keyword_effect'): void {
    const select = byId<HTMLSelectElement>(id);
    select.append(...effects.map(({ name }) => new Option(titled(name), name)));
    select.onchange = () => editor.edit(withOtherEffect(editor.draft, editor.index, key, select.value || undefined));
    editor.follow(() => {
        const choice = editor.layer[key];
        select.value = (typeof choice === 'string' ? choice : (choice as Look | undefined)?.effect) ?? '';
        select.parentElement!.hidden = key === 'keyword_effect' && !editor.layer.captions;
    });
}

export function mountLooks(editor: Editor): void {
    const [card, list] = [byId('look'), byId('presets')];
    const thumbnail = new Thumbnail(card);
    card.prepend(thumbnail.element);
    onChoice(list, (name) => editor.edit(withPreset(editor.draft, editor.index, name || undefined)));
    mountOtherEffect(editor, 'exit', 'out_effect');
    mountOtherEffect(editor, 'stress', 'keyword_effect');

    let tiles = new Map<string, Thumbnail>();
    let listed: string | undefined;
    editor.follow((draft) => {
        const { index } = editor;
        const { effect, preset = '', style, captions } = editor.layer;
        if (listed !== effect) tiles = presetTiles(list, (listed = effect));
        byId('look-title').textContent = captions ? 'Caption style' : 'Effect';
        byId('look-name').textContent = titled(style?.replace(/-captions$/, '') ?? effect);
        card.title = effectNamed(effect).summary;
        byId('preset-group').hidden = !!captions;
        choose(list, preset);
        thumbnail.show(style ? styleSketch(draft, index, style) : effectSketch(draft, index, effect, preset));
        for (const [name, tile] of captions ? [] : tiles) tile.show(effectSketch(draft, index, effect, name));
    });
}
