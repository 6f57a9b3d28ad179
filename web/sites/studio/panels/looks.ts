// The effects and the presets, each shown with the user's own words.
import { byId, choose, make, onChoice, titled } from '../dom';
import { spoken, withEffect, withPreset, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { effectNamed, effects } from '../model/table';
import { Thumbnail } from './thumbnails';

type Tiles = Map<string, Thumbnail>;

function fill(list: HTMLElement, entries: [value: string, title: string, doc: string][]): Tiles {
    const tiles: Tiles = new Map();
    list.replaceChildren();
    for (const [value, title, doc] of entries) {
        const id = `${list.id}-${value}`;
        const radio = make('input', {
            type: 'radio',
            name: list.id,
            value,
            'aria-label': title,
            'aria-describedby': id,
        });
        const tile = list.appendChild(make('label', { class: 'tile', title: doc }, radio));
        const thumbnail = new Thumbnail(tile);
        tile.append(thumbnail.element, make('span', { class: 'name' }, title), make('span', { class: 'doc', id }, doc));
        tiles.set(value, thumbnail);
    }
    return tiles;
}

// The first passage in the user's font, and nothing that a slider changes, so that dragging one redraws none.
function sketch({ scene, files }: Draft, effect: string, preset?: string): Draft {
    const text = spoken(scene.text)
        .slice(0, 1)
        .map((passage) => ({ text: passage.text }));
    const kept = Object.entries(files).filter(([key]) => key === 'font' || key === 'image');
    const keys = { effect, preset: preset || undefined, text, font: scene.font, params: {} };
    return { scene: { ...keys, size: [1280, 720] }, files: Object.fromEntries(kept) };
}

export function mountLooks(editor: Editor): void {
    const [effectList, presetList] = [byId('effects'), byId('presets')];
    const effectTiles = fill(
        effectList,
        effects.map(({ name, summary }) => [name, titled(name), summary]),
    );
    onChoice(effectList, (name) => editor.edit(withEffect(editor.draft, name)));
    onChoice(presetList, (name) => editor.edit(withPreset(editor.draft, name || undefined)));

    const summary = effectList.appendChild(make('p', { 'aria-hidden': 'true' }));
    let presetTiles: Tiles;
    let listed: string | undefined;
    editor.follow((draft) => {
        const { effect, preset = '' } = draft.scene;
        if (listed !== effect) {
            listed = effect;
            summary.replaceChildren(make('b', {}, titled(effect)), effectNamed(effect).summary);
            byId('presets-title').textContent = `${titled(effect)} presets`;
            const presets = Object.entries(effectNamed(effect).preset_docs);
            presetTiles = fill(presetList, [
                ['', 'Original', 'The effect as it comes.'],
                ...presets.map(([name, doc]): [string, string, string] => [name, titled(name), doc]),
            ]);
        }
        choose(effectList, effect);
        choose(presetList, preset);
        for (const [name, thumbnail] of effectTiles) thumbnail.draft = sketch(draft, name);
        for (const [name, thumbnail] of presetTiles) thumbnail.draft = sketch(draft, effect, name);
    });
}
