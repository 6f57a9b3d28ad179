// The groups of controls, the search through them, and the line of help for the one in hand.
import { byId, make } from '../dom';
import { icon } from '../icons';
import { usualValue, valueOf, withKeys, withParam } from '../model/draft';
import type { Editor } from '../model/editor';
import { groupsOf } from '../model/groups';
import { remembered } from '../model/storage';
import { effectNamed, type Effect, type Param } from '../model/table';
import { Control, rangeOf, type Adjustable } from './control';
import { timing } from './timing';

function adjustable(param: Param): Adjustable {
    return {
        ...param,
        read: (draft) => valueOf(draft, param),
        usual: (draft) => usualValue(draft, param),
        write: (draft, value) => withParam(draft, param, value),
    };
}

function sectionsOf(effect: Effect): [title: string, Adjustable[]][] {
    const [first, ...rest] = groupsOf(effect).map(([title, params]): [string, Adjustable[]] => [
        title,
        params.map(adjustable),
    ]);
    return [first, ['Timing', timing], ...rest];
}

function explain(title: string, doc: string, range = ''): void {
    byId('help').replaceChildren(make('b', {}, title), make('span', {}, range), make('p', {}, doc));
}

export function mountInspector(editor: Editor): void {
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
    const build = (effect: Effect): void => {
        for (const control of sections.flatMap(({ controls }) => controls)) control.destroy();
        sections = sectionsOf(effect).map(([title, specs]) => {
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
        explain('Help', 'Point at a control to read what it does.');
        filter();
    };
    search.oninput = filter;
    byId('reset-all').onclick = () => {
        search.focus();
        editor.edit(withKeys(editor.draft, { params: {} }));
    };

    let built: string | undefined;
    editor.follow((draft) => {
        if (built !== draft.scene.effect) build(effectNamed((built = draft.scene.effect)));
        for (const { details, controls } of sections) {
            for (const control of controls) control.show(draft);
            const count = details.querySelectorAll('.name > button:not([hidden])').length;
            details.querySelector('.count')!.textContent = count > 0 ? `${count} changed` : '';
        }
        byId<HTMLButtonElement>('reset-all').disabled = Object.keys(draft.scene.params).length === 0;
    });
}
