// Choosing an effect, a preset, a template or a style of caption. Each keeps what is the user's own.
import { templates, type TemplateName } from '../../../templates';
import {
    addedWords,
    defined,
    effectsIn,
    fileNamed,
    firstDraft,
    footageOf,
    freeName,
    inMilliseconds,
    isSame,
    only,
    spliced,
    unlessEmpty,
    withKeys,
    withLayer,
    type Draft,
    type Layer,
    type Params,
    type SceneDocument,
} from './draft';
import { withEveryPassageCued } from './gesture';
import { fieldOf, filled, isSpoken, ownWords, withoutStandIns, wordsIn } from './passages';
import { draftOf } from './reading';
import { effectNamed, isShared, paramNamed } from './table';

const lettersASecond = 15; // of reading
const names = Object.keys(templates) as TemplateName[];

export const captionStyles = names.filter((name) => templates[name].captions);
export const titleTemplates = names.filter((name) => !templates[name].captions);

const drafts = new Map(names.map((name) => [name as string, draftOf(templates[name] as SceneDocument)]));

// Saved work may name one that a later release lacks.
export const templateNamed = (name: string): Draft => drafts.get(name) ?? firstDraft;

// A parameter that none of its effects has would be refused.
function withKnownParams(draft: Draft, index: number, isKept: (name: string) => boolean): Draft {
    const { params, portrait, animate } = draft.scene.layers[index];
    return withLayer(draft, index, {
        params: only(params, isKept),
        portrait: unlessEmpty(only(portrait, isKept)),
        animate: unlessEmpty(only(animate, isKept)),
    });
}

/** Keeps the words, the gesture and the parameters that every effect has. */
export function withEffect(draft: Draft, index: number, effect: string): Draft {
    const layer = draft.scene.layers[index];
    if (effect === layer.effect) return draft;
    // A part that names no effect of its own has settings for the old one.
    const pinned = <Part>(part: Part): Part =>
        typeof part === 'object' && part && ('params' in part || 'preset' in part)
            ? { effect: layer.effect, ...part }
            : part;
    const changed = withLayer(draft, index, {
        effect,
        preset: undefined,
        style: undefined,
        text: layer.text.map((passage) => defined(pinned({ ...passage, out_effect: pinned(passage.out_effect) }))),
        out_effect: pinned(layer.out_effect),
        keyword_effect: pinned(layer.keyword_effect),
        events: layer.events?.filter((event) => !('key' in event || 'set' in event)),
    });
    return withEveryPassageCued(withKnownParams(changed, index, isShared), index);
}

/** For the exit, or for the captions' keywords. */
export function withOtherEffect(
    draft: Draft,
    index: number,
    key: 'out_effect' | 'keyword_effect',
    name?: string,
): Draft {
    const changed = withLayer(draft, index, { [key]: name });
    const all = effectsIn(changed.scene.layers[index]).map(effectNamed);
    return withKnownParams(changed, index, (param) => !!paramNamed(all, param));
}

/** The preset's own parameters replace the user's. Colours and typography that the user chose stay. */
export function withPreset(draft: Draft, index: number, preset: string | undefined): Draft {
    const layer = draft.scene.layers[index];
    const effect = effectNamed(layer.effect);
    const theirs = effect.preset_params[preset ?? ''] ?? {};
    const stays = (name: string): boolean =>
        !(name in theirs) || isShared(name) || paramNamed([effect], name)?.type === 'colour';
    return withLayer(draft, index, { preset, params: only(layer.params, stays) });
}

/** Titles with an open hold last as long as the scene. This gives them the hold that they have in `length` seconds. */
export function withOwnLength(layer: Layer, length: number | undefined, fields: Draft['scene']['fields']): Layer {
    if (layer.captions || layer.loop || layer.hold !== undefined || layer.text.some(({ count }) => count)) return layer;
    const { at = 0, in: arrival = 1.2, out = 1.2 } = layer;
    const words = layer.image ? [''] : layer.text.map((passage) => wordsIn(passage, fields));
    const reading = 2 + Math.max(0, ...words.map((each) => each.length)) / lettersASecond;
    const hold = length === undefined ? reading : (length - at) / Math.max(words.length, 1) - arrival - out;
    return { ...layer, in: arrival, hold: inMilliseconds(Math.max(hold, 0.5)), out };
}

/** For a logo that goes with a template's words or with captions, and not in their place. */
export function logoInCorner(image: string): Layer {
    const params: Params = { box: [0.06, 0.06, 0.2, 0.12], align: 'left', valign: 'top' };
    return { effect: 'bounce', text: [], image, in: 0.8, out: 0.6, params };
}

/** On top, but under any captions. A lone layer that was there keeps its random numbers. */
export function withLayersAdded(draft: Draft, added: Layer[]): Draft {
    const { seed = 1, fields } = draft.scene;
    let layers = draft.scene.layers.map((layer) => (draft.notes.isLayered ? layer : { seed, ...layer }));
    // Or they would be drawn out to the end of the new ones.
    if (!footageOf(draft) && draft.scene.duration)
        layers = layers.map((each) =>
            each.in === undefined ? each : withOwnLength(each, draft.scene.duration, fields),
        );
    for (const layer of added) {
        const name =
            layer.name &&
            freeName(
                layer.name,
                layers.map((other) => other.name),
            );
        const under = layer.captions ? -1 : layers.findIndex(({ captions }) => captions);
        layers = spliced(layers, under < 0 ? layers.length : under, 0, defined({ ...layer, name }));
    }
    const ends = added.map(({ at = 0, in: arrival = 0, hold = 0, out = 0 }) => at + arrival + hold + out);
    const duration = draft.scene.duration && inMilliseconds(Math.max(draft.scene.duration, ...ends));
    return withKeys(draft, { layers, duration });
}

/** As further layers, which begin at this time. Its fields are filled in, since the scene may have those names too. */
export function withTemplateAdded(draft: Draft, name: string, time: number): Draft {
    const { layers, fields, duration } = templateNamed(name).scene;
    const added = layers.map((layer) => filled(withOwnLength(layer, duration, fields), fields));
    const group = freeName(
        name,
        draft.scene.layers.map((layer) => layer.group),
    );
    return withLayersAdded(
        draft,
        added.map((layer) => ({ ...layer, group, at: inMilliseconds(time + (layer.at ?? 0)) })),
    );
}

export function withEffectAdded(draft: Draft, effect: string, time: number): Draft {
    const times = { at: inMilliseconds(time), in: 1, hold: 2, out: 1 };
    const layer: Layer = { effect, text: [{ text: addedWords }], ...times, params: { box: [0.2, 0.07, 0.6, 0.16] } };
    return withLayersAdded(draft, [layer]);
}

// What the user has changed of the template or the style that this began as.
function changedFrom<Value>(
    given: Record<string, Value> = {},
    original: Record<string, Value> = {},
): Record<string, Value> {
    return only(given, (name, value) => !isSame(value, original[name]));
}

/** In place of the titles. The user's words, logo, font and colour go into it, and the frame and captions stay. */
export function withTemplate(draft: Draft, name: string): Draft {
    const { scene, notes } = draft;
    const template = templateNamed(name);
    const former = notes.template ? templateNamed(notes.template).scene : undefined;
    const titles = scene.layers.filter(({ captions }) => typeof captions !== 'string');

    const fields = { ...template.scene.fields };
    const passages = template.scene.layers.flatMap(({ text, tagline }) => (tagline ? [...text, tagline] : text));
    const blanks = passages.flatMap((passage) => fieldOf(passage, fields) ?? []);
    const logo = titles.find((layer) => layer.image)?.image;
    const image = template.notes.isLayered ? undefined : logo;
    ownWords(titles, scene.fields).forEach((words, n) => n < blanks.length && (fields[blanks[n]] = words));
    const accent = titles[0]?.params.accent;
    const colour = changedFrom(scene.fields, former?.fields).colour ?? (scene.fields ? undefined : accent);
    if (typeof colour === 'string') fields.colour = colour;
    const font = titles
        .map((layer) => layer.font)
        .find((own) => own && !former?.layers.some((each) => each.font === own));

    const footage = footageOf(draft);
    const layers = template.scene.layers.map((layer) => {
        const own = withoutStandIns(defined({ ...layer, group: name, image, font: font ?? layer.font }), fields);
        return footage ? withOwnLength(own, template.scene.duration, fields) : own;
    });
    const isOwnBackground = !!fileNamed(draft, scene.background) || scene.background !== former?.background;
    const keys = {
        fields,
        layers: [
            ...layers,
            ...(logo && !image ? [logoInCorner(logo)] : []),
            ...scene.layers.filter((layer) => !titles.includes(layer)),
        ],
        background: (isOwnBackground ? scene.background : undefined) ?? template.scene.background,
        duration: footage ? scene.duration : titles.length < scene.layers.length ? undefined : template.scene.duration,
        events: undefined,
        speed: undefined,
        loop: undefined,
    };
    const isLayered = template.notes.isLayered || keys.layers.length > 1 || undefined;
    return withKeys(draft, keys, { template: name, isLayered, isLengthOfTake: undefined });
}

function styleNamed(name: string): Layer {
    const { layers, fields } = templateNamed(name).scene;
    return { ...filled(layers[0], fields), style: name };
}

/** The layer as its template or its style has it, if it began as one and still has that effect. */
export function originalOf({ scene, notes }: Draft, index: number): Layer | undefined {
    const { style, group = '', name = '', effect } = scene.layers[index];
    if (style) return styleNamed(style);
    // A second copy of a template has a number after its names.
    const plain = (numbered: string): string => numbered.replace(/-\d+$/, '');
    const { layers = [], fields } = drafts.get(plain(group))?.scene ?? {};
    const layer = layers.find((each) => (each.name ?? '') === plain(name) && each.effect === effect);
    return group === notes.template ? layer : filled(layer, fields);
}

/** Whether it is one layer with none of the user's words, files or transcripts. */
export function isUntouched({ scene: { layers, fields } }: Draft): boolean {
    const [{ image, captions }] = layers;
    return layers.length === 1 && !image && typeof captions !== 'string' && ownWords(layers, fields).length === 0;
}

/** The layer takes the style, and keeps its words, its transcript and whatever the user has changed. */
export function withStyle(draft: Draft, index: number, name: string): Draft {
    const { layers, fields, background } = draft.scene;
    const [was, style] = [layers[index], styleNamed(name)];
    const former = was.style ? styleNamed(was.style) : undefined;
    const text = was.text.filter((passage) => isSpoken(passage, fields));
    const isKept = (param: string): boolean => !!former && isShared(param);
    const layer = defined({
        ...style,
        name: was.name,
        at: was.at,
        captions: was.captions ?? true,
        keywords: was.keywords,
        keyword_effect: was.keyword_effect,
        text: typeof was.captions === 'string' ? [] : ownWords([was], fields).length > 0 ? text : style.text,
        font: (was.font !== former?.font ? was.font : undefined) ?? style.font,
        params: { ...style.params, ...only(changedFrom(was.params, former?.params), isKept) },
        portrait: unlessEmpty({ ...style.portrait, ...only(changedFrom(was.portrait, former?.portrait), isKept) }),
    });
    const takesBackground =
        layers.length === 1 && background === (was.style && templateNamed(was.style).scene.background);
    return withKeys(draft, {
        layers: spliced(layers, index, 1, layer),
        background: takesBackground ? templateNamed(name).scene.background : background,
    });
}

/** The file goes to the layer that has captions, or else to a new one. A song with no video gets a lyric video. */
export function withCaptions(draft: Draft, file: string, chosen: number): Draft {
    const { layers, audio, background } = draft.scene;
    const there = layers[chosen]?.captions ? chosen : layers.findIndex(({ captions }) => captions);
    if (there >= 0) return withLayer(draft, there, { captions: file, text: [] });
    const style = audio && !background && isUntouched(draft) ? 'lyrics' : 'clean';
    const layer = { ...styleNamed(style), captions: file, text: [] };
    // A template's own length would cut the captions short.
    const { duration } = draft.notes.template ? { duration: undefined } : draft.scene;
    if (!isUntouched(draft)) return withKeys(withLayersAdded(draft, [layer]), { duration });
    const keys = { layers: [layer], duration, background: background ?? templateNamed(style).scene.background };
    return withKeys(draft, { ...keys, fields: undefined }, { template: undefined });
}

/** Exchanges it with the one above, for a `way` of 1, or the one below. */
export function withLayerMoved(draft: Draft, index: number, way: 1 | -1): Draft {
    const { layers } = draft.scene;
    const lower = Math.min(index, index + way);
    return withKeys(draft, { layers: spliced(layers, lower, 2, layers[lower + 1], layers[lower]) });
}

export function withoutLayer(draft: Draft, index: number): Draft {
    const layers = spliced(draft.scene.layers, index, 1);
    // Those that reach all the layers may have been meant for this one.
    const events = draft.scene.events?.filter((event) => 'click' in event || 'beat' in event);
    return withKeys(draft, { layers, events: unlessEmpty(events) });
}
