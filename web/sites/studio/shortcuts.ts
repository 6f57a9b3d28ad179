// Keys that work anywhere in the editor.
import { byId, takesText } from './dom';
import { saveScene } from './export/texts';
import type { Editor } from './model/editor';

const isLive = (target: EventTarget | null): boolean => target instanceof HTMLTextAreaElement;

export function mountShortcuts(editor: Editor): void {
    const [undo, redo] = ['undo', 'redo'].map((id) => byId(id));
    undo.onclick = () => editor.undo();
    redo.onclick = () => editor.redo();
    // They stay in the tab order, or the last undo would drop the focus.
    editor.follow(() => {
        undo.setAttribute('aria-disabled', String(editor.history.past.length === 0));
        redo.setAttribute('aria-disabled', String(editor.history.future.length === 0));
    });

    const commands: Record<string, ((event: KeyboardEvent) => void) | undefined> = {
        z: ({ shiftKey }) => (shiftKey ? editor.redo() : editor.undo()),
        y: () => editor.redo(),
        s: () => saveScene(editor.draft),
        o: () => byId('open').click(),
        e: () => byId('export').click(),
    };
    // What is typed in most fields reaches the scene only with Enter, and what is typed in the search never does.
    // Until then, undoing there is the browser's business.
    let unsent: EventTarget | null = null;
    addEventListener('input', ({ target }) => (unsent = takesText(target) && !isLive(target) ? target : null));
    for (const type of ['change', 'focusout']) addEventListener(type, () => (unsent = null));
    const undoesItself = (target: Element): boolean => target === unsent || target.matches('[type=search]');
    // Space presses a button that the keyboard has reached, but not one that was last clicked.
    let usesKeys = true;
    addEventListener('pointerdown', () => (usesKeys = false));
    addEventListener('keydown', (event) => {
        usesKeys ||= event.key === 'Tab';
        if (document.querySelector('dialog[open], .recording, .tapping') || event.altKey) return;
        const target = event.target as Element;
        const usesSpace =
            takesText(target) || (usesKeys && target.matches('button, select, summary, [type=checkbox], [type=color]'));
        const command = event.ctrlKey || event.metaKey ? commands[event.key.toLowerCase()] : undefined;
        if (!command && (event.key !== ' ' || usesSpace)) return;
        if (/^[zy]$/i.test(event.key) && undoesItself(target)) return;
        event.preventDefault();
        if (command) command(event);
        else byId('play').click();
    });
}
