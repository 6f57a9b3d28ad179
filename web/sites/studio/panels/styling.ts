// The bar that styles the words which are selected in a passage.
import type { Span } from 'wordmatter';

import { hexOf } from '../colour';
import { byId, clamp } from '../dom';
import type { Draft, Passage } from '../model/draft';
import type { Editor } from '../model/editor';
import { valueOf } from '../model/params';
import { styleAt, styled, type Style } from '../model/passages';
import { effectNamed, paramNamed } from '../model/table';
import { fontChoices, showFont } from './fonts';

export interface StyledField {
    read(): Passage;
    write(passage: Passage): Draft;
}

const sizeStep = 1.25;
const sizes = [0.25, 4] as const;
const [regular, bold] = [400, 800];
const plain: Style = { font: undefined, weight: undefined, italic: undefined, size: undefined, ink: undefined };

/** Gives a function that makes the bar appear beneath a field when some of its words are selected. */
export function mountStyling(editor: Editor): (input: HTMLTextAreaElement, field: StyledField) => void {
    const bar = byId('styling');
    const [ink, font] = [byId<HTMLInputElement>('style-ink'), byId<HTMLSelectElement>('style-font')];
    let target: { input: HTMLTextAreaElement; field: StyledField; range: number[] } | undefined;
    fontChoices(font);

    const current = (): Style => styleAt(target!.field.read(), target!.range[0], editor.draft.scene.fields);
    const usual = (name: string): unknown =>
        valueOf(editor.draft, editor.index, paramNamed([effectNamed(editor.layer.effect)], name)!);
    const isBold = (weight: Span['weight']): boolean => {
        const named = /bold|black/i.test(editor.layer.font ?? '') ? bold : editor.layer.font ? regular : undefined;
        return (weight || Number(usual('weight')) || named || effectNamed(editor.layer.effect).font_weight) >= 600;
    };
    const show = (): void => {
        bar.hidden = !target;
        if (!target) return;
        const style = current();
        if (bar.previousElementSibling !== target.input.parentElement) target.input.parentElement!.after(bar);
        byId('style-bold').setAttribute('aria-pressed', String(isBold(style.weight)));
        byId('style-italic').setAttribute('aria-pressed', String(!!style.italic));
        ink.value = hexOf(style.ink ?? String(usual('ink')));
        showFont(font, style.font, 'The same font');
    };
    const change = (style: Style, gesture?: string): void => {
        const { field, range } = target!;
        editor.edit(field.write(styled(field.read(), range, style, editor.draft.scene.fields)), gesture);
    };
    const resize = (by: number) => (): void => {
        const size = +clamp((current().size ?? 1) * by, ...sizes).toFixed(2);
        change({ size: Math.abs(size - 1) < 0.03 ? undefined : size });
    };
    byId('style-bold').onclick = () => {
        const wanted = !isBold(current().weight);
        change({ weight: wanted === isBold(undefined) ? undefined : wanted ? bold : regular });
    };
    byId('style-italic').onclick = () => change({ italic: !current().italic || undefined });
    byId('style-smaller').onclick = resize(1 / sizeStep);
    byId('style-larger').onclick = resize(sizeStep);
    byId('style-plain').onclick = () => change(plain);
    ink.oninput = () => change({ ink: ink.value }, 'ink');
    ink.onchange = () => editor.endGesture();
    font.onchange = () => change({ font: font.value || undefined });
    // A button that took the focus would hide the selection.
    bar.onmousedown = (event) => !(event.target as Element).closest('button');

    const close = (): void => {
        target = undefined;
        show();
    };
    // Not on a press or on the focus, since what lies beneath the bar would then move from under the pointer.
    for (const type of ['click', 'keyup']) {
        addEventListener(type, (event) => {
            const isInside = [bar, target?.input].some((part) => part?.contains(event.target as Node));
            if (!isInside && document.activeElement !== target?.input) close();
        });
    }
    editor.follow(() => (target?.input.isConnected ? show() : close()));

    return (input, field) => {
        // Words that are all selected are about to be typed over.
        const look = (): void => {
            const range = [input.selectionStart, input.selectionEnd];
            const isPart = range[1] > range[0] && range[1] - range[0] < input.value.length;
            target = isPart ? { input, field, range } : undefined;
            show();
        };
        for (const type of ['select', 'keyup', 'click', 'input']) input.addEventListener(type, look);
    };
}
