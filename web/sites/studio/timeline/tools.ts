// The buttons beneath the timeline, for the chosen layer and the chosen keyframe.
import { byId } from '../dom';
import { defined, spliced, type Keyframe } from '../model/draft';
import { withLayerMoved, withLayersAdded, withoutLayer } from '../model/looks';
import { keyframesOf, withCurve, withoutKeyframe } from '../model/params';
import { tell } from '../notices';
import type { Board } from './board';

function mountLayerTools({ editor }: Board): void {
    const moveBy = (way: 1 | -1) => (): void => {
        const { index } = editor;
        editor.edit(withLayerMoved(editor.draft, index, way));
        editor.choose(index + way);
    };
    byId('raise').onclick = moveBy(1);
    byId('lower').onclick = moveBy(-1);
    byId('duplicate').onclick = () => {
        const before = editor.draft.scene.layers;
        editor.edit(withLayersAdded(editor.draft, [{ ...editor.layer, group: undefined }]));
        editor.choose(before.length - (editor.layer.captions ? 0 : before.filter(({ captions }) => captions).length));
    };
    byId('remove-layer').onclick = () => {
        editor.edit(withoutLayer(editor.draft, editor.index));
        tell('The layer is gone. Undo brings it back.');
    };
    editor.follow(({ scene: { layers } }) => {
        byId('layer-tools').hidden = layers.length === 1;
        byId('raise').setAttribute('aria-disabled', String(editor.index === layers.length - 1));
        byId('lower').setAttribute('aria-disabled', String(editor.index === 0));
    });
}

function mountKeyframeTools(board: Board): void {
    const { editor } = board;
    const easing = byId<HTMLSelectElement>('easing');
    const other = easing.appendChild(new Option());
    const chosen = (): { name: string; place: number; keys: Keyframe[] } | undefined => {
        const found = board.itemWith(board.chosenKey)?.keyframe;
        const keys = found && keyframesOf(editor.draft, editor.index, found.name);
        return keys?.[found!.place] && { ...found!, keys };
    };
    easing.onchange = () => {
        const { name, place, keys } = chosen()!;
        const key = defined({ ...keys[place], ease: easing.value === 'linear' ? undefined : easing.value });
        editor.edit(withCurve(editor.draft, editor.index, name, spliced(keys, place, 1, key)));
    };
    byId('remove-key').onclick = () => {
        const { name, place, keys } = chosen()!;
        board.chosenKey = undefined;
        editor.edit(withoutKeyframe(editor.draft, editor.index, name, keys[place]));
    };
    board.tracks.addEventListener('laidout', () => {
        const key = chosen();
        const ease = key?.keys[key.place].ease ?? 'linear';
        byId('key-tools').hidden = !key;
        // Easing leads to a key, and nothing leads to the first.
        easing.parentElement!.hidden = key?.place === 0;
        other.hidden = [...easing.options].some((option) => option !== other && option.value === ease);
        other.text = other.value = other.hidden ? '…' : ease;
        easing.value = ease;
    });
}

export function mountTools(board: Board): void {
    mountLayerTools(board);
    mountKeyframeTools(board);
    byId('board').addEventListener('keydown', ({ key, target }) => {
        if ((key !== 'Delete' && key !== 'Backspace') || !(target as HTMLElement).dataset.id) return;
        if (!byId('key-tools').hidden) byId('remove-key').click();
        else if (!byId('layer-tools').hidden) byId('remove-layer').click();
    });
}
