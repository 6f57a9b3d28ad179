// Putting a file into a draft, and taking one out.
import { copyOf } from '../../../player/scene_parts';
import {
    defined,
    fellowsOf,
    fileKeys,
    fileNamed,
    firstDraft,
    footageOf,
    freeName,
    isTransparent,
    isVideoName,
    spliced,
    withKeys,
    withLayer,
    type Asset,
    type Draft,
    type FileKey,
    type Keys,
} from './draft';
import { withEveryPassageCued } from './gesture';
import { logoInCorner, withCaptions, withOwnLength } from './looks';
import { withoutStandIns } from './passages';

/** Each place that names the one file then names the other. */
export function withFileReplaced(draft: Draft, old: Asset, given: Asset): Draft {
    const others = draft.files.filter((asset) => asset.name !== old.name);
    const asset = named(given, others);
    const renamed = (key: string, value: unknown): unknown =>
        value === old.name && [...fileKeys, 'picture', 'footage', 'opaque'].includes(key) ? asset.name : undefined;
    const { awaits = [], ...notes } = copyOf(draft.notes, renamed);
    const scene = asset.name === old.name ? draft.scene : copyOf(draft.scene, renamed);
    const taken = asset.video && Object.fromEntries(awaits.map((key) => [key, asset.video![key]]));
    return withKeys(
        { scene, files: [...others, asset], notes },
        { ...taken },
        taken ? {} : { awaits: draft.notes.awaits },
    );
}

// Two different files may come with one name, and a scene tells its files apart by nothing else.
function named(asset: Asset, others: Asset[]): Asset {
    const name = freeName(
        asset.name,
        others.filter(({ id }) => id !== asset.id).map((other) => other.name),
    );
    return name === asset.name ? asset : { ...asset, name, isMade: !asset.video };
}

/** The background that is left is remembered, so that going back to its kind brings it back. */
export function withBackground(draft: Draft, background: string | undefined): Draft {
    const left = draft.scene.background;
    const notes = {
        ...(!isTransparent(draft) && { opaque: left }),
        ...(fileNamed(draft, left) && { [isVideoName(left!) ? 'footage' : 'picture']: left }),
    };
    return withKeys(draft, { background }, notes);
}

// The scene takes the video's size, rate and length, and titles keep their own.
function withFootage(draft: Draft, { name, video }: Asset): Draft {
    const { layers, duration, fields } = draft.scene;
    const keys: Partial<Keys> = {
        layers: footageOf(draft) ? layers : layers.map((layer) => withOwnLength(layer, duration, fields)),
        // An encoder needs even sides.
        size: video!.size.map((side) => side + (side % 2)) as [number, number],
        fps: video!.fps,
        duration: undefined,
    };
    return withKeys(withBackground(draft, name), keys, { isLengthOfTake: undefined });
}

/** A logo goes to the chosen layer. A font goes to every layer that had that layer's font. */
export function withFile(draft: Draft, index: number, key: FileKey, given: Asset): Draft {
    const { layers, fields } = draft.scene;
    const layer = layers[index];
    const place = { ...draft.scene, ...layer }[key];
    const old = fileNamed(draft, place);
    if (old?.id === given.id) return draft;
    // A new version of the file that has this very place keeps its name.
    if (old?.name === given.name && !given.video) return withFileReplaced(draft, old, given);
    const others = draft.files.filter(({ name }) => !given.video || name !== given.name);
    const asset = named(given, others);
    const { name } = asset;
    const holding = { ...draft, files: [...others.filter((other) => other.name !== name), asset] };
    switch (key) {
        case 'audio':
            return withKeys(holding, { audio: name });
        case 'background':
            return asset.video ? withFootage(holding, asset) : withBackground(holding, name);
        case 'captions':
            return withCaptions(holding, name, index);
        case 'font':
            return withKeys(holding, {
                layers: layers.map((each) => (each.font === layer.font ? { ...each, font: name } : each)),
            });
        case 'image': {
            const isBeside = layer.captions || (!layer.image && fellowsOf(draft, index).length > 0);
            const under = layer.captions ? index : Math.max(index, ...fellowsOf(draft, index)) + 1;
            if (isBeside) return withKeys(holding, { layers: spliced(layers, under, 0, logoInCorner(name)) });
            return withEveryPassageCued(
                withLayer(holding, index, withoutStandIns({ ...layer, image: name }, fields)),
                index,
            );
        }
    }
}

export function withoutFile(draft: Draft, { name }: Asset): Draft {
    const isIt = (key: string, value: unknown): boolean => value === name && fileKeys.includes(key as FileKey);
    const without = <Value>(value: Value): Value =>
        JSON.parse(JSON.stringify(value, (key, member) => (isIt(key, member) ? undefined : member)));
    const layers = draft.scene.layers
        .filter(({ captions }) => captions !== name)
        .map((layer) => without({ ...layer, text: layer.text.filter(({ image }) => image !== name) }));
    const keys = { ...draft.scene, layers: layers.length > 0 ? layers : firstDraft.scene.layers };
    const notes = Object.fromEntries(Object.entries(draft.notes).filter(([, value]) => value !== name));
    const rest = withKeys({ ...draft, scene: defined(without(keys)), notes }, {});
    return layers.reduce((cued, _, index) => withEveryPassageCued(cued, index), rest);
}
