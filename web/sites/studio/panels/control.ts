// One row of the inspector: a name, Tweakpane's controls for the value, its unit, and buttons that reset and animate it.
import { Pane, type BindingParams } from 'tweakpane';

import { hexOf } from '../colour';
import { iconButton, make, titled } from '../dom';
import { isSame, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { scaleFor } from '../model/scale';
import type { Box, Param, Setting } from '../model/table';
import { complain } from '../notices';

export interface Adjustable extends Omit<Param, 'group'> {
    /** What the slider covers, where that is less than can be typed. Null is no slider. */
    reach?: [min: number, max: number] | null;
    read(draft: Draft): Setting;
    write(draft: Draft, value: Setting): Draft;
    /** Whether there is something for `reset` to take away. */
    isSet(draft: Draft): boolean;
    reset(draft: Draft): Draft;
    /** For one that can have keyframes. */
    keyframe?: {
        /** Whether it has none, some, or one under the playhead. */
        state(draft: Draft): 'none' | 'some' | 'here';
        toggle(draft: Draft): Draft;
    };
}

const boxParts = ['X', 'Y', 'W', 'H'];

export function rangeOf({ min, max, unit, automatic }: Adjustable): string {
    if (min === undefined || max === undefined) return automatic ? `or ${automatic}` : '';
    const [least, most] = [min, max].map((end) => end.toLocaleString('en', { maximumFractionDigits: 6 }));
    return `${least} to ${most}${unit ? ` ${unit}` : ''}${automatic ? `, or ${automatic}` : ''}`;
}

// "25,000" is as the help writes it, and "1,5" as much of the world does.
function numberIn(typed: string, unit = ''): number {
    const digits = (unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed).trim().replace('−', '-');
    const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+$/.test(digits);
    return digits ? Number(isGrouped ? digits.replaceAll(',', '') : digits.replace(',', '.')) : NaN;
}

export class Control {
    readonly element: HTMLElement;
    readonly #editor: Editor;
    readonly #reset: HTMLButtonElement;
    readonly #keyframe?: HTMLButtonElement;
    readonly #panes: Pane[] = [];
    readonly #showers: ((value: Setting) => void)[] = [];
    #shown?: Setting;
    #isShowing = false;

    constructor(
        readonly spec: Adjustable,
        editor: Editor,
    ) {
        this.#editor = editor;
        this.#reset = iconButton('reset', `Reset ${spec.label}`, () => {
            this.element.querySelector<HTMLElement>('input, select')!.focus();
            editor.edit(spec.reset(editor.draft));
        });
        const help = make('span', { id: `help-${spec.name}`, hidden: true }, `${spec.doc} ${rangeOf(spec)}`);
        const name = make('span', { class: 'name' }, make('span', {}, spec.label), this.#reset);
        this.#reset.classList.add('reset');
        if (spec.keyframe) {
            const toggle = (): void => editor.edit(spec.keyframe!.toggle(editor.draft));
            this.#keyframe = name.appendChild(iconButton('keyframe', `Keyframe for ${spec.label}`, toggle));
            this.#keyframe.classList.add('keyer');
        }
        this.element = make('div', { class: `control is-${spec.type}`, 'data-name': spec.name }, name, help);

        if (spec.type === 'flag') this.#bind('widget', false, {}, Boolean, (on) => this.#set(on));
        else if (spec.type === 'choice') this.#addList();
        else if (spec.type === 'box') this.#addBox();
        else if (spec.type === 'colour') this.#addColour();
        else if (spec.type === 'text') this.#addField((typed) => typed);
        else this.#addNumber();
    }

    show(draft: Draft): void {
        const value = this.spec.read(draft);
        const state = this.spec.keyframe?.state(draft);
        this.#reset.hidden = !this.spec.isSet(draft);
        this.#keyframe?.setAttribute('aria-pressed', String(state === 'here'));
        this.element.classList.toggle('animated', !!state && state !== 'none');
        if (isSame(value, this.#shown)) return;
        this.#shown = value;
        this.element.classList.toggle('automatic', value === this.spec.automatic);
        this.#isShowing = true;
        for (const shower of this.#showers) shower(value);
        this.#isShowing = false;
    }

    destroy(): void {
        for (const pane of this.#panes) pane.dispose();
    }

    #set(value: Setting, isLast = true): void {
        this.#editor.edit(this.spec.write(this.#editor.draft, value), this.spec.name);
        if (isLast) this.#editor.endGesture();
    }

    // After typing, the field shows what the scene holds, whether or not that changed.
    #showAgain(): void {
        this.#shown = undefined;
        this.show(this.#editor.draft);
    }

    // Tweakpane names nothing for a screen reader, so that is added here.
    #bind<Held>(
        kind: string,
        first: Held,
        options: BindingParams,
        held: (value: Setting, now: Held) => Held,
        act: (value: Held, isLast: boolean) => void,
        label = this.spec.label,
    ): HTMLElement {
        const container = this.element.appendChild(make('div', { class: kind }));
        const holder = { value: first };
        const pane = new Pane({ container });
        pane.addBinding(holder, 'value', { ...options, label: undefined }).on(
            'change',
            ({ value, last }) => this.#isShowing || act(value, last),
        );
        this.#panes.push(pane);
        this.#showers.push((value) => {
            holder.value = held(value, holder.value);
            pane.refresh();
        });
        for (const part of container.querySelectorAll('input, select, button, [tabindex]')) {
            part.setAttribute('aria-label', label);
            part.setAttribute('aria-describedby', `help-${this.spec.name}`);
            if (part.matches('div')) part.setAttribute('role', 'application');
            if (part.matches('[type=text]')) part.setAttribute('spellcheck', 'false');
        }
        return container;
    }

    #addField(parse: (typed: string) => Setting | undefined): HTMLElement {
        const { automatic, label, type } = this.spec;
        const spelt = (value: Setting): string => (value === automatic ? titled(automatic) : String(value));
        return this.#bind('field', '', { view: 'text' }, spelt, (typed) => {
            const word = typed.trim().toLowerCase();
            const value = automatic && (word === automatic || (!word && type !== 'text')) ? automatic : parse(typed);
            const use = type === 'colour' ? 'a colour such as #ff5a2c' : rangeOf(this.spec);
            if (value === undefined) complain(`${label}: “${typed}” will not do; use ${use}.`);
            else this.#set(value);
            queueMicrotask(() => this.#showAgain());
        });
    }

    #addNumber(): void {
        const { spec } = this;
        const [min, max, whole] = [spec.min!, spec.max!, spec.type === 'integer'];
        const field = this.#addField((typed) => {
            const number = numberIn(typed.trim(), spec.unit);
            return number >= min && number <= max && (!whole || Number.isInteger(number)) ? number : undefined;
        });
        if (spec.unit) field.append(make('span', { class: 'unit' }, spec.unit));
        if (spec.reach === null) return;

        const [least, most] = spec.reach ?? [min, max];
        const scale = scaleFor(least, most, typeof spec.default === 'number' ? spec.default : undefined, whole);
        // A position that already gives the value stays, or a key could never leave a whole number.
        const position = (value: Setting, now: number): number =>
            typeof value !== 'number' ? 0 : scale.valueAt(now) === value ? now : scale.positionOf(value);
        const options = { min: 0, max: 1, keyScale: 0.01 };
        const slider = this.#bind('slider', 0, options, position, (at, isLast) => this.#set(scale.valueAt(at), isLast));
        const track = slider.querySelector('[tabindex]')!;
        const aria = { role: 'slider', 'aria-valuemin': min, 'aria-valuemax': max };
        for (const [name, value] of Object.entries(aria)) track.setAttribute(name, String(value));
        this.#showers.push((value) => {
            track.setAttribute('aria-valuenow', String(typeof value === 'number' ? value : min));
            track.setAttribute(
                'aria-valuetext',
                typeof value === 'number' ? `${value} ${spec.unit ?? ''}` : `${value}`,
            );
        });
    }

    #addColour(): void {
        const hex = (value: Setting): string => (value === this.spec.automatic ? '#808080' : hexOf(String(value)));
        this.#bind(
            'swatch',
            '#000000',
            {},
            hex,
            (colour, isLast) => this.#set(colour, isLast),
            `Pick ${this.spec.label}`,
        );
        this.#addField((typed) => [typed.trim(), `#${typed.trim()}`].find((colour) => CSS.supports('color', colour)));
    }

    #addList(): void {
        const { automatic, choices } = this.spec;
        const options = [...(automatic ? [automatic] : []), ...choices!].map((value) => ({
            text: titled(value),
            value,
        }));
        this.#bind('widget', options[0].value, { options }, String, (choice) => this.#set(choice));
    }

    #addBox(): void {
        boxParts.forEach((part, n) => {
            const percent = (box: Setting): string => String(+(100 * (box as Box)[n]).toFixed(1));
            const change = (typed: string): void => {
                const box = [...(this.spec.read(this.#editor.draft) as Box)] as Box;
                box[n] = +(numberIn(typed.trim(), '%') / 100).toFixed(5);
                const fits = box[n] >= 0 && box[2] * box[3] > 0 && Math.max(box[0] + box[2], box[1] + box[3]) < 1.00001;
                if (fits) this.#set(box);
                else complain(`${part}: “${typed}” will not do; use percentages that keep the box in the frame.`);
                queueMicrotask(() => this.#showAgain());
            };
            const field = this.#bind('field', '', { view: 'text' }, percent, change, `${this.spec.label} ${part}`);
            field.prepend(make('span', { class: 'unit' }, part));
        });
    }
}
