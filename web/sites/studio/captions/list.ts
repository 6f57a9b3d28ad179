// The cues beside the picture. The one that is open has fields for its words and times, and a button for each word.
import { byId, clock, iconButton, make, secondsIn } from '../dom';
import * as corrected from '../model/cues';
import { cuesIn, textOf, withCues } from '../model/cues';
import { inMilliseconds, spliced, type Cue } from '../model/draft';
import type { Editor } from '../model/editor';
import { complain } from '../notices';
import type { Preview } from '../stage/preview';

const newCue = 1.5; // seconds
const nudge = 0.1; // seconds

class CueList {
    readonly #list = byId('cues');
    readonly #text = make('textarea', { rows: 1, dir: 'auto', 'aria-label': 'The caption’s words' });
    readonly #times = ['start', 'end'].map((end) =>
        make('input', { type: 'text', 'aria-label': `The caption’s ${end}` }),
    );
    readonly #words = make('div', {
        class: 'spoken',
        role: 'group',
        'aria-label': 'Keywords, and when each word begins',
    });
    readonly #form: HTMLElement;
    readonly #rows = new WeakMap<Cue, HTMLElement>();
    #listed?: Cue[];
    #open = -1;
    /** As it was when typing began, so that a word which is deleted and typed again gets its time back. */
    #beforeTyping?: Cue;
    #current?: Element;
    /** The place in its text of the word whose press has just opened the cue. */
    #pressed?: [from: number, to: number];

    constructor(
        readonly editor: Editor,
        readonly preview: Preview,
    ) {
        const remove = iconButton('bin', 'Remove this caption', () => this.#remove());
        const times = make('div', { class: 'times' }, this.#times[0], 'to', this.#times[1], remove);
        const hint = make('p', { class: 'hint' }, 'Press a word to make it a keyword. Shift+Enter splits the line.');
        this.#form = make('li', { class: 'open' }, this.#text, times, this.#words, hint);
        this.#text.onfocus = () => (this.#beforeTyping = this.#cue);
        this.#text.oninput = () => {
            if (/[^\s\p{C}]/u.test(this.#text.value))
                this.#replace([corrected.retyped(this.#beforeTyping!, this.#text.value)], 'cue');
        };
        this.#text.onblur = () => {
            // It may be leaving the page, in the middle of a call of the followers.
            queueMicrotask(() => editor.endGesture());
            if (this.#cue) this.#text.value = textOf(this.#cue);
        };
        this.#text.onkeydown = (event) => this.#takeKey(event);
        this.#selectOnDoubleClick();
        for (const field of this.#times) field.onchange = () => this.#retime();
    }

    get #cues(): Cue[] {
        return cuesIn(this.editor.draft, this.editor.index) ?? [];
    }

    get #cue(): Cue {
        return this.#cues[this.#open];
    }

    /** Of the transcript's zero, in the scene. */
    get #at(): number {
        return this.editor.layer.at ?? 0;
    }

    show(): void {
        const cues = this.#cues;
        byId('cue-block').hidden = cues.length === 0;
        if (cues === this.#listed) return;
        this.#listed = cues;
        const rows = cues.map((cue, n) => (n === this.#open ? this.#form : this.#rowFor(cue)));
        // The form stays where it is, or it would lose the focus.
        for (const child of [...this.#list.children]) if (!rows.includes(child as HTMLElement)) child.remove();
        rows.forEach(
            (row, n) => this.#list.children[n] === row || this.#list.insertBefore(row, this.#list.children[n] ?? null),
        );
        if (this.#cue) this.#fillForm(this.#cue);
    }

    /** Marks the cue under the playhead, and keeps it in sight unless the user is at work in the list. */
    followPlayhead(): void {
        const time = this.preview.time - this.#at;
        const row = this.#list.children[this.#cues.findIndex(({ start, end }) => start <= time && time < end)];
        if (row === this.#current) return;
        this.#current?.removeAttribute('aria-current');
        (this.#current = row)?.setAttribute('aria-current', 'true');
        if (row instanceof HTMLElement && !this.#list.matches(':hover, :has(.open:focus-within)'))
            this.#list.scrollTop = row.offsetTop - this.#list.clientHeight / 3;
    }

    add(): void {
        const start = inMilliseconds(Math.max(this.preview.time - this.#at, 0));
        const cues = this.#cues;
        const free = cues.reduce((time, cue) => (cue.start <= time + nudge && cue.end > time ? cue.end : time), start);
        const next = cues.findIndex((cue) => cue.start > free);
        const cue = corrected.cueOf('New caption', free, Math.min(free + newCue, cues[next]?.start ?? Infinity));
        this.editor.edit(withCues(this.editor.draft, this.editor.index, [...cues, cue]));
        this.#openCue(this.#cues.indexOf(cue));
        this.#text.select();
    }

    shiftAll(by: number): void {
        const step = Math.max(by, -this.#cues[0].start);
        const cues = this.#cues.map((cue) => corrected.retimed(cue, cue.start + step, cue.end + step));
        this.editor.edit(withCues(this.editor.draft, this.editor.index, cues));
    }

    #rowFor(cue: Cue): HTMLElement {
        if (this.#rows.has(cue)) return this.#rows.get(cue)!;
        const words = cue.words.flatMap((word, n) => [
            corrected.spaceBefore(word, n),
            make(word.keyword ? 'mark' : 'span', { 'data-word': n }, word.text),
        ]);
        const button = make(
            'button',
            {},
            make('time', {}, clock(cue.start).slice(0, -1)),
            make('span', { dir: 'auto' }, ...words),
        );
        button.onclick = ({ target }) => {
            const n = Number((target as HTMLElement).dataset.word ?? 0);
            const end = textOf({ ...cue, words: cue.words.slice(0, n + 1) }).length;
            this.#openCue(this.#cues.indexOf(cue), n);
            this.#text.setSelectionRange(end, end);
            this.#pressed = [end - cue.words[n].text.length, end];
        };
        return this.#rows.set(cue, make('li', {}, button)).get(cue)!;
    }

    // The first press opens the cue, so the second lands on whatever has come in place of the word.
    #selectOnDoubleClick(): void {
        const screen = (event: MouseEvent): void => {
            if (event.detail <= 1) this.#pressed = undefined;
            if (!this.#pressed) return;
            event.preventDefault();
            event.stopPropagation();
            this.#text.setSelectionRange(...this.#pressed);
        };
        for (const type of ['mousedown', 'click'] as const) addEventListener(type, screen, { capture: true });
    }

    #openCue(n: number, word = 0): void {
        [this.#open, this.#listed] = [n, undefined];
        this.show();
        const { start, end } = this.#cue.words[word];
        this.preview.playing = false;
        this.preview.seek(this.#at + (start + end) / 2);
        this.#beforeTyping = this.#cue;
        this.#text.focus();
        this.#form.scrollIntoView({ block: 'nearest' });
    }

    #fillForm(cue: Cue): void {
        const isTyping = this.editor.inGesture && document.activeElement === this.#text;
        if (!isTyping) [this.#text.value, this.#beforeTyping] = [textOf(cue), cue];
        [this.#times[0].value, this.#times[1].value] = [clock(cue.start), clock(cue.end)];
        const focused = [...this.#words.querySelectorAll('button, input')].indexOf(document.activeElement!);
        this.#words.replaceChildren(...cue.words.map((_, n) => this.#chipFor(cue, n)));
        this.#words.querySelectorAll<HTMLElement>('button, input')[focused]?.focus();
    }

    #chipFor(cue: Cue, n: number): HTMLElement {
        const { text, start, end, keyword } = cue.words[n];
        const button = make('button', { 'aria-pressed': String(!!keyword), title: 'Keyword', dir: 'auto' }, text);
        button.onclick = () => {
            this.#replace([corrected.withKeyword(cue, n, !keyword)]);
            this.preview.seek(this.#at + (start + end) / 2);
        };
        const field = make('input', { type: 'text', value: clock(start), 'aria-label': `When “${text}” begins` });
        field.onchange = () => {
            const [time, [least, most]] = [secondsIn(field.value), corrected.roomFor(cue, n)];
            field.onchange = null;
            if (time >= least && time < most) return this.#replace([corrected.withWordAt(cue, n, time)]);
            complain(`“${text}”: “${field.value}” will not do; use a time from ${clock(least)} to ${clock(most)}.`);
            this.#fillForm(cue);
        };
        return make('span', {}, button, field);
    }

    #retime(): void {
        const [start, end] = this.#times.map(({ value }) => secondsIn(value));
        const cue = this.#cue;
        // A start that is moved past the end takes the whole cue with it.
        const isMoved = this.#times[1].value === clock(cue.end) && start >= cue.end;
        const last = isMoved ? start + cue.end - cue.start : end;
        if (last - start >= corrected.shortestCue && last <= 86400)
            return this.#replace([corrected.retimed(cue, start, last)]);
        complain('A caption needs a start, and a later end, such as 0:12.50.');
        this.#fillForm(cue);
    }

    #takeKey(event: KeyboardEvent): void {
        const joins = event.key === 'Backspace' && this.#text.selectionEnd === 0 && this.#open > 0;
        if ((event.key !== 'Enter' && !joins) || event.isComposing) return;
        event.preventDefault();
        this.editor.endGesture();
        if (joins) this.#join();
        else if (event.shiftKey) this.#split();
        else this.#close();
    }

    #close(): void {
        const row = this.#rowFor(this.#cue);
        [this.#open, this.#listed] = [-1, undefined];
        this.show();
        row.querySelector('button')!.focus();
    }

    #split(): void {
        this.#replace(corrected.split(this.#cue, this.#text.selectionStart || Infinity));
        if (this.#open + 1 < this.#cues.length) this.#openCue(this.#open + 1);
        this.#text.setSelectionRange(0, 0);
    }

    #join(): void {
        const { editor } = this;
        const [n, before] = [this.#open - 1, this.#cues[this.#open - 1]];
        editor.edit(
            withCues(editor.draft, editor.index, spliced(this.#cues, n, 2, corrected.joined(before, this.#cue))),
        );
        this.#openCue(n);
        this.#text.setSelectionRange(textOf(before).length + 1, textOf(before).length + 1);
    }

    #remove(): void {
        if (this.#cues.length === 1)
            return complain('This is the only caption. To be rid of it, remove its file from the list of files.');
        const cues = spliced(this.#cues, this.#open, 1);
        this.#open = -1;
        this.editor.edit(withCues(this.editor.draft, this.editor.index, cues));
    }

    #replace(cues: Cue[], gesture?: string): void {
        const { editor } = this;
        const draft = withCues(editor.draft, editor.index, spliced(this.#cues, this.#open, 1, ...cues));
        this.#open = cuesIn(draft, editor.index)!.indexOf(cues[0]);
        editor.edit(draft, gesture);
    }
}

export function mountCues(editor: Editor, preview: Preview): void {
    const list = new CueList(editor, preview);
    editor.follow(() => list.show());
    for (const type of ['time', 'change']) preview.addEventListener(type, () => list.followPlayhead());
    byId('add-cue').onclick = () => list.add();
    byId('cues-earlier').onclick = () => list.shiftAll(-nudge);
    byId('cues-later').onclick = () => list.shiftAll(nudge);
}
