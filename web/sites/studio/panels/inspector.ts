// The groups of controls, the search through them, and the line of help for the one in hand.
import { byId, make } from '../dom';
import { icon } from '../icons';
import { footageOf, isSame, type Draft, type Params } from '../model/draft';
import type { Editor } from '../model/editor';
import { groupsOf } from '../model/groups';
import { originalOf } from '../model/looks';
import {
    canAnimate,
    keyframeAt,
    keyframesOf,
    valueOf,
    withKeyframe,
    withoutKeyframe,
    withParam,
    withParamOf,
} from '../model/params';
import { titleOf } from '../model/passages';
import { remembered } from '../model/storage';
import { effectNamed, type Param } from '../model/table';
import { complain } from '../notices';
import type { Preview } from '../stage/preview';
import { Control, rangeOf, type Adjustable } from './control';
import { sceneControls } from './timing';

function keyframeFor(editor: Editor, preview: Preview, param: Param): Adjustable['keyframe'] {
    const { name } = param;
    return {
        state: (draft) =>
            keyframeAt(draft, editor.index, name, preview.time)
                ? 'here'
                : keyframesOf(draft, editor.index, name)
                  ? 'some'
                  : 'none',
        toggle(draft) {
            preview.playing = false;
            const [{ index }, { time }] = [editor, preview];
            const [there, value] = [keyframeAt(draft, index, name, time), valueOf(draft, index, param, time)];
            if (there) return withoutKeyframe(draft, index, name, there);
            if (value !== param.automatic) return withKeyframe(draft, index, name, time, value);
            complain(`${param.label}: give it a value first, and then add the keyframe.`);
            return draft;
        },
    };
}

function adjustable(editor: Editor, preview: Preview, param: Param): Adjustable {
    const { name } = param;
    const original = (draft: Draft): ReturnType<typeof originalOf> => originalOf(draft, editor.index);
    return {
        ...param,
        read: (draft) => valueOf(draft, editor.index, param, preview.time),
        write(draft, value) {
            // Or a drag would leave a keyframe on every frame.
            if (keyframesOf(draft, editor.index, name)) preview.playing = false;
            return withParam(draft, editor.index, param, value, preview.time);
        },
        isSet: (draft) =>
            (['params', 'portrait', 'animate'] as const).some(
                (key) => !isSame(editor.layer[key]?.[name], original(draft)?.[key]?.[name]),
            ),
        reset: (draft) => withParamOf(draft, editor.index, name, original(draft)),
        keyframe: canAnimate(param) ? keyframeFor(editor, preview, param) : undefined,
    };
}

const isAmongOthers = ({ draft, layer }: Editor): boolean =>
    draft.scene.layers.length > 1 || !!footageOf(draft) || !!(layer.at || layer.captions || layer.blend);

const templateParams = ({ draft, index }: Editor): Params | undefined => originalOf(draft, index)?.params;

function sectionsOf(editor: Editor, preview: Preview): [title: string, Adjustable[]][] {
    const keys = sceneControls(editor, isAmongOthers(editor));
    const [first, ...rest] = groupsOf(
        effectNamed(editor.layer.effect),
        !!editor.layer.captions,
        templateParams(editor),
    ).map(([title, params]): [string, Adjustable[]] => [
        title,
        [...params.map((param) => adjustable(editor, preview, param)), ...(keys[title] ?? [])],
    ]);
    return [first, ['Timing', keys.Timing], ...rest];
}

function explain(title: string, doc: string, range = ''): void {
    byId('help').replaceChildren(make('b', {}, title), make('span', {}, range), make('p', {}, doc));
}

export function mountInspector(editor: Editor, preview: Preview): void {
    const search = byId<HTMLInputElement>('search');
    const opened = remembered('groups', ['Essentials', 'Timing']);
    let sections: { title: string; details: HTMLDetailsElement; controls: Control[] }[] = [];

    const filter = (): void => {
        const wanted = search.value.trim().toLowerCase();
        for (const { title, details, controls } of sections) {
            for (const { element, spec } of controls) {
                element.hidden = !`${spec.label} ${spec.name} ${spec.doc}`.toLowerCase().includes(wanted);
            }
            details.hidden = controls.every(({ element }) => element.hidden);
            details.open = wanted !== '' || opened.value.includes(title);
        }
        byId('none-found').hidden = sections.some(({ details }) => !details.hidden);
    };
    const build = (): void => {
        for (const control of sections.flatMap(({ controls }) => controls)) control.destroy();
        sections = sectionsOf(editor, preview).map(([title, specs]) => {
            const controls = specs.map((spec) => new Control(spec, editor));
            for (const { element, spec } of controls) {
                for (const type of ['pointerenter', 'focusin']) {
                    element.addEventListener(type, () => explain(spec.label, spec.doc, spec.max ? rangeOf(spec) : ''));
                }
            }
            const summary = make('summary', {}, icon('chevron'), title, make('span', { class: 'count' }));
            const details = make('details', {}, summary, ...controls.map(({ element }) => element));
            summary.onclick = () => {
                opened.value = [...opened.value.filter((other) => other !== title), ...(details.open ? [] : [title])];
            };
            return { title, details, controls };
        });
        byId('groups').replaceChildren(...sections.map(({ details }) => details));
        explain('Help', 'Point at a control to read what it does. Its diamond animates it.');
        filter();
    };
    search.oninput = filter;
    byId('reset-all').onclick = () => {
        search.focus();
        const { params = {}, portrait, animate } = originalOf(editor.draft, editor.index) ?? {};
        editor.editLayer({ params, portrait, animate });
    };

    let built: string | undefined;
    editor.follow((draft) => {
        const { layer, index } = editor;
        const kind = [layer.effect, !!layer.captions, isAmongOthers(editor), Object.keys(templateParams(editor) ?? {})];
        if (built !== (built = String(kind))) build();
        for (const { details, controls } of sections) {
            for (const control of controls) control.show(draft);
            const count = controls.filter(({ spec }) => 'group' in spec && spec.isSet(draft)).length;
            details.querySelector('.count')!.textContent = count > 0 ? `${count} changed` : '';
        }
        byId<HTMLButtonElement>('reset-all').disabled = !byId('groups').querySelector('.count:not(:empty)');
        byId('inspected').textContent = draft.scene.layers.length > 1 ? titleOf(layer, index) : '';
    });
    // An animated value follows the playhead.
    const showAnimated = (): void => {
        const animated = editor.layer.animate ?? {};
        const controls = sections.flatMap((section) => section.controls).filter(({ spec }) => spec.name in animated);
        for (const control of controls) control.show(editor.draft);
    };
    for (const type of ['time', 'change']) preview.addEventListener(type, showAnimated);
}
