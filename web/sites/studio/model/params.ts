// A layer's parameters and their keyframes. Times here are the scene's, in seconds of output.
import { hexOf } from '../colour';
import { captionParams } from '../engine/core';
import {
    defined,
    frameRate,
    inMilliseconds,
    isSame,
    isUpright,
    unlessEmpty,
    withLayer,
    type Curve,
    type Draft,
    type Keyframe,
    type Layer,
} from './draft';
import { filled } from './passages';
import { canonical, effectNamed, type Box, type Param, type Setting } from './table';

/** What a parameter is unless the user sets it. */
export function usualValue(draft: Draft, index: number, param: Param): Setting {
    const { effect, preset = '', captions } = draft.scene.layers[index];
    const [width, height] = draft.scene.size;
    const usual = { ...(captions && captionParams(width / height)), ...effectNamed(effect).preset_params[preset] };
    return param.name in usual ? canonical(param, usual[param.name]) : param.default;
}

export const canAnimate = ({ type }: Pick<Param, 'type'>): boolean => ['number', 'colour', 'box'].includes(type);

export function keyframesOf(draft: Draft, index: number, name: string): Keyframe[] | undefined {
    const curve = draft.scene.layers[index].animate?.[name];
    return Array.isArray(curve) ? curve : undefined;
}

// The browser's own animations know every CSS easing.
function eased(share: number, easing = 'linear'): number {
    const animation = new Animation(new KeyframeEffect(null, null, { duration: 1000, easing, fill: 'both' }));
    animation.currentTime = 1000 * share;
    return animation.effect!.getComputedTiming().progress ?? share;
}

function valueBetween(param: Param, keys: Keyframe[], time: number): Setting {
    const next = keys.findIndex(({ t }) => t > time);
    if (next <= 0) return canonical(param, keys.at(next)!.value);
    const [from, to] = [keys[next - 1], keys[next]];
    const share = eased((time - from.t) / (to.t - from.t), to.ease);
    const [a, b] = [from, to].map(({ value }) => canonical(param, value));
    const mixed = (one: number, other: number): number => +(one + (other - one) * share).toPrecision(4);
    if (share === 0) return a;
    if (param.type === 'box') return (a as Box).map((side, n) => mixed(side, (b as Box)[n])) as Box;
    if (param.type === 'number') return mixed(Number(a), Number(b));
    return hexOf(`color-mix(in srgb, ${a}, ${b} ${100 * Math.min(Math.max(share, 0), 1)}%)`);
}

export function valueOf(draft: Draft, index: number, param: Param, time = 0): Setting {
    const { params, portrait, at = 0 } = draft.scene.layers[index];
    const keys = keyframesOf(draft, index, param.name);
    if (keys) return valueBetween(param, filled(keys, draft.scene.fields), time - at);
    const own = (isUpright(draft) ? portrait?.[param.name] : undefined) ?? params[param.name];
    return own === undefined ? usualValue(draft, index, param) : canonical(param, filled(own, draft.scene.fields));
}

/** With no keys, the parameter is no longer animated. */
export function withCurve(draft: Draft, index: number, name: string, curve: Curve | undefined): Draft {
    const inOrder = Array.isArray(curve) ? unlessEmpty([...curve].sort((a, b) => a.t - b.t)) : curve;
    const animate = unlessEmpty(defined({ ...draft.scene.layers[index].animate, [name]: inOrder! }));
    return withLayer(draft, index, { animate });
}

/** A keyframe that was at the scene's end stays there when its length changes, unless it would pass the one before. */
export function withLastKeyframesMoved({ scene: before }: Draft, changed: Draft): Draft {
    let draft = changed;
    for (const [index, { animate = {}, at = 0 }] of changed.scene.layers.entries()) {
        const wasAtEnd = inMilliseconds((before.duration ?? NaN) - (before.layers[index].at ?? 0));
        const t = inMilliseconds((changed.scene.duration ?? NaN) - at);
        for (const [name, keys] of Object.entries(animate)) {
            if (Array.isArray(keys) && keys.at(-1)?.t === wasAtEnd && t > (keys.at(-2)?.t ?? 0))
                draft = withCurve(draft, index, name, [...keys.slice(0, -1), { ...keys.at(-1)!, t }]);
        }
    }
    return draft;
}

/** The one on the frame at this time. */
export function keyframeAt(draft: Draft, index: number, name: string, time: number): Keyframe | undefined {
    const since = Math.max(time - (draft.scene.layers[index].at ?? 0), 0);
    return keyframesOf(draft, index, name)?.find(({ t }) => Math.abs(t - since) < 0.5 / frameRate(draft.scene));
}

export function withKeyframe(draft: Draft, index: number, name: string, time: number, value: Setting): Draft {
    const there = keyframeAt(draft, index, name, time);
    const others = (keyframesOf(draft, index, name) ?? []).filter((key) => key !== there);
    const t = inMilliseconds(Math.max(time - (draft.scene.layers[index].at ?? 0), 0));
    return withCurve(draft, index, name, [...others, there ? { ...there, value } : { t, value, ease: 'ease-in-out' }]);
}

/** After the last one, the parameter keeps that key's value. */
export function withoutKeyframe(draft: Draft, index: number, name: string, key: Keyframe): Draft {
    const { params } = draft.scene.layers[index];
    const others = keyframesOf(draft, index, name)!.filter((other) => other !== key);
    const rest = withCurve(draft, index, name, others);
    return others.length > 0 ? rest : withLayer(rest, index, { params: { ...params, [name]: key.value } });
}

/** The parameter goes back to what that layer has for it, or with none to its usual value. */
export function withParamOf(draft: Draft, index: number, name: string, original: Layer | undefined): Draft {
    const layer = draft.scene.layers[index];
    const restored = <Key extends 'params' | 'portrait' | 'animate'>(key: Key): Layer[Key] =>
        defined({ ...layer[key], [name]: original?.[key]?.[name] }) as Layer[Key];
    const [portrait, animate] = [unlessEmpty(restored('portrait')), unlessEmpty(restored('animate'))];
    return withLayer(draft, index, { params: restored('params'), portrait, animate });
}

/** An animated parameter gets a keyframe at that time. An upright frame changes its own layout, where it has one. */
export function withParam(draft: Draft, index: number, param: Param, value: Setting, time = 0): Draft {
    const { name } = param;
    const { params, portrait } = draft.scene.layers[index];
    if (keyframesOf(draft, index, name) && value !== param.automatic)
        return withKeyframe(draft, index, name, time, value);
    const still = withCurve(draft, index, name, undefined);
    if (isUpright(draft) && portrait && name in portrait)
        return withLayer(still, index, { portrait: { ...portrait, [name]: value } });
    // A colour that was chosen stays chosen, even where it is the usual one, so that no preset changes it.
    const isChosen = param.type === 'colour' && value !== param.automatic;
    const own = !isChosen && isSame(value, usualValue(draft, index, param)) ? undefined : value;
    return withLayer(still, index, { params: defined({ ...params, [name]: own! }) });
}
