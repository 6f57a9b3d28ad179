// From a scene file that the engine has accepted to a draft. What a file's top level gives to its layers is written into
// each of them, as src/player/scene_layers.cpp does it, so that one can then be edited without touching another.
import {
    defined,
    effectsIn,
    firstDraft,
    freeName,
    only,
    unlessEmpty,
    withKeys,
    type Asset,
    type Curve,
    type Draft,
    type Keys,
    type Layer,
    type Params,
    type Passage,
    type SceneDocument,
    type SceneEvent,
} from './draft';
import { withoutStandIns } from './passages';
import { canonical, effects, isOn, isShared, paramNamed } from './table';

const sceneKeys = 'fields size fps background audio duration speed seed loop mute'.split(' ');
const otherKeys = ['version', '$schema', 'layers', 'set'];
const numberKeys = 'at in hold out duration speed seed t'.split(' ');

const inOneSpelling = (name: string): string => name.replaceAll('-', '_');

// A number or a flag may be written as text.
function typed<Part extends object>(part: Part): Part {
    const read = (key: string, value: unknown): unknown =>
        numberKeys.includes(key) ? Number(value) : ['loop', 'mute', 'literal'].includes(key) ? isOn(value) : value;
    return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, read(key, value)])) as Part;
}

function passageOf(given: unknown): Passage {
    if (typeof given === 'string') return { text: given };
    const passage = typed(given as Passage);
    const spans = passage.spans?.map((span) => (typeof span === 'string' ? { text: span } : span));
    return defined({ ...passage, spans });
}

function respelt<Member>(members: unknown, read: (name: string, member: Member) => Member): Record<string, Member> {
    const entries = Object.entries((members ?? {}) as Record<string, Member>);
    return Object.fromEntries(
        entries.map(([name, member]) => [inOneSpelling(name), read(inOneSpelling(name), member)]),
    );
}

function layerOf(given: SceneDocument, isTop: boolean): Layer {
    const own = effects.filter(({ name }) => name === given.effect);
    const setting = (name: string, value: Params[string]): Params[string] => {
        const param = paramNamed([...own, ...effects], name);
        return param && !String(value).includes('{') ? canonical(param, value) : value;
    };
    const curve = (name: string, keys: Curve): Curve =>
        Array.isArray(keys) ? keys.map((key) => ({ ...typed(key), value: setting(name, key.value) })) : keys;
    const text = [given.text ?? []].flat().map(passageOf);
    return defined({
        ...(typed(given) as unknown as Layer),
        // Under `layers`, an empty list shows nothing.
        text: text.length === 0 && given.text && !isTop ? [{ text: '' }] : text,
        tagline: given.tagline ? passageOf([given.tagline].flat()[0]) : undefined,
        captions: (given.captions as Layer['captions']) || undefined,
        params: respelt(given.params, setting),
        portrait: unlessEmpty(respelt(given.portrait, setting)),
        animate: unlessEmpty(respelt(given.animate, curve)),
        events: (given.events as SceneEvent[] | undefined)?.map(typed),
    });
}

const hasParam = (layer: Layer, name: string): boolean =>
    effectsIn(layer).some((effect) =>
        paramNamed(
            effects.filter((each) => each.name === effect),
            name,
        ),
    );

// Content at a top level that has no effect belongs to the first layer that has such content.
function handDown(top: SceneDocument, layers: SceneDocument[]): void {
    const firstWith = (key: string): SceneDocument | undefined => layers.find((layer) => key in layer);
    const withText = firstWith('text') ?? layers[0];
    const withLogo = firstWith('image') ?? withText;
    const heirs: [string, SceneDocument | undefined][] = [
        ['tagline', firstWith('tagline') ?? withLogo],
        ['image', withLogo],
        ['text preset out_effect', withText],
        ['captions keywords keyword_effect', firstWith('captions')],
    ];
    for (const [keys, heir] of heirs) {
        for (const key of keys.split(' ')) if (heir && key in top) heir[key] = top[key];
    }
}

function withDefaults(layer: Layer, top: Layer, speed: number): Layer {
    const isOpen = (name: string): boolean =>
        (top.effect ? isShared(name) : hasParam(layer, name)) && !(name in layer.params) && !layer.animate?.[name];
    const at = layer.at ?? 0;
    const delayed = (_: string, curve: Curve): Curve =>
        Array.isArray(curve) ? curve.map((key) => ({ ...key, t: Math.max(key.t - at, 0) })) : curve;
    const pointer = Array.isArray(top.pointer)
        ? top.pointer.map((point) => ({ ...point, t: Math.max(+point.t + ((top.at ?? 0) - at) * speed, 0) }))
        : top.pointer;
    const curves = top.effect ? {} : respelt(only(top.animate, isOpen), delayed);
    return defined({
        ...defined({ font: top.font, in: top.in, hold: top.hold, out: top.out, pointer }),
        ...layer,
        params: { ...only(top.params, isOpen), ...layer.params },
        portrait: unlessEmpty({ ...only(top.portrait, isOpen), ...layer.portrait }),
        animate: unlessEmpty({ ...curves, ...layer.animate }),
    });
}

function withSet(layer: Layer, set: SceneDocument = {}): Layer {
    const own = Object.entries(set).flatMap(([dotted, value]) => {
        const [name, owner = layer.name] = dotted.split('.').reverse();
        return owner === layer.name && hasParam(layer, inOneSpelling(name)) ? [[name, value]] : [];
    });
    const { params } = layerOf({ effect: layer.effect, params: Object.fromEntries(own) }, false);
    const isLeft = (name: string): boolean => !(name in params);
    return defined({
        ...layer,
        params: { ...layer.params, ...params },
        portrait: unlessEmpty(only(layer.portrait, isLeft)),
        animate: unlessEmpty(only(layer.animate, isLeft)),
    });
}

/** The document calls its files by these assets' names. */
export function draftOf(document: SceneDocument, files: Asset[] = []): Draft {
    const keys = typed(only(document, (key) => sceneKeys.includes(key))) as Partial<Keys>;
    const { speed = 1, seed = 1 } = keys;
    const above = ((document.layers ?? []) as SceneDocument[]).map((layer) => ({ effect: document.effect, ...layer }));
    if (!document.effect) handDown(document, above);
    const top = layerOf(
        only(document, (key) => !sceneKeys.includes(key) && !otherKeys.includes(key)),
        true,
    );
    let layers = above.map((layer) => withDefaults(layerOf(layer, false), top, speed));
    if (top.effect && layers.length > 0) {
        // A layer's usual seed depends on its place in the list, which the top level now joins.
        const seeded = layers.map((layer, n) => ({ seed: (seed + 1 + n) % 2 ** 32, ...layer }));
        layers = [defined({ ...top, seed, events: undefined }), ...seeded];
    }
    const isLayered = layers.length > 0 || undefined;
    const fields = keys.fields && Object.fromEntries(Object.entries(keys.fields).map(([name, is]) => [name, `${is}`]));
    const scene = {
        ...keys,
        fields,
        size: String(keys.size ?? firstDraft.scene.size)
            .split(/[x,]/i)
            .map(Number) as [number, number],
        events: isLayered && top.events?.map((event) => ({ ...event, t: event.t + (top.at ?? 0) * speed })),
        layers: (isLayered ? layers : [top]).map((layer) =>
            withoutStandIns(withSet(layer, document.set as SceneDocument), fields),
        ),
    };
    return withKeys({ scene, files, notes: {} }, {}, { isLayered });
}

/** A draft as the first release kept it: one layer, and a file for each of four keys that its scene then lacks. */
interface FirstDraft {
    scene: SceneDocument;
    files: Record<string, Asset>;
}

/** Gives one of today's form as it is. */
export function upToDate(kept: Draft | FirstDraft): Draft {
    if (Array.isArray(kept.files)) return kept as Draft;
    const document = { ...kept.scene } as SceneDocument;
    const files: Asset[] = [];
    for (const [key, asset] of Object.entries(kept.files)) {
        const name = freeName(
            asset.name,
            files.map((other) => other.name),
        );
        files.push(defined({ ...asset, name, isMade: name !== asset.name || undefined }));
        document[key] = name;
    }
    const draft = draftOf(document, files);
    // Recording always set the length there, and Auto took it away again.
    return Array.isArray(document.pointer) ? withKeys(draft, {}, { isLengthOfTake: true }) : draft;
}
