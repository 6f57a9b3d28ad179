// The sheet on which a visitor writes their own words, and gets a link that holds them.
import { find, fromMarkup, icon, make } from './dom';
import { recall, remember } from './storage';
import { excessIn, fragmentFor, linesOf, type Field, type Fields, type Words } from './words';

const sheet = `
    <dialog class="editor" aria-labelledby="editor-title">
        <form novalidate>
            <header>
                <h2 id="editor-title">Your words</h2>
                <button type="button" class="button round bare" name="close" aria-label="Close">
                    ${icon('close')}
                </button>
            </header>
            <div class="fields"></div>
            <div class="actions">
                <button class="button solid">Play them ${icon('onward')}</button>
                <button type="button" class="button bare" name="restore">Bring back the original</button>
            </div>
            <footer class="field">
                <label for="link">A link that holds them</label>
                <div class="link">
                    <input id="link" readonly placeholder="Appears as you write" aria-describedby="link-note" />
                    <button type="button" class="button" name="copy">Copy</button>
                </div>
                <p id="link-note" role="status"></p>
            </footer>
        </form>
    </dialog>`;
const typingPause = 500; // milliseconds
const aboutLinks = 'The words are in the link itself. Nothing is uploaded.';

/** The control for one field, with its label and a note that turns into its error. */
class Entry {
    readonly node: HTMLElement;
    readonly control: HTMLInputElement | HTMLTextAreaElement;
    readonly #field: Field;
    readonly #note: HTMLElement;

    constructor(name: string, field: Field, example: string[]) {
        const id = `field-${name}`;
        const shared = { id, dir: 'auto', placeholder: example.join('\n') };
        this.#field = field;
        this.#note = make('p', { id: `${id}-note`, ariaLive: 'polite' });
        this.control =
            field.mostLines > 1
                ? make('textarea', { ...shared, rows: Math.max(example.length, 2) })
                : make('input', { ...shared, autocomplete: 'off' });
        this.control.setAttribute('aria-describedby', this.#note.id);
        const label = make('label', { htmlFor: id }, field.label);
        this.node = make('div', { className: 'field' }, label, this.control, this.#note);
    }

    get lines(): string[] {
        return linesOf(this.control.value);
    }

    /** Says whether all is well. */
    check(fault = excessIn(this.lines, this.#field)): boolean {
        const note = fault || this.#field.help;
        if (this.#note.textContent !== note) this.#note.textContent = note;
        this.control.ariaInvalid = String(fault !== '');
        return !fault;
    }
}

export interface Reactions {
    /** The visitor has paused in their writing. */
    draft(words: Words): void;
    /** They have finished. The address is the page's, with their words if they have any. */
    choose(address: string): void;
    /** They have closed the sheet on words that do not fit, which stay in its fields. */
    putAside(): void;
}

// What has been typed and not yet played is kept for this tab, under the address at which it was typed.
const draftKey = (): string => `draft ${location.pathname}${location.hash}`;

export class Editor {
    readonly #dialog = fromMarkup<HTMLDialogElement>(sheet);
    readonly #link = find<HTMLInputElement>('#link', this.#dialog);
    readonly #linkNote = find('#link-note', this.#dialog);
    readonly #entries: Record<string, Entry> = {};
    readonly #react: Reactions;
    #edits = 0;
    #typing?: number;
    #isEdited = false; // since the fields last matched the page's address

    constructor(fields: Fields, examples: Words, react: Reactions) {
        this.#react = react;
        for (const [name, field] of Object.entries(fields)) {
            this.#entries[name] = new Entry(name, field, examples[name]);
            find('.fields', this.#dialog).append(this.#entries[name].node);
        }
        this.#entries.text.control.autofocus = true;

        const dialog = document.body.appendChild(this.#dialog);
        dialog.addEventListener('input', () => this.#edited());
        dialog.addEventListener('close', () => this.#closed());
        dialog.addEventListener('submit', (event) => {
            event.preventDefault();
            void this.#play();
        });
        // Only the backdrop counts as the dialog itself, since the form fills it.
        dialog.addEventListener('pointerdown', ({ target }) => target === dialog && dialog.close());
        this.#link.addEventListener('focus', () => this.#link.select());
        this.#button('close').addEventListener('click', () => dialog.close());
        this.#button('copy').addEventListener('click', () => this.#copy());
        this.#button('restore').addEventListener('click', () => this.#leaveFor(this.#addressWith('')));
    }

    open(): void {
        this.#dialog.showModal();
    }

    /** Null stands for the piece's own words, which leave the fields empty. An unfinished draft comes back instead. */
    fill(words: Words | null): void {
        const kept = recall('sessionStorage', draftKey());
        const draft = new URLSearchParams(kept ?? '');
        for (const [name, { control }] of Object.entries(this.#entries)) {
            control.value = draft.get(name) ?? words?.[name].join('\n') ?? '';
        }
        this.#button('restore').hidden = !words && !kept;
        this.#isEdited = false;
        if (!kept) return void this.#refreshLink();
        if (!this.#dialog.open) this.open();
        this.#edited();
    }

    #button(name: string): HTMLButtonElement {
        return find(`button[name=${name}]`, this.#dialog);
    }

    #addressWith(fragment: string): string {
        return location.href.split('#')[0] + fragment;
    }

    /** Null while they are missing or too long. */
    #checkedWords(): Words | null {
        const entries = Object.entries(this.#entries);
        const faulty = entries.filter(([, entry]) => !entry.check());
        const words = Object.fromEntries(entries.map(([name, entry]) => [name, entry.lines]));
        return faulty.length === 0 && words.text.length > 0 ? words : null;
    }

    #edited(): void {
        const words = this.#checkedWords();
        void this.#refreshLink();
        clearTimeout(this.#typing);
        this.#isEdited = true;
        const typed = Object.entries(this.#entries).map(([name, { control }]) => [name, control.value]);
        remember('sessionStorage', draftKey(), String(new URLSearchParams(typed)));
        if (words) this.#typing = setTimeout(() => this.#react.draft(words), typingPause);
    }

    // However the sheet is closed, what has been written is kept.
    async #closed(): Promise<void> {
        if (!this.#isEdited) return;
        const link = await this.#refreshLink();
        const isEmpty = Object.values(this.#entries).every(({ control }) => control.value.trim() === '');
        if (link || isEmpty) this.#leaveFor(link || location.href);
        else this.#react.putAside();
    }

    /** Gives the link, or nothing if there can be none. */
    async #refreshLink(): Promise<string> {
        const edit = ++this.#edits;
        const words = this.#checkedWords();
        const link = words ? this.#addressWith(await fragmentFor(words)) : '';
        if (edit === this.#edits) {
            this.#link.value = link;
            this.#button('copy').disabled = !link;
            if (this.#linkNote.textContent !== aboutLinks) this.#linkNote.textContent = aboutLinks;
        }
        return link;
    }

    async #play(): Promise<void> {
        const link = await this.#refreshLink();
        if (link) return this.#leaveFor(link);
        const { text } = this.#entries;
        if (text.lines.length === 0) text.check('Write something here first.');
        find('[aria-invalid=true]', this.#dialog).focus();
    }

    #leaveFor(address: string): void {
        clearTimeout(this.#typing);
        this.#isEdited = false;
        remember('sessionStorage', draftKey(), null);
        this.#dialog.close();
        this.#react.choose(address);
    }

    async #copy(): Promise<void> {
        try {
            await navigator.clipboard.writeText(this.#link.value);
            this.#linkNote.textContent = 'Copied.';
        } catch {
            this.#link.focus();
            this.#linkNote.textContent = 'The browser keeps its clipboard to itself. The link is selected: copy it.';
        }
    }
}
