// The words of all the layers, a template's other fields, and the chosen layer's font.
import { hexOf } from '../colour';
import { byId, iconButton, make, titled } from '../dom';
import { spliced, withKeys, withLayer, type Draft, type Passage } from '../model/draft';
import type { Editor } from '../model/editor';
import { withEveryPassageCued } from '../model/gesture';
import { fieldOf, isSpoken, isStandIn, retyped, titleOf, wordsIn } from '../model/passages';
import { effectNamed } from '../model/table';
import { fontChoices, showFont } from './fonts';
import { mountStyling, type StyledField } from './styling';

const typingRest = 1000; // milliseconds, after which more typing is another step to undo

/** A passage of a layer, its tagline, or a field that is no passage's whole text. */
interface Row {
    label: string;
    /** Whether the label shows, which a lone layer's passages do without. */
    isLabelled: boolean;
    placeholder: string;
    layer?: number;
    place?: number | 'tagline';
    field?: string;
    isColour?: boolean;
    isRemovable?: boolean;
}

function passageIn({ scene }: Draft, { layer, place, field }: Row): Passage {
    if (layer === undefined) return { text: `{${field}}` };
    const { text, tagline } = scene.layers[layer];
    return (place === 'tagline' ? tagline : text[place!]) ?? { text: '' };
}

function withPassages(draft: Draft, layer: number, text: Passage[]): Draft {
    const count = (all: Passage[]): number => all.filter((passage) => isSpoken(passage, draft.scene.fields)).length;
    const changed = withLayer(draft, layer, { text });
    return count(text) === count(draft.scene.layers[layer].text) ? changed : withEveryPassageCued(changed, layer);
}

function withPassage(draft: Draft, { layer, place }: Row, passage: Passage): Draft {
    if (place === 'tagline') return withLayer(draft, layer!, { tagline: passage });
    return withPassages(draft, layer!, spliced(draft.scene.layers[layer!].text, place!, 1, passage));
}

function withWords(draft: Draft, row: Row, words: string): Draft {
    const { fields } = draft.scene;
    if (row.field) return withKeys(draft, { fields: { ...fields, [row.field]: words } });
    return withPassage(draft, row, retyped(passageIn(draft, row), words, fields));
}

function rowsOf({ scene: { layers, fields } }: Draft): Row[] {
    const rows = layers.flatMap((layer, index): Row[] => {
        if (typeof layer.captions === 'string') return [];
        const passages = layer.text.length > 0 ? layer.text : [{ text: '' }];
        const own = passages.flatMap((passage, place): Row[] => {
            const field = fieldOf(passage, fields);
            const numbered =
                passages.length > 1 ? `${titleOf(layer, index)}, passage ${place + 1}` : titleOf(layer, index);
            const label = layer.image
                ? 'The logo’s name'
                : field
                  ? titled(field)
                  : layers.length > 1
                    ? numbered
                    : `Passage ${place + 1}`;
            const placeholder = layer.image
                ? 'Not shown in the video'
                : place === 0
                  ? 'Type your words'
                  : 'The words that come next';
            const isLabelled = !!layer.image || !!field || (layers.length > 1 && place === 0);
            const row = {
                label,
                isLabelled,
                placeholder,
                layer: index,
                place,
                field,
                isRemovable: passages.length > 1,
            };
            return passage.count || passage.image ? [] : [row];
        });
        if (!layer.tagline && !layer.image) return own;
        const field = layer.tagline && fieldOf(layer.tagline, fields);
        return [
            ...own,
            {
                label: 'Tagline',
                isLabelled: true,
                placeholder: 'A line beneath it',
                layer: index,
                place: 'tagline',
                field,
            },
        ];
    });
    const all = JSON.stringify(layers);
    const others = Object.keys(fields ?? {}).filter(
        (name) => all.includes(`{${name}}`) && !rows.some(({ field }) => field === name),
    );
    const isColour = (name: string): boolean =>
        /^(#|\w+\()/.test(fields![name]) && CSS.supports('color', fields![name]);
    return [
        ...rows,
        ...others.map((field) => ({
            label: titled(field),
            isLabelled: true,
            placeholder: '',
            field,
            isColour: isColour(field),
        })),
    ];
}

function mountRows(editor: Editor): void {
    const list = byId('passages');
    const watchSelection = mountStyling(editor);
    let rows: Row[] = [];
    let resting: number | undefined;
    const inputs = (): HTMLTextAreaElement[] => [...list.querySelectorAll<HTMLTextAreaElement>('[data-row]')];

    const elementFor = (n: number): HTMLElement => {
        const { isColour, layer } = rows[n];
        const input = isColour
            ? make('input', { type: 'color' })
            : make('textarea', { rows: 1, dir: 'auto', spellcheck: 'false' });
        Object.assign(input, { id: `row-${n}` }).dataset.row = String(n);
        const commit = (): void => editor.edit(withWords(editor.draft, rows[n], input.value), `row ${n}`);
        // Half a time or half a number would be refused, so a field that is not words waits for Enter or for the focus to go.
        const isLive = layer !== undefined || isColour;
        input.oninput = () => {
            clearTimeout(resting);
            if (!isLive) return;
            commit();
            resting = setTimeout(() => document.activeElement === input && editor.endGesture(), typingRest);
        };
        input.onkeydown = (event) => {
            if (isLive || event.key !== 'Enter') return;
            event.preventDefault();
            input.blur();
        };
        input.onchange = commit;
        // The first key replaces stand-in words, however their field was reached.
        input.onfocus = () => {
            editor.choose(rows[n].layer ?? editor.index);
            if (!isColour && isStandIn(input.value)) input.select();
        };
        input.onmousedown = (event) => {
            if (isColour || !isStandIn(input.value) || input === document.activeElement) return;
            event.preventDefault();
            input.focus();
        };
        input.onblur = () => editor.endGesture();
        const styled: StyledField = {
            read: () => passageIn(editor.draft, rows[n]),
            write: (passage) => withPassage(editor.draft, rows[n], passage),
        };
        if (layer !== undefined) watchSelection(input as HTMLTextAreaElement, styled);
        const remove = iconButton('close', '', () => {
            const { layer: owner, place } = rows[n];
            editor.edit(
                withPassages(editor.draft, owner!, spliced(editor.draft.scene.layers[owner!].text, Number(place), 1)),
            );
            inputs()[Math.min(n, rows.length - 1)].focus();
        });
        return make('li', { class: isColour ? 'colour' : 'words' }, make('label', { for: input.id }), input, remove);
    };
    byId('add-passage').onclick = () => {
        const { text } = editor.layer;
        editor.editLayer({ text: [...(text.length > 0 ? text : [{ text: '' }]), { text: '' }] });
        inputs()[
            rows.map(({ layer, place }) => layer === editor.index && place !== 'tagline').lastIndexOf(true)
        ].focus();
    };

    editor.follow((draft) => {
        const kindOf = ({ isColour, layer }: Row): string => `${isColour} ${layer === undefined}`;
        const former = rows;
        rows = rowsOf(draft);
        const kept = former.findIndex((row, n) => !rows[n] || kindOf(row) !== kindOf(rows[n]));
        for (const input of kept < 0 ? [] : inputs().slice(kept)) {
            // Taking away the field that has the focus would end the gesture from inside this call.
            input.onblur = input.onchange = null;
            input.parentElement!.remove();
        }
        for (let n = inputs().length; n < rows.length; n++) list.append(elementFor(n));
        inputs().forEach((input, n) => {
            const row = rows[n];
            const [label, remove] = [input.previousElementSibling!, input.nextElementSibling as HTMLElement];
            const words = wordsIn(passageIn(draft, row), draft.scene.fields);
            const value = row.isColour ? hexOf(words) : words;
            const isBeingTyped = row.layer === undefined && !row.isColour && input === document.activeElement;
            if (input.value !== value && !isBeingTyped) input.value = value;
            if (!row.isColour)
                Object.assign(input, { rows: Math.min(words.split('\n').length, 8), placeholder: row.placeholder });
            Object.assign(label, { textContent: row.label, className: row.isLabelled ? '' : 'unseen' });
            remove.hidden = !row.isRemovable;
            remove.title = remove.ariaLabel = `Remove ${row.label.toLowerCase()}`;
            input.parentElement!.classList.toggle(
                'chosen',
                draft.scene.layers.length > 1 && row.layer === editor.index,
            );
        });
        const { image, captions, tagline } = editor.layer;
        byId('add-passage').hidden = !!(image || tagline) || typeof captions === 'string';
        byId('words-heading').hidden = rows.length === 0;
    });
}

// Layers that share a font are a set, as a template's are, and change together.
function mountFont(editor: Editor): void {
    const select = byId<HTMLSelectElement>('font');
    fontChoices(select);
    select.onchange = () => {
        const { layers } = editor.draft.scene;
        const changed = (each: typeof editor.layer): boolean =>
            each.font === editor.layer.font && !each.captions === !editor.layer.captions;
        const withFont = (draft: Draft, _: unknown, index: number): Draft =>
            changed(layers[index]) ? withLayer(draft, index, { font: select.value || undefined }) : draft;
        editor.edit(layers.reduce(withFont, editor.draft));
    };
    editor.follow(() => showFont(select, editor.layer.font, `${effectNamed(editor.layer.effect).font} (default)`));
}

export function mountWords(editor: Editor): void {
    mountFont(editor);
    mountRows(editor);
}
