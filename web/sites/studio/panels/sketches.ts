// The small scenes that tiles show: the user's first words or logo, and nothing that a slider changes.
import { cuesIn, textOf } from '../model/cues';
import { defined, firstDraft, firstWords, withKeys, type Draft, type Layer } from '../model/draft';
import { withStyle, withTemplate } from '../model/looks';
import { isSpoken, wordsIn } from '../model/passages';
import type { Sketch } from './thumbnails';

const size: [number, number] = [1280, 720];
const behindOverlays = '#46556a';
const mostLetters = 60;
// A title is the quickest way to an effect's matter. The still is early in its exit, with the words still legible.
const times = { in: 0.6, hold: 0.3, out: 1.6 };
const stillTime = 1.1;

function wordsOf(draft: Draft, index: number): string {
    const { fields, layers } = draft.scene;
    const cue = cuesIn(draft, index)?.[0];
    const passage = layers[index].text.find((each) => isSpoken(each, fields));
    const words = cue ? textOf(cue) : passage && wordsIn(passage, fields);
    return (
        (words ?? '').replace(new RegExp(`^(.{0,${mostLetters}})\\s.*`, 's'), (all, start) =>
            all.length > mostLetters ? start : all,
        ) || firstWords
    );
}

function alone(draft: Draft, layer: Layer): Draft {
    return withKeys(
        { ...firstDraft, files: draft.files.filter(({ cues }) => !cues) },
        { layers: [defined(layer)], size },
    );
}

export function effectSketch(draft: Draft, index: number, effect: string, preset?: string): Sketch {
    const { font, image } = draft.scene.layers[index];
    const text = [{ text: wordsOf(draft, index) }];
    return {
        draft: alone(draft, {
            effect,
            preset: preset || undefined,
            text,
            font,
            image,
            ...times,
            params: { detail: 'low' },
        }),
        time: stillTime,
    };
}

const onGround = (draft: Draft): Draft =>
    draft.scene.background === 'transparent' ? withKeys(draft, { background: behindOverlays }) : draft;

export function templateSketch(draft: Draft, name: string): Sketch {
    const titles = draft.scene.layers.filter(({ captions }) => typeof captions !== 'string');
    const keys = {
        layers: titles.length > 0 ? titles : firstDraft.scene.layers,
        size,
        background: undefined,
        audio: undefined,
    };
    const { scene, files, notes } = withTemplate(
        withKeys(draft, keys, { picture: undefined, footage: undefined }),
        name,
    );
    return { draft: onGround({ scene, files, notes: { isLayered: notes.isLayered } }) };
}

// Captions are small beside their frame, so the tile shows them larger and in its middle.
export function styleSketch(draft: Draft, index: number, name: string): Sketch {
    const own = alone(draft, { effect: 'bounce', text: [{ text: wordsOf(draft, index) }], params: {} });
    const styled = withStyle(own, 0, name);
    const [layer] = styled.scene.layers;
    const params = {
        ...layer.params,
        valign: 'middle',
        text_size: 0.17,
        box: [0.05, 0.1, 0.9, 0.8],
    } as Layer['params'];
    return { draft: onGround(withKeys(styled, { layers: [{ ...layer, params }] })), time: 0.85 };
}
